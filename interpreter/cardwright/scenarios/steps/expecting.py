"""`expect`: each form as a check that says what was expected, and what was found."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from cardwright.check import ir, names
from cardwright.diagnostics import Note, RulebookError, Span, failure
from cardwright.engine import flow, view
from cardwright.engine import values as t
from cardwright.engine.move_parser import read
from cardwright.engine.narration import narrate
from cardwright.engine.position import Position
from cardwright.engine.signals import IllegalMove
from cardwright.scenarios.steps.terms import Terms, with_hosts
from cardwright.syntax import nodes as n
from cardwright.syntax import scenario_nodes as sn
from cardwright.text import fold

_MOST_LISTED = 30
_SEARCHES = ("has", "in", "not in")
_COMPARISONS = ("is", "is not", "<", "<=", ">", ">=", *_SEARCHES)

#: What was expected and what was found, if the two differ.
Verdict = tuple[str, str] | None
Check = Callable[[Position], Verdict]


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
                return _log(None, _text(terms, words), operator != "not in")
            if terms.is_free(where, "question"):
                return _question(_text(terms, words), operator != "not in")
    return _condition(terms, step.subject)


def _list(items: Sequence[object], between: str = ", ") -> str:
    more = [f"and {len(items) - _MOST_LISTED} more"] * (len(items) > _MOST_LISTED)
    return between.join([*map(str, items[:_MOST_LISTED]), *more]) or "nothing"


def _now(s: Position) -> str:
    return "the game is over" if s.result else f"seat {s.seat} decides: {view.prompt(s)}"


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
        return lambda s: left(s) or right(s)
    test = terms.term(node, t.TRUTH, "what is expected")
    parts = []
    for part in _telling_parts(terms, node):
        value = terms.lower(part)
        if not isinstance(part, n.Name) or not isinstance(value, ir.Const) or value.type == t.ZONE:
            parts.append((_written(part), terms.compiled(value, part.span)))

    def check(s: Position) -> Verdict:
        if test.value(s):
            return None
        found = [f"{text} {_described(s, term.type, term.value(s))}" for text, term in parts]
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


def _described(s: Position, kind: t.Type, value: object) -> str:
    if kind == t.ZONE and isinstance(value, int) and value:
        label = s.layout.zones[value].label
        return f"holds {_list(view.zones(s, None)[label])} ({label})"
    if kind.depth and isinstance(value, Sequence):
        return f"is {_list([s.layout.show(kind.item, item) for item in value])}"
    return f"is {s.layout.show(kind, value)}"


def _zone(terms: Terms, line: sn.Contents) -> Check:
    zone, listed = terms.term(line.subject, t.ZONE), terms.cards(line.entries)
    faces = terms.layout.faces

    def check(s: Position) -> Verdict:
        described = s.layout.zones[number := zone.value(s)]
        if not number:
            raise failure("there is no such zone in this position", line.subject.span)
        if line.part == "top" and not described.pile:
            raise failure(f"{described.label} is no pile, so it has no top", line.subject.span)
        expected = [
            faces[card.face].name + (f" on {faces[card.host].name}" if card.host else "")
            for card in with_hosts(listed(s))
        ]
        found = [str(name) for name in view.zones(s, None)[described.label]]
        if line.part == "top":
            found = found[: len(expected) or 1]
        if not described.pile:
            expected, found = sorted(expected), sorted(found)
        return None if expected == found else _unlike(expected, found)

    return check


def _unlike(expected: list[str], found: list[str], between: str = ", ") -> Verdict:
    ends = [
        f"{word}: {_list([*(Counter(one) - Counter(other)).elements()], between)}"
        for word, one, other in (("missing", expected, found), ("extra", found, expected))
        if Counter(one) - Counter(other)
    ]
    long = min(len(expected), len(found)) > 3
    detail = f" ({'; '.join(ends) or 'in another order'})" * long
    return _list(expected, between), _list(found, between) + detail


def _moves(terms: Terms, line: sn.Contents) -> Check:
    texts = [_text(terms, value) for value in _values(terms, line)]

    def as_listed(s: Position, text: str) -> str:
        try:
            return text if s.result else str(read(s.copy(), text))
        except IllegalMove:
            return text

    def check(s: Position) -> Verdict:
        expected, found = sorted(as_listed(s, text) for text in texts), sorted(map(str, s.legal))
        return None if expected == found else _unlike(expected, found, "; ")

    return check


def _scores(terms: Terms, line: sn.Contents) -> Check:
    scores = [terms.term(value, t.NUMBER, "a score") for value in _values(terms, line)]
    if len(scores) != terms.layout.seats:
        terms.error(f"give a score for each of the {terms.layout.seats} seats", line.span)

    def check(s: Position) -> Verdict:
        expected = [score.value(s) for score in scores]
        found = [*((s.result.scores if s.result else flow.scores(s)) or {}).values()]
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

    def check(s: Position) -> Verdict:
        expected = won(sorted({seat for part in parts for seat in part.value(s)}))
        found = won(s.result.winners) if s.result else f"the game goes on, and {_now(s)}"
        return None if expected == found else (expected, found)

    return check


def _seat(terms: Terms, seat: int, span: Span) -> None:
    if not 1 <= seat <= terms.layout.seats:
        terms.error(f"there is no seat {seat}", span, f"the seats are 1 to {terms.layout.seats}")


def _log(seat: int | None, words: str, holds: bool) -> Check:
    def check(s: Position) -> Verdict:
        lines = narrate(s.layout, s.log, seat)
        last = max((place for place, line in enumerate(lines) if line.kind == "move"), default=0)
        texts = [line.text for line in lines[last:]]
        found = [text for text in texts if fold(words) in fold(text)]
        if bool(found) == holds:
            return None
        return f'{"a" if holds else "no"} line with "{words}"', _list(found or texts, " | ")

    return check


def _question(words: str, holds: bool) -> Check:
    def check(s: Position) -> Verdict:
        if not s.result and (fold(words) in fold(view.prompt(s))) == holds:
            return None
        return f'a question {"with" if holds else "without"} "{words}"', _now(s)

    return check


def _of_seat(terms: Terms, step: sn.ExpectOfSeat) -> Check:
    seat, holds = step.seat, step.holds
    _seat(terms, seat, step.span)
    if step.subject is None:
        return lambda s: None if s.seat == seat else (f"seat {seat} decides", _now(s))
    if step.verb == "reads":
        return _log(seat, _text(terms, step.subject), holds)
    sight, what = _sight(terms, step.subject, 1 << seat), _written(step.subject)

    def check(s: Position) -> Verdict:
        some, every, found = sight(s)
        if every if holds else not some:
            return None
        return f"seat {seat} {'sees' if holds else 'does not see'} {what}", found

    return check


def _sight(terms: Terms, node: n.Expr, bit: int) -> Callable[[Position], tuple[bool, bool, str]]:
    """Whether the seat sees some of the subject, whether all of it, and that in words."""
    zone = None
    if isinstance(node, n.Operation) and node.operator == "in":
        zone = terms.term(node.operands[1], t.ZONE)
        node = node.operands[0]
    elif variable := terms.variable(node):
        slot = variable[1]

        def of_variable(s: Position) -> tuple[bool, bool, str]:
            seen = bool(s.layout.slot_sees.get(slot.value(s), -1) & bit)
            return seen, seen, "the seat sees it" if seen else "it is hidden from the seat"

        return of_variable
    listed = terms.cards([sn.Entry(node, span=node.span)])

    def of_cards(s: Position) -> tuple[bool, bool, str]:
        where, seen, unseen = zone and zone.value(s), list[str](), list[str]()
        for entry in listed(s):
            face = s.layout.faces[entry.face]
            copies = [c for c in ([entry.card] if entry.card else face.cards) if s.at[c]]
            known = any(s.known[c] & bit and where in (None, s.at[c]) for c in copies)
            (seen if known else unseen).append(face.name)
        parts = (("sees", seen), ("does not see", unseen))
        words = " and ".join(f"{verb} {_list(found)}" for verb, found in parts if found)
        return bool(seen), bool(seen) and not unseen, f"it {words}" if words else "no cards there"

    return of_cards
