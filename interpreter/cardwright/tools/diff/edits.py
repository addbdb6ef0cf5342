"""The cards and rules that differ between two games as patched. Layout and comments do not."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from attrs import evolve, field, frozen

from cardwright.check.calls import READ_BY_THE_ENGINE
from cardwright.diagnostics import Span
from cardwright.game import Game, components_of
from cardwright.project.patches import Key
from cardwright.syntax import nodes as n
from cardwright.syntax.tables import column_key
from cardwright.tools.diff.outline import (
    Behaviour,
    LineKey,
    RuleLine,
    behaviour_of,
    line_key,
    lines_of,
)

#: Stand for what no line names, among the words by which an edit is blamed.
GOAL, SIGHT, ORDER = "(goal)", "(sight) {}", "(order)"


@frozen
class Edit:
    """One altered value, or one run of altered lines."""

    #: What it belongs to: `card Kid Canary`, `action capture`.
    subject: str
    aspect: str
    place: LineKey = field(init=False)
    span: Span = field(eq=False, kw_only=True)
    #: `power 6 -> 5`, `added`.
    summary: str = field(eq=False, default="")
    removed: tuple[RuleLine, ...] = field(eq=False, default=())
    added: tuple[RuleLine, ...] = field(eq=False, default=())
    #: A line that uses one of these names depends on it.
    words: Collection[str] = field(eq=False, default=())
    card: str = field(eq=False, default="")

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "place", line_key(self.span))

    @property
    def moves_card(self) -> bool:
        """It alters how many of its card there are, or where they start."""
        return self.aspect == "supply"

    @property
    def is_one_sided(self) -> bool:
        return not (self.removed and self.added)

    @property
    def only_speaks(self) -> bool:
        commands = [x.node for x in (*self.removed, *self.added) if not x.heads_a_block]
        return bool(commands) and all(getattr(node, "words", "") == "say" for node in commands)

    @property
    def bears_on_play(self) -> bool:
        return self.aspect not in ("description", "note", "players")

    @property
    def is_a_cause(self) -> bool:
        """A new define, effect or zone does nothing until some other edit puts it to use."""
        return self.bears_on_play and self.aspect not in ("support", "fields")


def edits_between(old: Game, new: Game) -> list[Edit]:
    """Cards come first, and within each kind the new rulebook's order holds."""
    before, after = _Book(old), _Book(new)
    found: list[Edit] = []
    for key in after.definitions | before.definitions:
        found += _edits(key, before, after)
    found += _trigger_order(before, after)
    return sorted(found, key=lambda edit: not edit.card)


class _Book:
    def __init__(self, game: Game) -> None:
        components = components_of(game)
        self.layout, self.options = components.layout, components.options
        self.zones, self.variables = components.zones, components.variables
        self.rows = components.rows
        self.faces = {face.name: face for face in self.layout.faces[1:]}
        self.definitions: dict[Key, n.Definition] = {}
        for key, definition in components.book.definitions.items():
            if isinstance(definition, n.Rule) and not key[1].isidentifier():
                # Triggers with no name go together by their event, since their places may move.
                key = "", _heading(definition.members[0])
                earlier = self.definitions.get(key)
                if isinstance(earlier, n.Rule):
                    definition = evolve(earlier, members=earlier.members + definition.members)
            self.definitions[key] = definition

    def aspects(self, definition: n.Definition) -> dict[str, tuple[str, Span]]:
        """What it states apart from rule lines: each thing in words, with where that is said."""
        span = getattr(definition, "name", definition).span
        stated: dict[str, tuple[str, Span]] = {}
        match definition:
            case n.Card():
                stated = self._printed(definition)
            case n.Option(name):
                value = self.options[name.text]
                stated["value"] = self.layout.show(value.type, value.value), span
            case n.Players(fewest, most, usual):
                counts = f"{fewest} to {most}" if fewest < most else f"{most}"
                stated["players"] = counts + (f", usually {usual}" if usual != fewest else ""), span
            case n.Deck(_, _, lines):
                stated = {f"copies of {x.card.text}": (str(x.copies), x.span) for x in lines}
            case n.Decks(_, zone, _, rules):
                written = (" ".join(rule.span.line_text.split()) for rule in rules)
                stated = {"zone": (zone.text, span), "rules": ("; ".join(written), span)}
            case n.Goal(phrases):
                stated["value"] = ", ".join(sorted(phrase.text for phrase in phrases)), span
            case n.Enum(_, values):
                stated["value"] = ", ".join(value.text for value in values), span
            case n.CardType(_, fields):
                stated["fields"] = ", ".join(sorted(each.name.text for each in fields)), span
            case n.Zone(name):
                stated = {"shape": (self._shape(name.text), span)}
                stated["seen by"] = self._audience(definition), span
            case n.Variable(name):
                variable = self.variables[name.text]
                first = self.layout.show(variable.type, variable.initial)
                per = f" per {definition.per.text}" if definition.per else ""
                per += f" [{self.rows[name.text].size}]" if definition.number else ""
                stated = {
                    "value": (first + per, span),
                    "seen by": (self._audience(definition), span),
                }
        docs = (getattr(part, "doc", "") for part in (definition, *behaviour_of(definition)))
        return stated | {"description": (" ".join(" ".join(docs).split()), span)}

    def _printed(self, card: n.Card) -> dict[str, tuple[str, Span]]:
        face, layout, span = self.faces[card.name.text], self.layout, card.name.span
        written = {column_key(name.text): value.span for name, value in card.values}
        stated = {
            name: (layout.show(layout.fields[name], value), written.get(column_key(name), span))
            for name, value in face.values.items()
        }
        copies = face.copies
        supply = f"{copies} in {card.zone.text}" if copies and card.zone else "none"
        latest = card.zone if card.zone and card.zone.span.source is not span.source else None
        return stated | {
            "type": (face.kind, (card.kind or card.name).span),
            "supply": (supply, (latest or card.copies or card.name).span),
            "note": (face.note, span),
        }

    def _shape(self, name: str) -> str:
        written, numbers = self.zones[name]
        pile = any(self.layout.zones[number].pile for number in numbers)
        count = f" per {written.per.text}" if written.per else ""
        count += f" [{len(numbers)}]" if written.number else ""
        facing = ", may be face down" if written.face_down else ""
        return ("pile" if pile else "no order") + count + facing

    def _audience(self, written: n.Zone | n.Variable) -> str:
        if not written.seen_by:
            words = written.traits.text.split() if written.traits else []
            return " ".join(word for word in words if word != "pile") or "open"
        layout, name = self.layout, written.name.text
        if isinstance(written, n.Zone):
            masks = [layout.sees[number] for number in self.zones[name][1]]
        else:
            variable = self.variables[name]
            masks = [layout.slot_sees[variable.slot + x] for x in layout.owners_of(variable)]
        seats = range(1, layout.seats + 1)
        groups = ("+".join(str(s) for s in seats if mask >> s & 1) or "none" for mask in masks)
        return f"seats {', '.join(groups)}"


def _edits(key: Key, before: _Book, after: _Book) -> Iterator[Edit]:
    old, new = before.definitions.get(key), after.definitions.get(key)
    kind, name = key
    subject = name if key in (("play", "play"), ("effect", "setup")) else f"{kind} {name}".strip()
    card = name if kind == "card" else ""
    lines = [lines_of(_in_order(behaviour_of(each))) if each else [] for each in (old, new)]
    if old is None or new is None:
        only: Any = old or new
        acts = kind in ("", "rule", "action", "goal") or name in READ_BY_THE_ENGINE
        aspect = "supply" if card else "existence" if acts else "support"
        yield Edit(
            subject, aspect, "added" if new else "removed",
            tuple(lines[0]), tuple(lines[1]), [GOAL] if kind == "goal" else [], card,
            span=getattr(only, "name", only).span,
        )  # fmt: skip
        return
    was, now = before.aspects(old), after.aspects(new)
    if lines[0] != lines[1]:
        del now["description"]
    for aspect, (value, span) in now.items():
        # A field that one side lacks is reported once, as a change to the type.
        if aspect in was and was[aspect][0] != value:
            words = _dependants(aspect, new, after) | {was[aspect][0], value} & {
                *after.layout.kinds
            }
            summary = _summary(aspect, was[aspect][0], value)
            if isinstance(new, n.Enum) and value.startswith(start := f"{was[aspect][0]}, "):
                aspect, summary = "support", f"adds {value.removeprefix(start)}"
            yield Edit(subject, aspect, summary, words=words, card=card, span=span)
    matcher = SequenceMatcher(None, lines[0], lines[1], autojunk=False)
    for verb, first, end, new_start, new_end in matcher.get_opcodes():
        if verb != "equal":
            removed, added = lines[0][first:end], lines[1][new_start:new_end]
            heading = not all(line.runs for line in removed) and not card
            yield Edit(
                subject, "lines" if added else "dropped lines", "", tuple(removed), tuple(added),
                [name] if heading else [], card, span=(added or removed)[0].node.span,
            )  # fmt: skip


def _summary(aspect: str, was: str, now: str) -> str:
    if aspect in ("description", "note"):
        return f"another {aspect}"
    named = aspect not in ("value", "supply", "players", "shape", "seen by")
    return (f"{aspect} " if named else "") + f"{was or 'none'} -> {now or 'none'}"


def _dependants(aspect: str, definition: n.Definition, book: _Book) -> set[str]:
    match definition:
        case n.Card():
            return set() if aspect == "supply" else {aspect}
        case n.Goal() | n.Players():
            return {GOAL}
        case n.Enum(name, values):
            fields = {key for key, kind in book.layout.fields.items() if kind.name == name.text}
            return fields | {value.text for value in values}
        case n.CardType():
            return set()
    return {SIGHT.format(definition.name.text) if aspect == "seen by" else definition.name.text}


def _heading(block: Behaviour) -> str:
    if isinstance(block, n.Routine):
        return f"{block.kind} {block.name.text}"
    if isinstance(block, n.Change):
        return "changes"
    subject = block.event if isinstance(block, n.Trigger) else block.subject
    name = subject.name if isinstance(subject, n.Call) else subject
    timing = block.timing if isinstance(block, n.Trigger) else "forbid"
    return f"{timing} {name.text}" if isinstance(name, n.Name) else timing


def _in_order(blocks: Sequence[Behaviour]) -> list[Behaviour]:
    """Only the order of blocks for one event matters."""
    return sorted(blocks, key=_heading)


def _trigger_order(before: _Book, after: _Book) -> Iterator[Edit]:
    """Rules that answer the same event fire as written, so moving one is a change."""
    old, new = (
        [
            (_heading(member), key, member)
            for key, rule in book.definitions.items()
            if isinstance(rule, n.Rule)
            for member in rule.members
            if isinstance(member, n.Trigger)
        ]
        for book in (before, after)
    )
    shared = {entry[:2] for entry in old} & {entry[:2] for entry in new}
    for heading in Counter(entry[0] for entry in new):
        was, now = (
            {key: member for its, key, member in side if its == heading and (its, key) in shared}
            for side in (old, new)
        )
        if [*was] != [*now]:
            order = [", ".join(name for _, name in keys) for keys in (was, now)]
            span = next(iter(now.values())).span
            yield Edit(f"order of {heading}", "order", " -> ".join(order), words=[ORDER], span=span)
