"""Rules in words for players: a rule's own description, and then those of what it relies on.

Each description is told once, where it is first needed. A rule that has none is told step by step,
with each call replaced by what it does.
"""

import re
from collections.abc import Iterator

from attrs import evolve

from cardwright.check.leading import layers
from cardwright.game import Game, components_of
from cardwright.present.excerpts import Excerpts, Lines
from cardwright.syntax import nodes as n
from cardwright.tools.manual.components import option_value
from cardwright.tools.manual.document import (
    Paragraph,
    Part,
    Point,
    Remark,
    one_line,
    paragraphs,
    points,
    title_of,
)

_CALL = re.compile(r"(\w+)\((.*)\)")
_CARRIES_ON = re.compile(r'(and|or|where|then|because|asking) |else +["“”„]')
_QUOTED = re.compile(r'("(?:\\.|[^"\\])*")')
#: `me.hand` is "your hand", `card.attack` is "card's attack", and `deal_round()` is "deal round".
_IN_WORDS = (
    (r"\bme\.", "your "),
    (r"\bit\.", "its "),
    (r"\.(?=\w)", "'s "),
    (r"\(\)", ""),
    (r"(?<=\w)_(?=\w)", " "),
)
_INDENT = 4
#: How many calls deep the steps of rules with no description are spelt out.
_DEEPEST = 5


class Teller:
    def __init__(self, game: Game, excerpts: Excerpts) -> None:
        self._game, self._excerpts = game, excerpts
        self._book = components_of(game).book
        self._options = {option.name.text: option for option in self._book.all(n.Option)}
        #: The effects, defines and options that have had their turn, and those whose calls have.
        self._told: set[n.Name] = set()
        self._followed: set[n.Name] = set()
        self._held_back: set[n.Name] = set()
        self._told_options: set[str] = set()
        self._shared: set[n.Name] = set()
        self.put_off: list[Point] = []

    def hold_back(self, routine: n.Routine) -> None:
        """It will be told by itself, so nothing that calls it should."""
        self._held_back.add(routine.name)
        self._told.add(routine.name)

    def put_off_what_is_shared(self, actions: list[n.Routine]) -> None:
        """What several of them rely on belongs under none, and goes into `put_off` instead."""
        users: dict[n.Name, set[int]] = {}
        pending = [(action, place) for place, action in enumerate(actions)]
        while pending:
            rule, place = pending.pop()
            for use in self._uses(rule):
                called = self._called(use.name.text) if isinstance(use, n.Call) else None
                known = users.setdefault(called.name, set()) if called else set()
                if called and place not in known and len(known) < 2:
                    known.add(place)
                    pending.append((called, place))
        self._shared = {name for name, known in users.items() if len(known) > 1}

    def routine(self, routine: n.Routine) -> Iterator[Part]:
        said = ""
        for layer in layers(routine):
            # A wrapper's description starts with that of what it wraps.
            own, said = layer.doc.removeprefix(said).strip(), layer.doc
            if layer.wrapped and not own:
                by = author_of(self._game, layer)
                yield Paragraph(f'{by} changes this. Below, "original" is the rule above.')
            yield from paragraphs(own)
            if layer.body and not own:
                yield from points(self._outline(self._excerpts.block(layer), 0))
        yield from points(self.relied_on(routine))
        if routine.kind == "action" and routine.doc:
            yield from _objections(routine)

    def rule(self, rule: n.Rule) -> Iterator[Part]:
        yield from paragraphs(rule.doc)
        for member in rule.members:
            if isinstance(member, n.Trigger) and member.doc:
                yield from paragraphs(member.doc)
            elif not rule.doc and not member.span.source.library:
                yield from points(self._outline(self._excerpts.whole(member), 0))
        yield from points(self.relied_on(rule))

    def steps(self, blocks: list[Lines]) -> Iterator[Part]:
        yield from points(point for lines in blocks for point in self._outline(lines, 0))

    def relied_on(self, rule: n.Routine | n.Rule | n.Card) -> Iterator[Point]:
        """The library's descriptions are written for designers, so one is told only where the
        game's own rule that calls it has none."""
        pending = [(each, rule) for each in reversed(self._uses(rule))]
        while pending:
            use, user = pending.pop()
            if isinstance(use, n.Name):
                yield from self._option(use.text)
                continue
            called = self._called(use.name.text)
            assert called
            stands_in = called.kind == "effect" and not user.doc and not user.span.source.library
            is_wanted = stands_in or not called.span.source.library
            if called.doc and is_wanted and called.name not in self._told:
                self._told.add(called.name)
                given = self._constants(use) if called.span.source.library else ""
                point = Point(title_of(called.name.text) + given, one_line(called.doc))
                if called.name in self._shared:
                    self.put_off.append(point)
                else:
                    yield point
            if called.name not in self._followed:
                self._followed.add(called.name)
                pending += [(each, called) for each in reversed(self._uses(called))]

    def _uses(self, rule: n.Routine | n.Rule | n.Card) -> list[n.Call | n.Name]:
        """Its calls of other rules and the options that it reads, in the order written."""
        is_own = not rule.span.source.library
        uses: list[n.Call | n.Name] = []
        skipped: set[int] = set()
        for node in (each for each in n.walk(rule) if id(each) not in skipped):
            if isinstance(node, n.Call) and node.name in self._held_back:
                skipped.update(map(id, n.walk(node)))
            elif isinstance(node, n.Call) and self._called(node.name.text):
                uses.append(node)
            elif isinstance(node, n.Member):
                # A field may share an option's name.
                skipped.add(id(node.name))
            elif isinstance(node, n.Name) and node.text in self._options and is_own:
                uses.append(node)
        return uses

    def _called(self, name: str) -> n.Routine | None:
        definitions = self._book.definitions
        found = definitions.get(("effect", name)) or definitions.get(("define", name))
        is_a_section = name in ("setup", "score")
        return found if isinstance(found, n.Routine) and not is_a_section else None

    def _option(self, name: str) -> Iterator[Point]:
        if name not in self._told_options:
            self._told_options.add(name)
            value = option_value(self._game, name)
            yield Point(title_of(name), one_line(f"{value}. {self._options[name].doc}"))

    def _constants(self, call: n.Call) -> str:
        """A description may say "that many", so the numbers in the call stand beside it."""
        values = [
            str(each.value) if isinstance(each, n.Number) else option_value(self._game, each.text)
            for each in call.arguments
            if isinstance(each, n.Number)
            or (isinstance(each, n.Name) and each.text in self._options)
        ]
        return f" ({', '.join(values)})" if values else ""

    def _outline(self, lines: Lines, calls_deep: int) -> Iterator[Point]:
        steps = _joined(lines)
        for place, (depth, text) in enumerate(steps):
            call = _CALL.fullmatch(text)
            called = call and self._called(call[1])
            if not (call and called):
                opens_block = place + 1 < len(steps) and steps[place + 1][0] > depth
                yield Point("", _as_sentence(text, ":" if opens_block else "."), depth)
                continue
            given = option_value(self._game, call[2]) if call[2] in self._options else call[2]
            term = title_of(call[1]) + (f" ({_spoken(given)})" if given else "")
            is_new = called.name not in self._told
            self._told.add(called.name)
            if is_new and called.doc:
                yield Point(term, one_line(called.doc), depth)
            elif is_new and called.body and not called.wrapped and calls_deep < _DEEPEST:
                is_all = len(steps) == 1 and not given
                if not is_all:
                    yield Point(term, "", depth)
                for point in self._outline(self._excerpts.block(called), calls_deep + 1):
                    yield evolve(point, depth=point.depth + depth + (not is_all))
            else:
                # A wrapped or deep one is left to the appendix.
                yield Point("", f"{term}.", depth)


def author_of(game: Game, node: n.Node) -> str:
    """The name of the variant or game that it was written in."""
    files = components_of(game).book.files
    file = next(file for file in files if file.source is node.span.source)
    return title_of(file.header.name.text if file.header else game.name)


def ends_the_game(rule: n.Routine | n.Rule) -> bool:
    commands = (node for node in n.walk(rule) if isinstance(node, n.Command))
    return any(command.words.startswith("end the game") for command in commands)


def _objections(action: n.Routine) -> Iterator[Part]:
    """What a `require` says to a player often states a rule that the description leaves out."""
    reasons = {
        one_line("".join(map(str, node.message.parts))): None
        for node in n.walk(action)
        if isinstance(node, n.Command) and node.words.startswith("require") and node.message
        if all(isinstance(part, str) for part in node.message.parts)
    }
    if reasons:
        yield Remark(f"A player may be told: {' '.join(f'“{reason}”' for reason in reasons)}")


def _joined(lines: Lines) -> list[tuple[int, str]]:
    """Each step with its depth. A step that goes on over several lines is put on one."""
    steps: list[tuple[int, str]] = []
    open_brackets = 0
    for line in lines:
        text = line.strip()
        if steps and (open_brackets > 0 or _CARRIES_ON.match(text)):
            steps[-1] = steps[-1][0], f"{steps[-1][1]} {text}"
        else:
            steps.append(((len(line) - len(line.lstrip())) // _INDENT, text))
        code = _QUOTED.sub("", text)
        open_brackets += sum(map(code.count, "([")) - sum(map(code.count, ")]"))
    return steps


def _spoken(text: str) -> str:
    """What stands in quotes stays as it is."""
    pieces = _QUOTED.split(text)
    for written, spoken in _IN_WORDS:
        pieces[::2] = (re.sub(written, spoken, each) for each in pieces[::2])
    return "".join(pieces)


def _as_sentence(text: str, ending: str) -> str:
    spoken = _spoken(text)
    is_ended = ending == "." and spoken.endswith(('."', '?"', '!"'))
    return spoken[:1].upper() + spoken[1:] + ("" if is_ended else ending)
