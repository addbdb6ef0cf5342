"""All files laid over one another, as one set of named definitions."""

from collections.abc import Iterator
from typing import TypeVar

from attrs import Factory, define, evolve

from cardwright import limits
from cardwright.diagnostics import Note, Report, Span
from cardwright.project.card_tables import CardTables
from cardwright.project.claims import Claims, Key, described
from cardwright.project.files import File
from cardwright.project.loader import Loader
from cardwright.project.looks import Faces, add_face, add_looks
from cardwright.project.merging import changed, relisted, restated, wrapping
from cardwright.project.namesakes import namesake_hint
from cardwright.syntax import nodes as n
from cardwright.syntax.deck_text import deck_lines
from cardwright.text import fold, listing, suggestion

__all__ = ["Key", "Rulebook", "key_of", "overlay"]

_D = TypeVar("_D")

_KINDS: dict[type, str] = {
    n.Option: "option",
    n.Enum: "enum",
    n.CardType: "type",
    n.Zone: "zone",
    n.Variable: "variable",
    n.Card: "card",
    n.Rule: "rule",
    n.Deck: "deck",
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
    #: How cards look, one for each subject. They are kept apart, since play never goes by them.
    faces: Faces = Factory(dict)
    #: The lines of all `table` blocks, in order.
    looks: list[n.Figure | n.Look] = Factory(list)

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
        case n.Decks():
            return "decks", ""
        case n.Routine(kind, name):
            return kind, name.text
    return _KINDS[type(definition)], definition.name.text


def overlay(game: File, files: list[File], loader: Loader, report: Report) -> Rulebook:
    assert game.header
    patcher = _Patcher(Rulebook(game.header, files), loader, report)
    for file in files:
        patcher.apply(file)
    return patcher.wrapped()


def _place(definition: n.Definition) -> Span:
    return definition.span if isinstance(definition, n.Players | n.Goal) else definition.name.span


def _phase_of(definition: n.Definition) -> str:
    return definition.phase.text if isinstance(definition, n.Routine) and definition.phase else ""


def _in_phase(key: Key, phase: str) -> Key:
    return key[0], f"{key[1]} during {phase}" if phase else f"{key[1]} "


def _type_of(card: n.Definition | None) -> str:
    return fold(card.kind.text) if isinstance(card, n.Card) and card.kind else ""


class _Patcher:
    _file: File

    def __init__(self, book: Rulebook, loader: Loader, report: Report) -> None:
        self._book, self._loader, self._report = book, loader, report
        self._tables = CardTables(book.files, loader, report, book.faces)
        self._all = book.definitions
        self._claims = Claims(report)
        #: The names of the cards so far, as they are typed.
        self._card_names: dict[str, str] = {}
        #: For each type as it is typed, the cards that have had it.
        self._typed: dict[str, dict[Key, None]] = {}
        #: For an action's key: those of the later actions that have its name in other phases.
        self._later_phases: dict[Key, list[Key]] = {}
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
                case n.Trigger() | n.Forbid() | n.Change():
                    name = n.Name(str(declaration.span), span=declaration.span)
                    self._add(n.Rule(name, "", (declaration,), span=declaration.span))
                case n.Face():
                    add_face(self._book.faces, declaration, self._report)
                case n.TableLook():
                    add_looks(self._book.looks, declaration, self._report)
                case n.Table():
                    for card in self._tables.cards(declaration):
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
                message = f"{described(key)} is wrapped more than {limits.CALL_DEPTH} times"
                self._report.error(message, wrappers[-1][1].name.span)
                continue
            for _, wrapper in wrappers:
                inner = self._all.get(key)
                if isinstance(inner, n.Routine):
                    if wrapper.phase not in (None, inner.phase):
                        message = "a wrapper is offered whenever the action inside it is"
                        self._report.error(message, wrapper.span, 'leave out "during ..."')
                    self._all[key] = wrapping(inner, wrapper)
        return self._book

    def _add(self, definition: n.Definition) -> None:
        key, definition = key_of(definition), self._read_deck(definition)
        first = self._all.get(key)
        if key[0] == "action" and first and _phase_of(first) != _phase_of(definition):
            later = self._later_phases.setdefault(key, [])
            key = _in_phase(key, _phase_of(definition))
            later.append(key)
            first = self._all.get(key)
        if first is None:
            self._store(key, definition)
            return
        message, note = f"{described(key)} is defined twice", Note("first here", _place(first))
        verb = '"replace" or "wrap"' if isinstance(definition, n.Routine) else '"change"'
        hint = f"to alter it, start this line with {verb}"
        if _place(first).source is _place(definition).source:
            hint = "keep one"
            if isinstance(first, n.Card) and isinstance(definition, n.Card):
                hint = namesake_hint(first, definition)
        elif _place(definition).place:
            hint = 'to alter cards, start the table\'s line with "change"'
        self._report.error(message, _place(definition), hint, note)

    def _read_deck(self, deck: n.Definition) -> n.Definition:
        if not isinstance(deck, n.Deck) or not deck.file:
            return deck
        source = self._loader.table(deck.file, n.Reading(span=deck.span))
        for doubt in self._loader.doubts(source):
            self._report.add(doubt)
        return evolve(deck, lines=deck_lines(source, self._card_names))

    def _store(self, key: Key, definition: n.Definition) -> None:
        self._all[key] = definition
        if isinstance(definition, n.Card):
            self._card_names[fold(key[1])] = key[1]
            self._typed.setdefault(_type_of(definition), {})[key] = None
            # Several cards may each declare what they share, if they say the same.
            for declared in definition.declarations:
                if self._all.get(key_of(declared)) != declared:
                    self._add(declared)

    def _patch(self, verb: str, new: n.Definition) -> None:
        key, span, new = key_of(new), _place(new), self._read_deck(new)
        if namesakes := self._namesakes(key):
            meant = [each for each in namesakes if _phase_of(self._all[each]) == _phase_of(new)]
            if not meant and namesakes[1:]:
                hint = 'say which is meant, with "during ..."'
                self._report.error(f'several actions are called "{key[1]}"', span, hint)
                return
            key = (meant or namesakes)[0]
        if key[0] in ("players", "goal") or key == ("effect", "setup"):
            self._all.setdefault(key, evolve(new, body=()) if isinstance(new, n.Routine) else new)
        old = self._find(key, span, verb)
        if old is None:
            added = (*getattr(new, "values", ()), *(f.name for f in getattr(new, "fields", ())))
            self._book.broken |= {key[1], *(x.text for x in added if isinstance(x, n.Name))}
        elif verb != "wrap":
            self._put(key, span, *(changed if verb == "change" else restated)(old, new))
        elif isinstance(new, n.Routine):
            self._wrappers.setdefault(key, []).append((self._file, new))
        else:
            message = "only a define, an effect, an action, setup and play can be wrapped"
            self._report.error(message, span, 'write "change" or "replace"')

    def _namesakes(self, key: Key) -> list[Key]:
        """The actions of that name, one for each phase that has one."""
        later = self._later_phases.get(key, ()) if key[0] == "action" else ()
        return [each for each in dict.fromkeys((key, *later)) if each in self._all]

    def _put(self, key: Key, span: Span, new: n.Definition, aspects: list[str]) -> None:
        if self._claims.claim(self._file, key, aspects, span):
            self._store(key, new)
            if wrappers := self._wrappers.get(key):
                wrappers[:] = [each for each in wrappers if not self._file.stands_on(each[0])]

    def _patch_table(self, verb: str, table: n.Table) -> None:
        """`change cards` alters the cards that it lists. `replace cards` swaps a whole type."""
        if verb == "wrap":
            self._report.error("cards cannot be wrapped", table.span, 'write "change" or "replace"')
            return
        cards = [self._respelt(card) for card in self._tables.cards(table)]
        if verb == "replace":
            kinds = {fold(card.kind.text) for card in (table.shared, *cards) if card.kind}
            listed = {card.name.text for card in cards}
            for key in [key for key in self._cards_of_types(kinds) if key[1] not in listed]:
                self._delete(key, table.span)
        seen: dict[Key, n.Card] = {}
        for card in cards:
            key = key_of(card)
            old = self._all.get(key)
            if key in seen:
                hint = "keep one" if verb == "change" else namesake_hint(seen[key], card)
                self._report.error(f"this table lists {key[1]} twice", card.name.span, hint)
            elif verb == "change":
                self._patch(verb, card)
            elif isinstance(old, n.Card):
                self._put(key, card.name.span, relisted(old, card), ["*"])
            else:
                self._add(card)
            seen.setdefault(key, card)

    def _respelt(self, card: n.Card) -> n.Card:
        """A row means the card that is typed the same, in whatever letter case."""
        name = self._card_names.get(fold(card.name.text), card.name.text)
        return evolve(card, name=evolve(card.name, text=name))

    def _cards_of_types(self, kinds: set[str]) -> Iterator[Key]:
        for kind in sorted(kinds):
            yield from (k for k in self._typed.get(kind, ()) if _type_of(self._all.get(k)) == kind)

    def _remove(self, removal: n.Remove) -> None:
        kind, name, span = removal.kind.text, removal.name.text, removal.name.span
        if kind not in _REMOVABLE:
            hint = (
                suggestion(kind, _REMOVABLE)
                or f"it can be {listing(_REMOVABLE, 'or', len(_REMOVABLE))}"
            )
            self._report.error(f'"{kind}" is no kind of thing to remove', removal.kind.span, hint)
        elif (kind == "field") != bool(removal.part):
            hint = 'write "remove field Type.name"'
            self._report.error("this must name a type and one of its fields", removal.span, hint)
        elif removal.part:
            self._remove_field(removal.name, removal.part)
        elif removal.phase or self._namesakes((kind, name)) not in ([], [(kind, name)]):
            self._remove_actions(removal)
        elif kind == "cards" and self._find(("type", name), span, "remove"):
            for key in [*self._cards_of_types({fold(name)})]:
                self._delete(key, span)
        elif kind != "cards" and self._find((kind, name), span, "remove"):
            self._delete((kind, name), span)

    def _remove_actions(self, removal: n.Remove) -> None:
        name, phase = removal.name, removal.phase
        keys = self._namesakes((removal.kind.text, name.text))
        keys = [key for key in keys if not phase or _phase_of(self._all[key]) == phase.text]
        if phase and not keys:
            message = f'there is no action called "{name.text}" during {phase.text}'
            self._report.error(message, phase.span)
        for key in keys:
            self._delete(key, name.span)

    def _remove_field(self, owner: n.Name, name: n.Name) -> None:
        key = "type", owner.text
        kind = self._find(key, owner.span, "remove from")
        if not isinstance(kind, n.CardType):
            return
        kept = tuple(field for field in kind.fields if field.name != name)
        if not self._claims.claim(self._file, key, [name.text], name.span):
            return
        if kept == kind.fields:
            hint = suggestion(name.text, [field.name.text for field in kept])
            self._report.error(f'{owner.text} has no field called "{name.text}"', name.span, hint)
        self._all[key] = evolve(kind, fields=kept)
        self._book.dropped_fields.add((owner.text, name.text))
        self._book.removed[name.text] = name.span

    def _delete(self, key: Key, span: Span) -> None:
        for file, wrapper in self._wrappers.pop(key, []):
            if not self._file.stands_on(file):
                self._claims.conflict(key, (self._file, span), (file, wrapper.name.span))
        if self._claims.claim(self._file, key, ["*"], span):
            del self._all[key]
            self._book.removed[key[1]] = span

    def _find(self, key: Key, span: Span, verb: str) -> n.Definition | None:
        kind, name = key
        if key in self._all or name in self._book.broken:
            return self._all.get(key)
        if not self._claims.is_free(self._file, key, ["*"], span):
            return None
        hint = suggestion(name, [known for its_kind, known in self._all if its_kind == kind])
        if others := [its_kind for its_kind, known in self._all if known == name]:
            hint = f'write "{others[0]}" in place of "{kind}"'
        elif not hint and verb in ("change", "replace"):
            hint = f'to add a new one, leave out "{verb}"'
        removal = self._book.removed.get(name)
        notes = [Note("it was removed here", removal)] if removal else []
        self._report.error(f'there is no {kind} called "{name}" to {verb}', span, hint, *notes)
        return None
