"""What a game's rules can ever ask, say and draw, listed from their typed form."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from cardwright import ir, limits
from cardwright.engine.layout import Layout
from cardwright.engine.values import Kind, Template, Type
from cardwright.ir import operations as ops

#: The tokens of one thing that is picked: a number's sign and digits are the most.
_LONGEST_ITEM = 2 + len(str(limits.NUMBER))


@frozen
class Survey:
    verbs: list[str]
    #: The types of all that moves pick, and the texts that stand in the rules or on the cards.
    picked: list[Type]
    texts: list[str]
    #: Whether a verb is ever not enough to tell a move.
    needs_digits: bool
    questions: list[Template]
    attaches: bool
    #: Each field that a clue can be about, with each value that a card has in it.
    clues: list[tuple[str, Any]]
    #: Whether `random` picks anything but cards.
    draws_values: bool
    names_winners: bool
    #: No move takes more tokens than this.
    longest_move: int


def survey(program: ir.Program) -> Survey:
    nodes = [*ir.reach([rule.body for rule in program.entries.values()])]
    asks = [node for node in nodes if isinstance(node, ir.Ask)]
    picks = [node for node in nodes if isinstance(node, ir.Pick)]
    steps = [node for node in nodes if isinstance(node, ir.Op | ir.Do)]
    repeats = any(len({x.verb for x in ask.options}) < len(ask.options) for ask in asks)
    texts = [node.value for node in nodes if isinstance(node, ir.Const) and _is_text(node)]
    texts += [[*face.values.values()] for face in program.layout.faces]
    texts += [variable.initial for variable in program.layout.variables]
    options = [option for ask in asks for option in ask.options]
    return Survey(
        verbs=sorted({option.verb for option in options}),
        picked=sorted({pick.item.type.item for pick in picks}),
        texts=sorted({*_strings_in(texts)} - {""}),
        needs_digits=bool(picks) or repeats,
        questions=sorted({ask.prompt.template for ask in asks}, key=repr),
        attaches=any(step.operation is ops.ATTACH for step in steps),
        clues=_clues(program.layout, steps),
        draws_values=any(
            isinstance(x, ir.Op) and x.operation is ops.RANDOM and not _is_card(x.type)
            for x in steps
        ),
        names_winners=any(x.operation is ops.END_GAME and _names_seats(x) for x in steps),
        longest_move=max(map(_longest, options), default=1) + _LONGEST_ITEM * repeats,
    )


def _clues(layout: Layout, steps: list[ir.Op | ir.Do]) -> list[tuple[str, Any]]:
    named = (step.operands[-1] for step in steps if step.operation is ops.GIVE_CLUE)
    fields = {name.value for name in named if isinstance(name, ir.Const)}
    found = set()
    for face in layout.faces[1:]:
        printed = face.values | {"type": layout.kinds.index(face.kind)}
        found |= {(x, printed[x] if x in printed else layout.fields[x].blank) for x in fields}
    return sorted(found)


def _is_text(constant: ir.Const) -> bool:
    return constant.type.kind == Kind.TEXT


def _is_card(kind: Type) -> bool:
    return kind.kind == Kind.CARD and not kind.depth


def _names_seats(end: ir.Op | ir.Do) -> bool:
    winners = end.operands[0]
    return not isinstance(winners, ir.Const) or winners.value is not None


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _strings_in(item)


def _longest(option: ir.Option) -> int:
    """Each token that is not skipped rules a move out, so a selection takes no more of them than
    it has combinations."""
    picks = [line for line in option.leading if isinstance(line, ir.Pick)]
    return 1 + sum(limits.COMBINATIONS if x.item.type.depth else _LONGEST_ITEM for x in picks)
