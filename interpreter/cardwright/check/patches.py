"""All files laid over one another, as one set of named definitions."""

from collections.abc import Iterator
from typing import TypeVar

from attrs import Factory, define, evolve

from cardwright import limits
from cardwright.check.files import File
from cardwright.check.shelf import Shelf
from cardwright.diagnostics import Note, Report, RulebookError, Span
from cardwright.syntax import nodes as n
from cardwright.syntax.tables import cards_of, column_key, read_spreadsheet
from cardwright.text import listing, suggestion

#: A definition's kind and name.
Key = tuple[str, str]
_D = TypeVar("_D")

_KINDS: dict[type, str] = {
    n.Option: "option",
    n.Enum: "enum",
    n.CardType: "type",
    n.Zone: "zone",
    n.Variable: "variable",
    n.Card: "card",
    n.Rule: "rule",
}
_REMOVABLE = (*_KINDS.values(), "cards", "field", "define", "effect", "action")


@define
class Rulebook:
    """The game as patched."""

    header: n.Header
    files: list[File]
    #: In the order written. A trigger or ban outside any `rule` is a rule named by its place.
    definitions: dict[Key, n.Definition] = Factory(dict)
    #: Names from blocks that did not parse, and where each removed thing was removed.
    broken: set[str] = Factory(set)
    removed: dict[str, Span] = Factory(dict)
    #: Fields that were removed, as (type, field). Cards may still state them.
    dropped_fields: set[Key] = Factory(set)

    def all(self, kind: type[_D]) -> list[_D]:
        return [each for each in self.definitions.values() if isinstance(each, kind)]

    @property
    def variants(self) -> list[n.Header]:
        return [file.header for file in self.files if file.header and file.header.base]


def key_of(definition: n.Definition) -> Key:
    match definition:
        case n.Players():
            return "players", ""
        case n.Goal():
            return "goal", ""
        case n.Routine(kind, name):
            return kind, name.text
    return _KINDS[type(definition)], definition.name.text


def overlay(game: File, files: list[File], shelf: Shelf, report: Report) -> Rulebook:
    assert game.header
    patcher = _Patcher(Rulebook(game.header, files), shelf, report)
    for file in files:
        patcher.apply(file)
    return patcher.wrapped()


def _described(key: Key) -> str:
    return f'the {key[0]} "{key[1]}"' if key[1] not in ("", key[0]) else f'"{key[0]}"'


def _place(definition: n.Definition) -> Span:
    return definition.span if isinstance(definition, n.Players | n.Goal) else definition.name.span


class _Patcher:
    _file: File

    def __init__(self, book: Rulebook, shelf: Shelf, report: Report) -> None:
        self._book, self._shelf, self._report = book, shelf, report
        self._all = book.definitions
        #: For each definition, who last patched each aspect of it. `*` is all of it.
        self._patched: dict[Key, dict[str, tuple[File, Span]]] = {}
        #: Wrappers go on last, so that they hold whichever variant replaces what is inside.
        self._wrappers: dict[Key, list[tuple[File, n.Routine]]] = {}

    def apply(self, file: File) -> None:
        self._file = file
        for declaration in file.declarations:
            match declaration:
                case n.Header():
                    for setting in declaration.settings:
                        self._add(setting)
                case n.Use():
                    pass
                case n.Broken(names):
                    self._book.broken.update(names)
                case n.Trigger() | n.Forbid():
                    name = n.Name(str(declaration.span), span=declaration.span)
                    self._add(n.Rule(name, "", (declaration,), span=declaration.span))
                case n.Table():
                    for card in self._cards(declaration):
                        self._add(card)
                case n.Patch(verb, n.Table() as table):
                    self._patch_table(verb, table)
                case n.Patch(verb, definition):
                    assert not isinstance(definition, n.Table)
                    self._patch(verb, definition)
                case n.Remove():
                    self._remove(declaration)
                case _:
                    self._add(declaration)

    def wrapped(self) -> Rulebook:
        for key, wrappers in self._wrappers.items():
            if len(wrappers) > limits.CALL_DEPTH:
                message = f"{_described(key)} is wrapped more than {limits.CALL_DEPTH} times"
                self._report.error(message, wrappers[-1][1].span)
                continue
            for _, wrapper in wrappers:
                inner = self._all.get(key)
                if isinstance(inner, n.Routine):
                    doc = "\n".join(filter(None, (inner.doc, wrapper.doc)))
                    self._all[key] = evolve(wrapper, wrapped=inner, phase=inner.phase, doc=doc)
        return self._book

    def _cards(self, table: n.Table) -> list[n.Card]:
        if table.file is None:
            return cards_of(table, table.rows, self._report)
        try:
            source = self._shelf.follow(f"table {table.file.text}", table.file.span)
            return cards_of(table, read_spreadsheet(source), self._report)
        except RulebookError as error:
            # Without the table, every mention of one of its cards would be reported as well.
            raise RulebookError([*self._report.diagnostics(), *error.diagnostics]) from None

    def _add(self, definition: n.Definition) -> None:
        key = key_of(definition)
        if first := self._all.get(key):
            hint = 'to alter it, start this line with "change"'
            if _place(first).source is self._file.source:
                hint = 'for several of a card, write "2 copies"' if key[0] == "card" else ""
            note = Note("it is first defined here", _place(first))
            self._report.error(
                f"{_described(key)} is defined twice", _place(definition), hint, note
            )
        else:
            self._all[key] = definition

    def _patch(self, verb: str, new: n.Definition) -> None:
        key, span = key_of(new), _place(new)
        if key[0] in ("players", "goal") or key == ("effect", "setup"):
            self._all.setdefault(key, evolve(new, body=()) if isinstance(new, n.Routine) else new)
        old = self._find(key, span)
        if old is None:
            return
        if verb == "wrap":
            if isinstance(new, n.Routine):
                self._wrappers.setdefault(key, []).append((self._file, new))
            else:
                hint = 'write "change" or "replace"'
                self._report.error(f"a {key[0]} cannot be wrapped", span, hint)
            return
        merged, aspects = _merged(old, new) if verb == "change" else (new, ["*"])
        if isinstance(old, n.Option) and isinstance(new, n.Option):
            merged = evolve(new, type=new.type or old.type, doc=new.doc or old.doc)
        if all(self._claim(key, aspect, span) for aspect in aspects):
            self._all[key] = merged
            if key in self._wrappers:
                unrelated = [w for w in self._wrappers[key] if not self._builds_on(w[0])]
                self._wrappers[key] = unrelated

    def _patch_table(self, verb: str, table: n.Table) -> None:
        """`change cards` alters the cards that it lists. `replace cards` swaps a whole type."""
        cards = self._cards(table)
        if verb == "replace":
            kinds = {card.kind.text for card in (table.shared, *cards) if card.kind}
            listed = {card.name.text for card in cards}
            for key in [key for key in self._cards_of_types(kinds) if key[1] not in listed]:
                self._delete(key, table.span)
        for card in cards:
            if verb == "replace" and key_of(card) not in self._all:
                self._add(card)
            else:
                # A table cannot state behaviour, so a card that stays keeps its own.
                self._patch("change" if verb == "replace" else verb, card)

    def _cards_of_types(self, kinds: set[str]) -> Iterator[Key]:
        for key, card in self._all.items():
            if isinstance(card, n.Card) and card.kind and card.kind.text in kinds:
                yield key

    def _remove(self, removal: n.Remove) -> None:
        kind, name, span = removal.kind.text, removal.name.text, removal.name.span
        if kind not in _REMOVABLE:
            hint = suggestion(kind, _REMOVABLE) or f"it can be {listing(_REMOVABLE, 'or')}"
            self._report.error(f'"{kind}" is no kind of thing to remove', removal.kind.span, hint)
        elif (kind == "field") != bool(removal.part):
            self._report.error('a field is removed as "remove field Type.name"', removal.span)
        elif removal.part:
            self._remove_field(removal.name, removal.part)
        elif kind == "cards" and self._find(("type", name), span):
            for key in [*self._cards_of_types({name})]:
                self._delete(key, span)
        elif kind != "cards" and self._find((kind, name), span):
            self._delete((kind, name), span)

    def _remove_field(self, owner: n.Name, name: n.Name) -> None:
        key = "type", owner.text
        kind = self._find(key, owner.span)
        if not isinstance(kind, n.CardType):
            return
        kept = tuple(field for field in kind.fields if field.name != name)
        if not self._claim(key, name.text, name.span):
            return
        if kept == kind.fields:
            hint = suggestion(name.text, [field.name.text for field in kept])
            self._report.error(f'{owner.text} has no field called "{name.text}"', name.span, hint)
        self._all[key] = evolve(kind, fields=kept)
        self._book.dropped_fields.add((owner.text, name.text))
        self._book.removed[name.text] = name.span

    def _delete(self, key: Key, span: Span) -> None:
        for file, wrapper in self._wrappers.pop(key, []):
            if not self._builds_on(file):
                self._conflict(key, span, file, wrapper.name.span)
        if self._claim(key, "*", span):
            del self._all[key]
            self._book.removed[key[1]] = span

    def _find(self, key: Key, span: Span) -> n.Definition | None:
        kind, name = key
        if key in self._all or name in self._book.broken or not self._claim(key, "*", span):
            return self._all.get(key)
        del self._patched[key]
        hint = suggestion(name, [known for its_kind, known in self._all if its_kind == kind])
        if others := [its_kind for its_kind, known in self._all if known == name]:
            hint = f'write "{others[0]}" in place of "{kind}"'
        removal = self._book.removed.get(name)
        notes = [Note("it was removed here", removal)] if removal else []
        self._report.error(f'there is no {kind} called "{name}" to patch', span, hint, *notes)
        return None

    def _builds_on(self, other: File) -> bool:
        return other.base or other is self._file or other in self._file.builds_on

    def _claim(self, key: Key, aspect: str, span: Span) -> bool:
        claims = self._patched.setdefault(key, {})
        for claimed, (file, place) in claims.items():
            if (claimed == aspect or "*" in (claimed, aspect)) and not self._builds_on(file):
                self._conflict(key, span, file, place)
                return False
        claims[aspect] = self._file, span
        return True

    def _conflict(self, key: Key, span: Span, other: File, place: Span) -> None:
        one, two = (f.header.name.text if f.header else f.source.name for f in (other, self._file))
        hint = f'to let {two} have the last word, add "use {one}" to it'
        message = f"the variants {one} and {two} both change {_described(key)}"
        self._report.error(message, span, hint, Note(f"{one} changes it here", place))


def _merged(old: n.Definition, new: n.Definition) -> tuple[n.Definition, list[str]]:
    """What `change` makes of a definition, and the aspects that it touches."""
    match old, new:
        case n.Enum(), n.Enum():
            added = tuple(value for value in new.values if value not in old.values)
            return evolve(old, values=old.values + added), []
        case n.CardType(), n.CardType():
            fields = {field.name.text: field for field in (*old.fields, *new.fields)}
            return evolve(old, fields=(*fields.values(),)), [f.name.text for f in new.fields]
        case n.Card(), n.Card():
            return _merged_card(old, new)
    return new, ["*"]


def _merged_card(old: n.Card, new: n.Card) -> tuple[n.Card, list[str]]:
    stated = {
        part: getattr(new, part)
        for part in ("kind", "zone", "copies", "doc", "only_if")
        if getattr(new, part) and getattr(new, part) != getattr(old, part)
    }
    values = {column_key(name.text): (name, value) for name, value in old.values}
    changed = {
        column_key(name.text): (name, value)
        for name, value in new.values
        if not isinstance(value, n.Cell) or value.text
    }
    blocks = [_block_name(member) for member in new.members]
    members = (*(m for m in old.members if _block_name(m) not in blocks), *new.members)
    card = evolve(old, values=(*(values | changed).values(),), members=members, **stated)
    return card, [*stated, *(f"field {name}" for name in changed), *blocks]


def _block_name(member: n.Routine | n.Trigger | n.Forbid) -> str:
    """A changed card's block takes the place of the old one for the same event."""
    if isinstance(member, n.Routine):
        return f"block {member.name.text}"
    subject = member.event if isinstance(member, n.Trigger) else member.subject
    name = subject.name if isinstance(subject, n.Call) else subject
    timing = member.timing if isinstance(member, n.Trigger) else "forbid"
    return f"{timing} {name.text if isinstance(name, n.Name) else ''}"
