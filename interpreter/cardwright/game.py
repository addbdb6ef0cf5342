"""Loading a game: the one place where text goes down through checking and compiling."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from cardwright import ir, limits
from cardwright.check.analysis import analyse
from cardwright.check.components import Components
from cardwright.check.deck_rules import broken_deck_rules
from cardwright.check.scope import Checker
from cardwright.compile.backend import Backend
from cardwright.compile.builds import Build as Build
from cardwright.diagnostics import Diagnostic, RulebookError
from cardwright.engine.chance import seed_from
from cardwright.engine.code import Function
from cardwright.engine.state import State
from cardwright.project.deck_lists import GivenDeck, as_setting, deck_key
from cardwright.project.loader import DiskLoader, Loader, Sources, StoredLoader
from cardwright.syntax.nodes import Routine

Path = str | os.PathLike[str]


class Game:
    """A rulebook, checked and compiled for one number of players, its variants and its options."""

    def __init__(
        self,
        loader: Loader,
        players: int | None,
        options: Mapping[str, object],
        build: Build = Build.FAST,
    ) -> None:
        analysis = analyse(loader, players, options, build.optimises)
        if analysis.checker is None:
            raise RulebookError(analysis.diagnostics)
        self._checker, self._warnings = analysis.checker, analysis.diagnostics
        self._components = analysis.checker.components
        self._backend = Backend(analysis.checker.program, build)
        self._sources, self._settings = loader.sources, dict(options)
        broken = [*broken_deck_rules(analysis.checker, self._backend.refusal)][: limits.ERRORS]
        self._warnings += tuple(broken)
        if any(each.severity == "error" for each in broken):
            raise RulebookError(self._warnings)

    @property
    def name(self) -> str:
        return self._components.book.header.name.text

    @property
    def players(self) -> int:
        return self._components.layout.seats

    @property
    def variants(self) -> tuple[str, ...]:
        return tuple(header.name.text for header in self._components.book.variants)

    @property
    def options(self) -> dict[str, Any]:
        """Every option, with the value that it has in this game."""
        layout, options = self._components.layout, self._components.options
        return {name: layout.as_data(value.type, value.value) for name, value in options.items()}

    @property
    def cards(self) -> dict[str, dict[str, Any]]:
        """What is printed on each card, by its name."""
        layout = self._components.layout
        return {
            face.name: {
                "type": face.kind,
                "copies": face.copies,
                "text": face.text,
                "note": face.note,
            }
            | {
                name: layout.as_data(layout.fields[name], value)
                for name, value in face.values.items()
            }
            for face in layout.faces[1:]
            if face.cards
        }

    @property
    def deck_lists(self) -> dict[str, dict[str, int]]:
        """The rulebook's own deck lists by name, each with how many it has of each card."""
        decks = self._components.decks
        return {
            name: {card: entry.copies for card, entry in deck.cards.items()}
            for name, deck in (decks.declared.items() if decks else ())
        }

    @property
    def decks(self) -> dict[int, str]:
        """By seat, the name of the deck list or file that it brings."""
        decks = self._components.decks
        return {seat: deck.name for seat, deck in decks.brought.items()} if decks else {}

    @property
    def warnings(self) -> list[Diagnostic]:
        return [*self._warnings]

    def start(self, seed: int | None = None) -> State:
        """Runs the set-up, and stops at the first decision. With no seed, it picks one."""
        return self._backend.state(seed_from(seed), self, begun=True)

    def __repr__(self) -> str:
        return f"<Game {' + '.join((self.name, *self.variants))}, {self.players} players>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A game is pickled as its rule texts, so another process needs no shared disk.
        return from_sources, (self._sources, self.players, self._settings)


def load(
    game: Path,
    players: int | None = None,
    variants: Iterable[Path] | None = (),
    options: Mapping[str, object] | None = None,
    decks: Mapping[int, GivenDeck] | None = None,
) -> Game:
    """Loads a bundled game by name, or a rulebook by path. Raises RulebookError if it is faulty."""
    if isinstance(variants, str | os.PathLike):
        variants = [variants]
    if players is not None and type(players) is not int:
        raise TypeError(f"players must be a whole number, not {players!r}")
    if options and not (isinstance(options, Mapping) and all(type(key) is str for key in options)):
        raise TypeError(f"options must map names to values, not {options!r}")
    loader = DiskLoader(os.fspath(game), [os.fspath(variant) for variant in variants or ()])
    if decks and not (isinstance(decks, Mapping) and all(type(seat) is int for seat in decks)):
        raise TypeError(f"decks must map seats to deck lists, not {decks!r}")
    brought = {deck_key(seat): as_setting(deck) for seat, deck in (decks or {}).items()}
    return Game(loader, players, {**(options or {}), **brought})


# The rest serves the tools that are built on games. It is no part of the public API.


def from_sources(
    sources: Sources, players: int | None, options: Mapping[str, object], build: Build = Build.FAST
) -> Game:
    return Game(StoredLoader(sources), players, options, build)


def rebuilt(game: Game, build: Build) -> Game:
    return from_sources(game._sources, game.players, game._settings, build)


def sources_of(game: Game) -> tuple[Sources, dict[str, object]]:
    """Its rule texts, and the options that were set from outside them."""
    return game._sources, game._settings


def components_of(game: Game) -> Components:
    return game._components


def is_reached(game: Game, routine: Routine) -> bool:
    return id(routine) in game._checker.reached


def checker_for(game: Game) -> Checker:
    """A fresh one, for expressions about this game. It leaves the game as it is."""
    return game._checker.aside()


def compiled(game: Game, rule: ir.Rule) -> Function:
    return game._backend.compiled(rule)


def unstarted(game: Game, seed: int | None) -> State:
    """The components before the set-up, for an `Editor` to oversee and begin."""
    return game._backend.state(seed_from(seed), game, begun=False)
