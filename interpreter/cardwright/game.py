"""Loading a game: the one place where text goes down through checking and compiling."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardwright.check.checker import check
from cardwright.check.program import Program
from cardwright.compile.backend import Backend
from cardwright.diagnostics import Diagnostic
from cardwright.engine import flow
from cardwright.engine.chance import seed_from
from cardwright.engine.position import Position
from cardwright.engine.state import State
from cardwright.project.loader import DiskLoader, Loader, Sources, StoredLoader

Path = str | os.PathLike[str]


class Game:
    """A rulebook, checked and compiled for one number of players, its variants and its options."""

    def __init__(
        self,
        loader: Loader,
        players: int | None,
        options: Mapping[str, object],
        traced: bool = False,
    ) -> None:
        self._program = check(loader, players, options)
        self._backend = Backend(self._program, traced)
        self._sources, self._settings = loader.sources, dict(options)
        self._components = Position(self._program.layout, self._backend.code)

    @property
    def name(self) -> str:
        return self._program.components.book.header.name.text

    @property
    def players(self) -> int:
        return self._program.layout.seats

    @property
    def variants(self) -> tuple[str, ...]:
        return tuple(header.name.text for header in self._program.components.book.variants)

    @property
    def options(self) -> dict[str, Any]:
        """Every option, with the value that it has in this game."""
        layout, options = self._program.layout, self._program.components.options
        return {name: layout.as_data(value.type, value.value) for name, value in options.items()}

    @property
    def cards(self) -> dict[str, dict[str, Any]]:
        """What is printed on each card, by its name."""
        layout = self._program.layout
        return {
            face.name: {
                "type": face.kind,
                "copies": len(face.cards),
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
    def warnings(self) -> list[Diagnostic]:
        return self._program.report.diagnostics()

    def start(self, seed: int | None = None) -> State:
        """Runs the set-up, and stops at the first decision. With no seed, it picks one."""
        return begin(new_position(self, seed))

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
) -> Game:
    """Loads a bundled game by name, or a rulebook by path. Raises RulebookError if it is faulty."""
    if isinstance(variants, str | os.PathLike):
        variants = [variants]
    if players is not None and type(players) is not int:
        raise TypeError(f"players must be a whole number, not {players!r}")
    if options and not (isinstance(options, Mapping) and all(type(key) is str for key in options)):
        raise TypeError(f"options must map names to values, not {options!r}")
    loader = DiskLoader(os.fspath(game), [os.fspath(variant) for variant in variants or ()])
    return Game(loader, players, options or {})


# The rest serves the tools that are built on games. It is no part of the public API.


def from_sources(
    sources: Sources, players: int | None, options: Mapping[str, object], traced: bool = False
) -> Game:
    return Game(StoredLoader(sources), players, options, traced)


def traced(game: Game) -> Game:
    """The same game, compiled so that each line reports to a position's `watch`."""
    return from_sources(game._sources, game.players, game._settings, traced=True)


def sources_of(game: Game) -> tuple[Sources, dict[str, object]]:
    """Its rule texts, and the options that were set from outside them."""
    return game._sources, game._settings


def program_of(game: Game) -> Program:
    return game._program


def backend_of(game: Game) -> Backend:
    return game._backend


def new_position(game: Game, seed: int | None) -> Position:
    """The components before set-up, when `fate` and `watch` can still be given."""
    position = game._components.copy()
    if not position.code.entries:
        game._backend.link()
    position.seed, position.origin = seed_from(seed), game
    return position


def begin(position: Position, arrange: Callable[[Position], None] | None = None) -> State:
    flow.begin(position, arrange)
    return State(position)
