"""The two rulebooks that are compared: where each comes from, and for how many players."""

import os
from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from cardwright.diagnostics import RulebookError, Source, Span, failure
from cardwright.game import Build, Game, components_of, from_sources, sources_of
from cardwright.project.bundled import RULEBOOKS, bundled_games, is_reserved
from cardwright.project.loader import DiskLoader
from cardwright.syntax import nodes as n
from cardwright.text import suggestion
from cardwright.tools.diff import revisions
from cardwright.tools.diff.edits import edits_between


@frozen
class NamedGame:
    """A game as the command line names it."""

    game: str
    variants: Sequence[str] = ()
    options: Mapping[str, object] = Factory(dict)
    #: A git revision. Without one, the files are read as they are now.
    revision: str = ""

    def load(self, players: int | None) -> Game:
        """Compiled so that each line reports when it runs."""
        if self.revision:
            sources = revisions.sources_at(self.revision, self.game, self.variants, players)
            return from_sources(sources, players, self.options, build=Build.TRACED)
        return Game(
            DiskLoader(self.game, [*self.variants]), players, self.options, build=Build.TRACED
        )


def versions(
    old: str, new: str | None, variants: Sequence[str], options: Mapping[str, object]
) -> tuple[NamedGame, NamedGame]:
    """With one game, the variants and options are the change. With two, both sides get them."""
    if new is None:
        return NamedGame(old), NamedGame(old, variants, options)
    if (not _is_a_game(old) or _gives_way(old)) and revisions.exists(old, new):
        return NamedGame(new, variants, options, old), NamedGame(new, variants, options)
    if not _is_a_game(old) and _is_a_game(new) and not os.path.exists(old):
        hint = suggestion(old, bundled_games()) or "give a .rules file, or a revision such as HEAD"
        raise failure("there is no such game or git revision", Span(Source(old, "")), hint)
    before = NamedGame(old, variants, options)
    is_a_variant = _gives_way(new) and _has_variant(old, new)
    if is_a_variant or (not _is_a_game(new) and new.isidentifier()):
        return before, NamedGame(old, [*variants, new], options)
    return before, NamedGame(new, variants, options)


def _gives_way(name: str) -> bool:
    """A bundled game's name gives way to a variant or a revision, unless it is reserved."""
    if name.lower() not in bundled_games() or is_reserved(name, RULEBOOKS):
        return False
    return not os.path.exists(name) and not os.path.exists(f"{name}.rules")


def _has_variant(game: str, variant: str) -> bool:
    loader = DiskLoader(game, [variant])
    try:
        loader.game()
        loader.variants(game)
    except RulebookError:
        return False
    return True


def _is_a_game(name: str) -> bool:
    if name.lower() in bundled_games():
        return True
    try:
        DiskLoader(name, []).game()
    except RulebookError:
        return os.path.isfile(name)
    return True


def player_range(game: Game) -> n.Players:
    return components_of(game).player_range


def games_to_compare(
    old: NamedGame, new: NamedGame, players: int | None
) -> list[tuple[Game, Game]]:
    """A pair for each number of players to try. If the two rulebooks have no number in common,
    there is one pair, and its games differ in theirs."""
    first = old.load(players), new.load(players)
    a, b = map(player_range, first)
    shared = range(max(a.fewest, b.fewest), min(a.most, b.most) + 1)
    if players or not shared:
        return [first]
    # Each number costs two loads, so those between are tried only where they could matter.
    edited = (line for edit in edits_between(*first) for line in (*edit.removed, *edit.added))
    counts = shared if any("players" in line.words for line in edited) else (shared[0], shared[-1])
    usual = [b.usual] if b.usual in shared else []
    return [
        (_for(first[0], count), _for(first[1], count)) for count in dict.fromkeys([*usual, *counts])
    ]


def _for(game: Game, players: int) -> Game:
    if game.players == players:
        return game
    sources, options = sources_of(game)
    return from_sources(sources, players, options, build=Build.TRACED)
