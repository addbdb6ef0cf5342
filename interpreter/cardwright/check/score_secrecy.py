"""The warnings for a running score, or a figure, that goes by something hidden from a seat."""

from collections.abc import Iterable, Iterator

from cardwright import ir
from cardwright.check.scope import Scope
from cardwright.diagnostics import Report, Span
from cardwright.engine.layout import ScoreSight
from cardwright.engine.looks import Figure
from cardwright.ir.dependence import Dependence
from cardwright.ir.secret_flow import SecretFlow, TooIntricate
from cardwright.text import listing


def warn_if_score_tells(program: ir.Program, report: Report, span: Span) -> None:
    """`progress` needs no such care: only bots read it, and they read it from their own guesses."""
    shown = program.layout.goal.scores
    if "score" not in program.entries or shown is ScoreSight.HIDDEN:
        return
    try:
        secrets = {*_secrets_in_scores(program)}
    except TooIntricate:
        return
    from_its_seat = sorted({name for name, is_own in secrets if not is_own})
    if from_its_seat:
        message = f"the running score depends on {listing(from_its_seat)}"
        hint = 'add "hidden scores" to the goal; with "secret scores" each seat still sees its own'
        report.warn(f"{message}, which even its own seat cannot see", span, hint)
    elif secrets and shown is ScoreSight.OPEN:
        message = f"the running score depends on {listing(sorted(name for name, _ in secrets))}"
        hint = 'add "secret scores" to the goal, as in "goal: highest score, secret scores"'
        if program.layout.goal.lowest_wins:
            hint = hint.replace("highest", "lowest")
        report.warn(f"{message}, and gives it away to the other seats", span, hint)


def warn_if_never_shown(scope: Scope, figure: Figure, span: Span) -> None:
    """A figure cannot leak, since it is shown only to those who can work it out. That may be
    fewer than were meant to see it."""
    program = scope.checker.program
    seats, rule = range(1, program.layout.seats + 1), program.formulas[figure.wording.formula]
    try:
        flow = SecretFlow(_dependence(program))
        unseen = {
            secret.name
            for seat in seats
            for secret in flow.answer(rule, seat).secrets
            if secret.name and not secret.seats >> seat & 1
        }
    except TooIntricate:
        return
    if unseen:
        who = "its own seat" if figure.is_per_player else "some seats"
        message = f"this figure depends on {listing(sorted(unseen))}, which {who} cannot see"
        hint = 'it shows only to those who can work it out: add "if ..." to say when that is'
        scope.warn(message, span, hint)


def _secrets_in_scores(program: ir.Program) -> Iterator[tuple[str, bool]]:
    """Each zone or variable that some seat cannot see, and whether the score's own seat can."""
    seats = range(1, program.layout.seats + 1)
    flow = SecretFlow(_dependence(program))
    for seat in seats:
        for secret in flow.answer(program.entries["score"], seat).secrets:
            if _mask(seats) & ~secret.seats:
                yield secret.name, bool(secret.seats >> seat & 1)


def _dependence(program: ir.Program) -> Dependence:
    """A `seen by` is not settled until the game is compiled, so it is worked out here too."""
    layout = program.layout
    sees, slot_sees = [*layout.sees], {**layout.slot_sees}
    flow = SecretFlow(Dependence(layout, layout.sees, layout.slot_sees, is_wary=False))

    def audience(sight: ir.Sight, owner: int) -> int:
        seats = flow.answer(sight.rule, owner).could_be
        return layout.everyone if seats is None else _mask(seats)

    for sight in program.sights:
        for zone, owner in sight.zones.items():
            sees[zone] = audience(sight, owner)
        for slot, owner in sight.slots.items():
            slot_sees[slot] = audience(sight, owner)
    return Dependence(layout, sees, slot_sees, is_wary=False)


def _mask(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)
