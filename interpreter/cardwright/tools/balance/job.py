"""What a run is to play."""

from attrs import field, frozen

from cardwright.game import Game, components_of
from cardwright.tools.balance.terms import Terms, terms_of

MAX_TURNS = 5000
_SEEDS_A_RUN = 1_000_000


@frozen
class Pairing:
    """A game that is loaded with a deck list for each seat."""

    decks: tuple[str, ...]
    game: Game
    #: By seat, the names in its list.
    listed: tuple[frozenset[str], ...] = field(init=False)

    @listed.default
    def _listed(self) -> tuple[frozenset[str], ...]:
        decks = components_of(self.game).decks
        return tuple(frozenset(deck.cards) for deck in decks.brought.values()) if decks else ()


@frozen
class Version:
    """One of the games that a run compares."""

    name: str
    game: Game
    #: What to put after `cardwright simulate` to load it.
    arguments: tuple[str, ...] = ()
    #: Where decks meet decks, these take turns in the place of `game`.
    pairings: tuple[Pairing, ...] = ()
    terms: Terms = field(init=False)

    @terms.default
    def _terms(self) -> Terms:
        return terms_of(self.game)

    @property
    def games(self) -> list[Game]:
        return [pairing.game for pairing in self.pairings] or [self.game]

    def pairing(self, seed: int) -> Pairing:
        """Each lasts while the bots, or the seat under trial, go once round the table."""
        if not self.pairings:
            return Pairing((), self.game)
        return self.pairings[(seed - 1) // self.game.players % len(self.pairings)]


@frozen
class Job:
    """All that a worker needs. Every version is played on every seed; the first is the baseline."""

    versions: tuple[Version, ...]
    bots: tuple[str, ...]
    rotate: bool = False
    max_turns: int = MAX_TURNS
    #: The seeds on which the bots are also tried against random play.
    skill_seeds: range = range(0)
    #: The seeds whose games are followed closely: who leads, and who uses each card most.
    followed_seeds: range = range(0)
    #: The cards of which the effect is to be measured.
    causes: tuple[str, ...] = ()

    def seating(self, seed: int) -> tuple[str, ...]:
        shift = (seed - 1) % len(self.bots) if self.rotate else 0
        return self.bots[-shift:] + self.bots[:-shift]


def seeds(seed: int, games: int) -> range:
    """The games' own seeds. Runs with neighbouring seeds must not share nearly all their games."""
    first = seed * _SEEDS_A_RUN + 1
    return range(first, first + games)
