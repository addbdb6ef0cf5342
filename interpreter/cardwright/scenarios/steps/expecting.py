"""`expect`: each form as a check that says what was expected, and what was found."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from cardwright import ir
from cardwright.check import names
from cardwright.diagnostics import Note, RulebookError, Span, failure
from cardwright.engine import readings, view
from cardwright.engine import values as t
from cardwright.engine.narration import LineKind, narrate
from cardwright.engine.observation import (
    REFEREE,
    Viewer,
)
from cardwright.engine.observer import events_of, table_of
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State
from cardwright.scenarios.steps.terms import Terms, with_hosts
from cardwright.syntax import nodes as n
from cardwright.syntax import scenario_nodes as sn
from cardwright.text import fold

_MOST_LISTED = 30
_SEARCHES = ("has", "in", "not in")
_COMPARISONS = ("is", "is not", "<", "<=", ">", ">=", *_SEARCHES)

#: What was expected and what was found, if the two differ.
Verdict = tuple[str, str] | None
Check = Callable[[State], Verdict]


def unmet(span: Span, expected: str, found: str) -> RulebookError:
    notes = Note(f"expected: {expected}"), Note(f"   found: {found}")
    return failure("this is not what happened", span, "", *notes)


def expectation(terms: Terms, step: sn.Expect | sn.ExpectOfSeat) -> Check:
    if isinstance(step, sn.ExpectOfSeat):
        return _of_seat(terms, step)
    match step.subject:
        case sn.Contents(subject, "all") as line if terms.is_free(subject, "moves"):
            return _moves(terms, line)
        case sn.Contents(subject, "all") as line if terms.is_free(subject, "scores"):
            return _scores(terms, line)
        case sn.Contents(subject, "all") as line if terms.is_free(subject, "winners"):
            return _winners(terms, line)
        case sn.Contents() as line:
            return _zone(terms, line)
        case n.Operation(operator, operands) if operator in _SEARCHES:
            words, where = operands[::-1] if operator == "has" else operands
            if terms.is_free(where, "log"):
                return _log(REFEREE, _text(terms, words), operator != "not in")
            if terms.is_free(where, "question"):
                return _question(_text(terms, words), operator != "not in")
    return _condition(terms, step.subject)


def _list(items: Sequence[object], between: str = ", ") -> str:
    more = [f"and {len(items) - _MOST_LISTED} more"] if len(items) > _MOST_LISTED else []
    return between.join([*map(str, items[:_MOST_LISTED]), *more]) or "nothing"


def _now(state: State) -> str:
    return (
        "the game is over"
        if state.result
        else f"seat {state.seat} decides: {readings.prompt_of(state)}"
    )


def _written(node: n.Node) -> str:
    return node.span.line_text[node.span.column - 1 : node.span.end - 1]


def _text(terms: Terms, node: n.Expr | None) -> str:
    if isinstance(node, n.String) and node.text.strip():
        return node.text
    assert node
    terms.error("this must be some words in quotes", node.span)
    return ""


def _values(terms: Terms, line: sn.Contents) -> Iterator[n.Expr]:
    for entry in line.entries:
        match entry:
            case sn.Entry(n.Name("nothing"), 1, None):
                pass
            case sn.Entry(n.Operation("list", items), 1, None):
                yield from items
            case sn.Entry(value, 1, None) if value:
                yield value
            case _:
                terms.error("this goes only in a list of cards", entry.span)


def _condition(terms: Terms, node: n.Expr) -> Check:
    if isinstance(node, n.Operation) and node.operator == "and":
        left, right = (_condition(terms, operand) for operand in node.operands)
        return lambda state: left(state) or right(state)
    test = terms.term(node, t.TRUTH, "what is expected")
    parts = []
    for part in _telling_parts(terms, node):
        value = terms.lower(part)
        if not isinstance(part, n.Name) or not isinstance(value, ir.Const) or value.type == t.ZONE:
            parts.append((_written(part), terms.compiled(value, part.span)))

    def check(state: State) -> Verdict:
        if test.value(state):
            return None
        found = [
            f"{text} {_described(state, term.type, term.value(state))}" for text, term in parts
        ]
        return _written(node), "; ".join(found) or "it is not so"

    return check


def _telling_parts(terms: Terms, node: n.Expr) -> Iterator[n.Expr]:
    """The parts of a condition whose values explain why it fails."""
    match node:
        case n.Operation(operator, operands) if operator in ("not", "and", "or", *_COMPARISONS):
            for operand in operands:
                yield from _telling_parts(terms, operand)
        case n.Call(n.Name("any" | "all"), (argument,)):
            yield argument
        case n.Number() | n.String() | n.Name("empty"):
            pass
        case n.Operation("list", items) if all(isinstance(x, n.Number | n.String) for x in items):
            pass
        case _ if not names.zones_named(terms.scope, node):
            yield node


def _described(state: State, kind: t.Type, value: object) -> str:
    if kind == t.ZONE and isinstance(value, int) and value:
        label = readings.layout_of(state).zones[value].label
        return f"holds {_list(view.zones(table_of(state, REFEREE))[label])} ({label})"
    if kind.depth and isinstance(value, Sequence):
        return f"is {_list([readings.layout_of(state).show(kind.item, item) for item in value])}"
    return f"is {readings.layout_of(state).show(kind, value)}"


def _zone(terms: Terms, line: sn.Contents) -> Check:
    zone, listed = terms.term(line.subject, t.ZONE), terms.cards(line.entries)
    faces = terms.layout.faces

    def check(state: State) -> Verdict:
        described = readings.layout_of(state).zones[number := zone.value(state)]
        if not number:
            raise failure("there is no such zone in this position", line.subject.span)
        if line.part == "top" and not described.pile:
            raise failure(f"{described.label} is no pile, so it has no top", line.subject.span)
        wanted = with_hosts(listed(state))
        expected = [
            (faces[card.face].name, faces[card.host].name if card.host else "") for card in wanted
        ]
        lying = table_of(state, REFEREE).zone(number).cards
        found = [(card.name, card.host.name if card.host else "") for card in lying]
        if line.part == "top":
            found = found[: len(expected) or 1]
        if not described.pile:
            expected, found = sorted(expected), sorted(found)
        if expected == found:
            return None
        return _unlike(_in_words(expected), _in_words(found))

    return check


def _in_words(cards: list[tuple[str, str]]) -> list[str]:
    return [f"{name} on {host}" if host else name for name, host in cards]


def _unlike(expected: list[str], found: list[str], between: str = ", ") -> Verdict:
    ends = [
        f"{word}: {_list([*(Counter(one) - Counter(other)).elements()], between)}"
        for word, one, other in (("missing", expected, found), ("extra", found, expected))
        if Counter(one) - Counter(other)
    ]
    long = min(len(expected), len(found)) > 3
    detail = f" ({'; '.join(ends) or 'in another order'})" if long else ""
    return _list(expected, between), _list(found, between) + detail


def _moves(terms: Terms, line: sn.Contents) -> Check:
    texts = [_text(terms, value) for value in _values(terms, line)]

    def as_listed(state: State, text: str) -> str:
        try:
            return str(readings.read_move(state, text))
        except IllegalMove:
            return text

    def check(state: State) -> Verdict:
        expected, found = (
            sorted(as_listed(state, text) for text in texts),
            sorted(map(str, state.moves())),
        )
        return None if expected == found else _unlike(expected, found, "; ")

    return check


def _scores(terms: Terms, line: sn.Contents) -> Check:
    scores = [terms.term(value, t.NUMBER, "a score") for value in _values(terms, line)]
    if len(scores) != terms.layout.seats:
        terms.error(f"give a score for each of the {terms.layout.seats} seats", line.span)

    def check(state: State) -> Verdict:
        expected = [score.value(state) for score in scores]
        found = [*readings.measured(state, "score").values()]
        lacking = "this game has no scores until it ends"
        return None if expected == found else (_list(expected), _list(found) if found else lacking)

    return check


def _winners(terms: Terms, line: sn.Contents) -> Check:
    parts = [terms.term(value, t.SEATS, "a winner") for value in _values(terms, line)]
    for value in _values(terms, line):
        if isinstance(value, n.Number):
            _seat(terms, value.value, value.span)

    def won(seats: Sequence[int]) -> str:
        return f"won by {_list([f'seat {seat}' for seat in seats]) if seats else 'nobody'}"

    def check(state: State) -> Verdict:
        expected = won(sorted({seat for part in parts for seat in part.value(state)}))
        found = (
            won(state.result.winners) if state.result else f"the game goes on, and {_now(state)}"
        )
        return None if expected == found else (expected, found)

    return check


def _seat(terms: Terms, seat: int, span: Span) -> None:
    if not 1 <= seat <= terms.layout.seats:
        terms.error(f"there is no seat {seat}", span, f"the seats are 1 to {terms.layout.seats}")


def _log(viewer: Viewer, words: str, holds: bool) -> Check:
    def check(state: State) -> Verdict:
        lines = narrate(events_of(state, viewer))
        last = max(
            (place for place, line in enumerate(lines) if line.kind is LineKind.MOVE), default=0
        )
        texts = [line.text for line in lines[last:]]
        found = [text for text in texts if fold(words) in fold(text)]
        if bool(found) == holds:
            return None
        return f'{"a" if holds else "no"} line with "{words}"', _list(found or texts, " | ")

    return check


def _question(words: str, holds: bool) -> Check:
    def check(state: State) -> Verdict:
        if not state.result and (fold(words) in fold(readings.prompt_of(state))) == holds:
            return None
        return f'a question {"with" if holds else "without"} "{words}"', _now(state)

    return check


def _of_seat(terms: Terms, step: sn.ExpectOfSeat) -> Check:
    seat, holds = step.seat, step.holds
    _seat(terms, seat, step.span)
    if step.subject is None:
        return lambda state: None if state.seat == seat else (f"seat {seat} decides", _now(state))
    if step.verb == "reads":
        return _log(seat, _text(terms, step.subject), holds)
    sight, what = _sight(terms, step.subject, 1 << seat), _written(step.subject)

    def check(state: State) -> Verdict:
        some, every, found = sight(state)
        if every if holds else not some:
            return None
        return f"seat {seat} {'sees' if holds else 'does not see'} {what}", found

    return check


def _sight(terms: Terms, node: n.Expr, bit: int) -> Callable[[State], tuple[bool, bool, str]]:
    """Whether the seat sees some of the subject, whether all of it, and that in words."""
    zone = None
    if isinstance(node, n.Operation) and node.operator == "in":
        zone = terms.term(node.operands[1], t.ZONE)
        node = node.operands[0]
    elif variable := terms.variable(node):
        slot = variable[1]

        def of_variable(state: State) -> tuple[bool, bool, str]:
            seen = bool(readings.layout_of(state).slot_sees.get(slot.value(state), -1) & bit)
            return seen, seen, "the seat sees it" if seen else "it is hidden from the seat"

        return of_variable
    listed = terms.cards([sn.Entry(node, span=node.span)])

    def of_cards(state: State) -> tuple[bool, bool, str]:
        where, seen, unseen = zone and zone.value(state), list[str](), list[str]()
        lying = table_of(state, REFEREE).cards()
        known = [card for at, card in lying if card.known_to & bit and where in (None, at.number)]
        numbers, faces = {card.number for card in known}, {card.face for card in known}
        for entry in listed(state):
            face = terms.layout.faces[entry.face]
            is_known = entry.card in numbers if entry.card else face in faces
            (seen if is_known else unseen).append(face.name)
        parts = (("sees", seen), ("does not see", unseen))
        words = " and ".join(f"{verb} {_list(found)}" for verb, found in parts if found)
        return bool(seen), bool(seen) and not unseen, f"it {words}" if words else "no cards there"

    return of_cards
