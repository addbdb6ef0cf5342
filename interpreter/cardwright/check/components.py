"""Seats, enums, options, zones and variables: the layout of the game, and its names."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from cardwright import ir, limits
from cardwright.check.constants import Constants
from cardwright.check.symbols import SymbolTable
from cardwright.diagnostics import Note, Report, RulebookError, Span, failure
from cardwright.engine import values as t
from cardwright.engine.layout import Goal, Layout, Per, ScoreSight, Variable, Zone
from cardwright.engine.values import Kind
from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n
from cardwright.text import listing, suggestion

BUILT_IN_NAMES = (
    *("yes", "no", "nothing", "empty", "players", "seats", "all_cards", "active", "turn_number"),
    *("me", "it", "this", "cause", "actor", "owner"),
)
BUILT_IN_FIELDS = ("name", "type", "zone", "owner", "host", "attached", "copies", "text", "note")
_GOALS: dict[str, dict[str, Any]] = {
    "highest score": {},
    "lowest score": {"lowest_wins": True},
    "by amount": {"amount": True},
    "secret scores": {"scores": ScoreSight.SECRET},
    "hidden scores": {"scores": ScoreSight.HIDDEN},
}
_SIGHTS = ("open", "secret", "hidden")
#: Stands for traits with a mistake in them. It is read in the way that raises no other error.
_MISSPELT = "?"


class Components:
    def __init__(
        self, book: Rulebook, players: int | None, report: Report, symbols: SymbolTable
    ) -> None:
        self.book, self._report = book, report
        self.player_range = _player_range(book, players, report)
        self.layout = Layout(players or self.player_range.usual, self._goal())
        self.constants = Constants(book, self.layout, report, symbols)
        self.options: dict[str, ir.Const] = {}
        #: The zones under each name: one, one for each seat, or a numbered row.
        self.zones: dict[str, tuple[n.Zone, list[int]]] = {}
        self.variables: dict[str, Variable] = {}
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
        for name in [name for name in settings if name not in self.options]:
            hint = f"it has {listing(self.options) or 'none'}"
            hint = "to say how many play, give --players" if name == "players" else hint
            self.constants.missing("no option", name, self.book.header.span, self.options, hint)

    def _setting(self, option: n.Option, kind: t.Type, given: object) -> Any:
        text = ", ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        cell = n.Cell(text.strip(), span=option.name.span)
        return self.constants.cell(cell, kind, f"the value given for {option.name.text}", False)

    def add_zones(self) -> None:
        layout = self.layout
        for zone in self.book.all(n.Zone):
            self.declare(zone.name)
            name = zone.name.text
            per = self._per(name, zone.per, (Per.PLAYER,))
            words = self._traits(zone.traits, (*_SIGHTS, "top", "pile"))
            sight = self._sight(zone, words, per)
            count = layout.seats if per == Per.PLAYER else None
            if zone.number:
                count = self.constants.value(zone.number, t.NUMBER).value
                if per == Per.PLAYER:
                    hint = "declare a zone per player for each number"
                    self._report.error(
                        "a zone is per player or numbered, not both", zone.span, hint
                    )
                    count = layout.seats
                elif count < 0:
                    self._report.error("a row cannot have fewer than 0 zones", zone.number.span)
            if len(layout.zones) - 1 + (1 if count is None else count) > limits.ZONES:
                raise failure(f"a game can have at most {limits.ZONES:,} zones", zone.span)
            numbers, owners = [], {}
            for index in [0] if count is None else range(1, count + 1):
                owner = index if per == Per.PLAYER else 0
                label = f"{name}[{index}]" if index else name
                numbers.append(len(layout.zones))
                owners[numbers[-1]] = owner
                pile = bool({"pile", "top", _MISSPELT} & {*words})
                shows_top = "top" in words
                layout.zones.append(
                    Zone(numbers[-1], name, label, owner, pile, shows_top, zone.doc)
                )
                layout.sees.append(self._mask(sight, owner))
            self.zones[name] = zone, numbers
            if zone.seen_by:
                self.watched.append((zone.seen_by, owners, {}))

    def add_variables(self) -> None:
        layout = self.layout
        for variable in self.book.all(n.Variable):
            self.declare(variable.name)
            name = variable.name.text
            per = self._per(name, variable.per, (Per.PLAYER, Per.CARD))
            if per == Per.CARD and (name in layout.fields or name in BUILT_IN_FIELDS):
                message = f'cards have a field called "{name}" already'
                self._report.error(message, variable.name.span, "pick another name")
            initial = self._initial(variable)
            slot = len(layout.slots)
            count = {Per.GAME: 0, Per.PLAYER: layout.seats, Per.CARD: len(layout.names) - 1}[per]
            if slot + count > limits.VARIABLE_SLOTS:
                message = f"a game's variables can hold at most {limits.VARIABLE_SLOTS:,} values"
                raise failure(message, variable.span)
            layout.slots += (
                [initial.type.blank, *[initial.value] * count] if count else [initial.value]
            )
            self.variables[name] = Variable(name, initial.type, per, slot, initial.value)
            layout.variables.append(self.variables[name])
            if variable.traits and variable.traits.text == "out of play":
                self._mark_out_of_play(variable, self.variables[name])
            else:
                self._hide(variable, self.variables[name])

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
        self.layout.slot_sees |= {variable.slot + o: self._mask(sight, o) for o in owners}
        if written.seen_by:
            self.watched.append((written.seen_by, {}, {variable.slot + o: o for o in owners}))

    def _per(self, name: str, per: n.Name | None, allowed: tuple[Per, ...]) -> Per:
        if per and per.text not in allowed:
            hint = listing([f'"per {word}"' for word in allowed], "or")
            self.book.broken.add(name)
            self._report.error(f'this cannot be "per {per.text}"', per.span, f"write {hint}")
            return Per.PLAYER
        return Per(per.text) if per else Per.GAME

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

    def _mask(self, sight: str, owner: int) -> int:
        return {"open": self.layout.everyone, "secret": 1 << owner & ~1}.get(sight, 0)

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
