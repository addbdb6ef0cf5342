"""In what terms a game is won: against the other seats, with them, or alone."""

from collections.abc import Sequence
from enum import StrEnum, auto

from attrs import frozen

from cardwright import ir
from cardwright.game import Game, checker_for, components_of
from cardwright.ir import operations as ops


class Goal(StrEnum):
    CONTEST = auto()
    SHARED = auto()
    SOLITAIRE = auto()


@frozen
class Terms:
    goal: Goal
    seats: int
    has_score: bool
    by_amount: bool
    lowest_wins: bool

    @property
    def may_go_by_score(self) -> bool:
        """The score may say more than the wins do."""
        return self.has_score and (self.by_amount or self.goal is not Goal.CONTEST)

    def is_draw(self, winners: Sequence[int]) -> bool:
        return self.goal is Goal.CONTEST and len(winners) == self.seats


def terms_of(game: Game) -> Terms:
    written, goal = components_of(game).layout.goal, Goal.CONTEST
    if game.players == 1:
        goal = Goal.SOLITAIRE
    elif written.together or _has_shared_goal(game):
        goal = Goal.SHARED
    has_score = "score" in checker_for(game).program.entries
    return Terms(goal, game.players, has_score, written.amount, written.lowest_wins)


def _has_shared_goal(game: Game) -> bool:
    """No ending and no score can set one seat above another, and there is something to play for."""
    program = checker_for(game).program
    nodes = ir.reach([rule.body for rule in program.entries.values()])
    endings = (x for x in nodes if isinstance(x, ir.Do) and x.operation is ops.END_GAME)
    named = [ending.operands[0] for ending in endings if ending.operands[0].type.depth]
    score = program.entries.get("score")
    if score and _uses(score, score.parameters[0]):
        return False
    if not all(_is_all_or_none(winners, game.players) for winners in named):
        return False
    reads = (x for x in ir.reach(score.body if score else []) if isinstance(x, ir.Op))
    return bool(named) or any(read.operation.reads for read in reads)


def _uses(rule: ir.Rule, value: ir.Local) -> bool:
    """Handing it to a define that ignores it is no use."""
    nodes = [*ir.walk(rule.body)]
    handed_on = {
        (call.rule, parameter): None
        for call in nodes
        if isinstance(call, ir.Call)
        for parameter, operand in zip(call.rule.parameters, call.operands, strict=True)
        if operand is value
    }
    times = sum(call.operands.count(value) for call in nodes if isinstance(call, ir.Call))
    return nodes.count(value) > times or any(_uses(*each) for each in handed_on)


def _is_all_or_none(winners: ir.Expr | None, seats: int) -> bool:
    match winners:
        case ir.Const(value):
            return len({*value} - {0}) in (0, seats)
        case ir.Op(ops.IF, (_, one, other)):
            return _is_all_or_none(one, seats) and _is_all_or_none(other, seats)
        case ir.Call(rule):
            answers = (x.value for x in ir.walk(rule.body) if isinstance(x, ir.Return))
            return all(_is_all_or_none(answer, seats) for answer in answers)
    return False
