"""Seats, enums, options, zones and variables: the layout of the game, and its names."""

from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from attrs import evolve

from cardwright import ir, limits
from cardwright.check.constants import Constants
from cardwright.check.deck_lists import Decks, decks_of
from cardwright.check.features import features_of
from cardwright.check.symbols import Namespace, SymbolTable
from cardwright.diagnostics import Note, Report, RulebookError, Span, failure
from cardwright.engine import values as t
from cardwright.engine.layout import Goal, Layout, Per, ScoreSight, Variable, Zone
from cardwright.engine.values import Kind
from cardwright.project.deck_lists import seat_in
from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n
from cardwright.text import fold, listing, suggestion

BUILT_IN_NAMES = (
    *("yes", "no", "nothing", "empty", "players", "seats", "all_cards", "active", "turn_number"),
    *("me", "it", "this", "cause", "actor", "owner"),
)
BUILT_IN_FIELDS = ("name", "type", "zone", "owner", "host", "attached", "copies", "text", "note")
_GOALS: dict[str, dict[str, Any]] = {
    "highest score": {},
    "lowest score": {"lowest_wins": True},
    "by amount": {"amount": True},
    "together": {"together": True},
    "secret scores": {"scores": ScoreSight.SECRET},
    "hidden scores": {"scores": ScoreSight.HIDDEN},
}
_SIGHTS = ("open", "secret", "hidden")
#: Stands for traits with a mistake in them. It is read in the way that raises no other error.
_MISSPELT = "?"


#: For each seat, the seats of its team.
_Teams = dict[int, tuple[int, ...]]


class Row(NamedTuple):
    """How a row of zones or variables is counted off: by a number, or by an enum's values."""

    key: t.Type
    places: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.places)


class Components:
    def __init__(
        self, book: Rulebook, players: int | None, report: Report, symbols: SymbolTable
    ) -> None:
        self.book, self._report, self.features = book, report, features_of(book)
        self.player_range = _player_range(book, players, report)
        self.layout = Layout(players or self.player_range.usual, self._goal())
        self.constants = Constants(book, self.layout, report, symbols)
        self.options: dict[str, ir.Const] = {}
        self.decks: Decks | None = None
        #: The zones under each name: one, one for each seat, or a numbered row.
        self.zones: dict[str, tuple[n.Zone, list[int]]] = {}
        #: For each name: the zone, or the row of them, for each seat or each value of its enum.
        self.zone_tables: dict[str, list[Any]] = {}
        #: For a row, this one stands for all, and is not among the layout's.
        self.variables: dict[str, Variable] = {}
        #: The rows of variables, and the zones that go by an enum.
        self.rows: dict[str, Row] = {}
        #: By seat. Unless something is declared per team, each seat is one.
        self.teams: _Teams = {x: (x,) for x in range(1, self.layout.seats + 1)}
        #: Each `seen by`, with the zones and the variables' slots that it rules, and their owners.
        self.watched: list[tuple[n.Expr, dict[int, int], dict[int, int]]] = []
        #: The variables that say which seats have left the game.
        self.out_of_play: list[Variable] = []
        self._declared: dict[str, Span] = {}

    def declare(self, name: n.Name) -> None:
        if name.text in BUILT_IN_NAMES:
            self._report.error(f'"{name.text}" is a built-in name', name.span, "pick another")
        elif (first := self._declared.setdefault(name.text, name.span)) is not name.span:
            note = Note("it is first used here", first)
            self._report.error(f'the name "{name.text}" is taken', name.span, "pick another", note)
            self.book.broken.add(name.text)
            self.constants.named[name.text] = ir.BAD

    def add_constants(self, settings: Mapping[str, object]) -> None:
        named = self.constants.named
        for enum in self.book.all(n.Enum):
            self.layout.enums[enum.name.text] = tuple(value.text for value in enum.values)
            of_enum, numbers = t.Type(Kind.ENUM, enum.name.text), range(1, len(enum.values) + 1)
            self.declare(enum.name)
            named.setdefault(enum.name.text, ir.Const(tuple(numbers), of_enum.listed))
            for number, word in zip(numbers, enum.values, strict=True):
                self.declare(word)
                named.setdefault(word.text, ir.Const(number, of_enum))
            self._add_printed(enum)
        for number, kind in enumerate(self.book.all(n.CardType), 1):
            self.declare(kind.name)
            self.layout.kinds.append(kind.name.text)
            named.setdefault(kind.name.text, ir.Const(number, t.KIND))
        for option in self.book.all(n.Option):
            self.declare(option.name)
            name = option.name.text
            wanted = self.constants.type(option.type) if option.type else None
            value = self.constants.value(option.value, wanted)
            if value.type.kind == Kind.NOTHING:
                hint = f'give its kind, as in "option {name}: {"list of " * value.type.depth}name"'
                self._report.error("it is not clear what this option holds", option.name.span, hint)
                value = ir.BAD
            if name in settings and value.type != t.UNKNOWN:
                value = ir.Const(self._setting(option, value.type, settings[name]), value.type)
            self.options[name] = named.setdefault(name, value)
        self.decks = decks_of(self.book, settings, self.layout.seats, self.constants, self._report)
        for name in [x for x in settings if x not in self.options and seat_in(x) is None]:
            hint = f"it has {listing(self.options) or 'none'}"
            hint = "to say how many play, give --players" if name == "players" else hint
            self.constants.missing("no option", name, self.book.header.span, self.options, hint)

    def _setting(self, option: n.Option, kind: t.Type, given: object) -> Any:
        text = ", ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        cell = n.Cell(text.strip(), span=option.name.span)
        return self.constants.cell(cell, kind, f"the value given for {option.name.text}", False)

    def _add_printed(self, enum: n.Enum) -> None:
        names = self.layout.enums[enum.name.text]
        typed = {fold(name): name for name in names}
        for name, text in enum.printed:
            if not fold(text.text) or "," in text.text:
                self._report.error("this could not be typed in a move", text.span, "use no comma")
            elif (first := typed.setdefault(fold(text.text), name)) != name:
                self._report.error(f"{first} and {name} would be typed alike", text.span)
            self.layout.printed[enum.name.text, names.index(name) + 1] = text.text

    def add_zones(self) -> None:
        layout = self.layout
        for zone in self.book.all(n.Zone):
            self.declare(zone.name)
            name = zone.name.text
            per, row = self._per(zone, (Per.PLAYER,)), self._row(zone, limits.ZONES)
            words = self._traits(zone.traits, (*_SIGHTS, "top", "pile"))
            sight, teams = self._sight(zone, words, per), self._sharing(zone)
            holders = sorted({team[0] for team in teams.values()}) if per == Per.PLAYER else [0]
            places = [f"[{place}]" for place in row.places] if row else [""]
            if len(layout.zones) - 1 + len(holders) * len(places) > limits.ZONES:
                raise failure(f"a game can have at most {limits.ZONES:,} zones", zone.span)
            pile, owners = bool({"pile", "top", _MISSPELT} & {*words}), {}
            for owner, place in product(holders, places):
                label, number = f"{name}[{owner}]" if owner else name, len(layout.zones)
                owners[number] = owner
                layout.zones.append(
                    Zone(number, name, label + place, owner, pile, "top" in words, zone.doc)
                )
                layout.sees.append(self._mask(sight, teams.get(owner, ())))
            self.zone_tables[name] = [0, *owners]
            if per == Per.PLAYER:
                held = [(*(x for x in owners if owners[x] == team[0]),) for team in teams.values()]
                self.zone_tables[name] = [(), *held] if row else [0, *(each[0] for each in held)]
            elif row and zone.per:
                # To everything but an index, this is a numbered row.
                self.rows[name] = row
                zone = evolve(zone, per=None, number=n.Number(row.size, span=zone.per.span))
            self.zones[name] = zone, [*owners]
            if zone.seen_by:
                self.watched.append((zone.seen_by, owners, {}))
            if zone.face_down and (pile or sight != "open"):
                message = "only an open zone that is no pile can hold face-down cards"
                hint = "for a pile with a face-down part, use a second, hidden pile"
                self._report.error(message, zone.face_down.span, hint)
            if zone.face_down:
                self._add_undersides(zone, [*owners], teams)

    def _add_undersides(self, written: n.Zone, zones: list[int], teams: _Teams) -> None:
        """See `face_down`."""
        layout, name = self.layout, written.name.text
        if len(layout.zones) - 1 + len(zones) > limits.ZONES:
            raise failure(f"a game can have at most {limits.ZONES:,} zones", written.span)
        for zone in [layout.zones[number] for number in zones]:
            layout.face_down_zones[zone.number] = number = len(layout.zones)
            label = zone.label + n.FACE_DOWN
            layout.zones.append(Zone(number, name, label, zone.owner, True, False, "", zone.number))
            layout.sees.append(self._mask("secret", teams.get(zone.owner, ())))

        def under(cell: Any) -> Any:
            return (
                layout.face_down_zones.get(cell, 0) if type(cell) is int else (*map(under, cell),)
            )

        self.zone_tables[name + n.FACE_DOWN] = [*under(self.zone_tables[name])]
        self.zones[name + n.FACE_DOWN] = evolve(written, doc=""), [*under(zones)]

    def add_variables(self) -> None:
        layout = self.layout
        for written in self.book.all(n.Variable):
            self.declare(written.name)
            name, start = written.name.text, len(layout.slots)
            per = self._per(written, (Per.PLAYER, Per.CARD))
            if per == Per.CARD and (name in layout.fields or name in BUILT_IN_FIELDS):
                message = f'cards have a field called "{name}" already'
                self._report.error(message, written.name.span, "pick another name")
            initial, holders = self._initial(written), tuple[int, ...]()
            if initial.type.item == t.TARGET:
                hint = "use one variable for a card, and another for a seat"
                self._report.error("a variable cannot hold a target", written.name.span, hint)
            if written.per and written.per.text == "team" and per == Per.PLAYER:
                holders = (0, *(team[0] for team in self.teams.values()))
            variable = Variable(name, initial.type, per, start, initial.value, holders)
            self.variables[name] = variable
            if row := self._row(written, limits.LIST_ITEMS):
                self._add_row(written, variable, row)
                continue
            self._add_slots(written, variable)
            if written.traits and written.traits.text == "out of play":
                self._mark_out_of_play(written, variable)
            else:
                self._hide(written, variable)

    def _add_slots(self, written: n.Variable, variable: Variable) -> None:
        layout, per = self.layout, variable.per
        count = {Per.GAME: 0, Per.PLAYER: layout.seats, Per.CARD: len(layout.names) - 1}[per]
        if len(layout.slots) + count > limits.VARIABLE_SLOTS:
            message = f"a game's variables can hold at most {limits.VARIABLE_SLOTS:,} values"
            raise failure(message, written.span)
        first = variable.initial
        layout.slots += [variable.type.blank, *[first] * count] if count else [first]
        layout.variables.append(variable)

    def _add_row(self, written: n.Variable, variable: Variable, row: Row) -> None:
        layout, is_open = self.layout, not written.traits or written.traits.text == "open"
        if variable.per is Per.CARD or not is_open or written.seen_by or written.drawn_from:
            message = "a row of variables is open to all, and is not per card"
            self._report.error(message, written.name.span, "declare each one by itself")
        self.rows[variable.name] = row
        if variable.per is Per.GAME or not row.places:
            layout.slots.append(variable.type.blank)
        for place in row.places:
            each = evolve(variable, name=f"{variable.name}[{place}]", slot=len(layout.slots))
            layout.row_starts.setdefault(variable.slot, each)
            self._add_slots(written, each)

    def _row(self, written: n.Zone | n.Variable, most: int) -> Row | None:
        """Of a row that is too long, only enough is made to show that."""
        if written.per and self._is_per_enum(written):
            if written.number:
                hint = "declare one row for each number"
                message = f"this goes by {written.per.text} or by a number, not by both"
                self._report.error(message, written.span, hint)
            return Row(t.Type(Kind.ENUM, written.per.text), self.layout.enums[written.per.text])
        if not written.number:
            return None
        count = self.constants.value(written.number, t.NUMBER).value
        if count < 0:
            what = "zones" if isinstance(written, n.Zone) else "variables"
            self._report.error(f"a row cannot have fewer than 0 {what}", written.number.span)
        elif count > most and isinstance(written, n.Variable):
            raise failure(f"a list has at most {most:,} items", written.number.span)
        return Row(t.NUMBER, tuple(map(str, range(1, min(count, most + 1) + 1))))

    def _is_per_enum(self, written: n.Zone | n.Variable) -> bool:
        word = written.per.text if written.per else ""
        return word in self.layout.enums and word not in (Per.PLAYER, Per.CARD)

    def _sharing(self, written: n.Zone | n.Variable) -> _Teams:
        """For each seat, the seats that have the same copy."""
        if written.per and written.per.text == "team":
            return self.teams
        return {seat: (seat,) for seat in self.teams}

    def _mark_out_of_play(self, written: n.Variable, variable: Variable) -> None:
        is_open = not (written.seen_by or written.drawn_from)
        if variable.per == Per.PLAYER and variable.type == t.TRUTH and is_open:
            self.out_of_play.append(variable)
        else:
            message = 'only an open yes/no variable per player can say who is "out of play"'
            hint = f"write: variable {variable.name} per player = no, out of play"
            self._report.error(message, written.name.span, hint)

    def _initial(self, variable: n.Variable) -> ir.Const:
        kind = self.constants.type(variable.type) if variable.type else None
        if variable.value:
            found = self.constants.value(variable.value, kind)
            if found.type.kind != Kind.NOTHING:
                return found
        elif kind:
            return ir.blank(kind)
        hint = 'give it a first value, as in "= 0", or a kind, as in ": card"'
        self._report.error("it is not clear what this variable holds", variable.name.span, hint)
        return ir.BAD

    def _hide(self, written: n.Variable, variable: Variable) -> None:
        words = self._traits(written.traits, _SIGHTS)
        if words == [_MISSPELT]:
            return
        if not written.seen_by and words in ([], ["open"]):
            if written.drawn_from:
                hint = 'add ", secret" or ", hidden" before it'
                message = 'only a secret variable has "drawn from"'
                self._report.error(message, written.drawn_from.span, hint)
            return
        sight, kind = self._sight(written, words, variable.per), variable.type
        if variable.per == Per.CARD or kind.depth:
            message = "a list, or a variable per card, cannot be kept secret"
            self._report.error(message, written.name.span, "keep the cards in a secret zone")
        elif not written.drawn_from and kind.kind not in (
            Kind.TRUTH,
            Kind.SEAT,
            Kind.ENUM,
            Kind.UNKNOWN,
        ):
            hint = (
                f'add ", drawn from {"1 to 10" if kind == t.NUMBER else "..."}", so bots can guess'
            )
            self._report.error("a secret must say what it could be", written.name.span, hint)
        owners = self.layout.owners_of(variable) if variable.per == Per.PLAYER else range(1)
        teams = self._sharing(written)
        for owner in owners:
            self.layout.slot_sees[variable.slot + owner] = self._mask(sight, teams.get(owner, ()))
        if written.seen_by:
            self.watched.append((written.seen_by, {}, {variable.slot + o: o for o in owners}))

    def _per(self, written: n.Zone | n.Variable, allowed: tuple[Per, ...]) -> Per:
        """What is per team goes by the seat too, and what is per enum value is a row."""
        per = written.per
        if per and self._is_per_enum(written):
            self.constants.symbols.refer(Namespace.VALUE, per.text, per.span)
            return Per.GAME
        if per and per.text not in (*allowed, "team"):
            words = [f'"per {word}"' for word in (*allowed, "team", *self.layout.enums)]
            self.book.broken.add(written.name.text)
            message = f'this cannot be "per {per.text}"'
            self._report.error(message, per.span, f"write {listing(words, 'or')}")
        if not per:
            return Per.GAME
        return Per(per.text) if per.text in allowed else Per.PLAYER

    def _traits(self, phrase: n.Name | None, allowed: tuple[str, ...]) -> list[str]:
        words = phrase.text.split() if phrase else []
        for word in words:
            if phrase and word not in allowed:
                hint = suggestion(word, allowed) or f"the words are {listing(allowed)}"
                self._report.error(f'"{word}" means nothing here', phrase.span, hint)
                return [_MISSPELT]
        return words

    def _sight(self, written: n.Zone | n.Variable, words: list[str], per: Per) -> str:
        sights = [word for word in words if word != "pile"]
        if written.seen_by:
            sights.append("hidden")
        span = (written.traits or written).span
        if _MISSPELT in words:
            return "open"
        if len(sights) != 1:
            hint = 'write one of "open", "secret", "hidden", "top" and "seen by ..."'
            problem = "says twice" if sights else "does not say"
            self._report.error(f"this {problem} who sees it", span, hint)
        elif sights == ["secret"] and per == Per.GAME:
            hint = 'add "per player", or write "hidden" for what nobody sees'
            self._report.error(
                '"secret" means that its owner sees it, and this has none', span, hint
            )
        return sights[0] if sights else "open"

    def _mask(self, sight: str, owners: tuple[int, ...]) -> int:
        return {"open": self.layout.everyone, "secret": sum(1 << x for x in owners)}.get(sight, 0)

    def _goal(self) -> Goal:
        goal = Goal()
        for phrase in (phrase for each in self.book.all(n.Goal) for phrase in each.phrases):
            if phrase.text in _GOALS:
                goal = evolve(goal, **_GOALS[phrase.text])
            else:
                known = listing([f'"{words}"' for words in _GOALS], "or")
                hint = suggestion(phrase.text, _GOALS) or f"write {known}"
                self._report.error(f'"{phrase.text}" is no kind of goal', phrase.span, hint)
        return goal


def _player_range(book: Rulebook, players: int | None, report: Report) -> n.Players:
    stated = book.all(n.Players)
    if not stated and "players" in book.broken:
        pass
    elif not stated:
        hint = 'add an indented line such as "players 2 to 4" below it'
        report.error("the game does not say how many can play", book.header.span, hint)
    elif not 1 <= (r := stated[0]).fewest <= r.usual <= r.most <= limits.PLAYERS:
        hint = f"they go from low to high, between 1 and {limits.PLAYERS}"
        report.error("these numbers of players do not fit together", r.span, hint)
    elif players is not None and not r.fewest <= players <= r.most:
        takes = f"{r.fewest} to {r.most}" if r.fewest < r.most else r.most
        seats = f"{takes} {'players' if r.most > 1 else 'player'}"
        report.error(f"this game is for {seats}, not {players}", r.span)
    else:
        return r
    raise RulebookError(report.diagnostics())
