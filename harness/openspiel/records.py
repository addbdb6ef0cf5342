"""A game as OpenSpiel played it, and what it takes to say it in a rulebook's words."""

import random
from collections.abc import Callable

import pyspiel
from attrs import Factory, define, frozen

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")


@frozen
class Step:
    seat: int
    legal: list[int]
    action: int
    #: The actions since the last card was dealt.
    earlier: tuple[int, ...]
    #: What the game's `note` made of the position.
    note: object


@define
class Record:
    """One game as OpenSpiel played it."""

    players: int
    chance: list[int] = Factory(list)
    steps: list[Step] = Factory(list)
    end: pyspiel.State = None


def best_returns(record):
    returns = record.end.returns()
    return tuple(seat for seat, value in enumerate(returns, 1) if value == max(returns))


@frozen
class Classic:
    variants: tuple[str, ...]
    #: The result of each pick and shuffle, in the order in which the rulebook makes them.
    luck: Callable[[Record], list[list[str]]]
    move: Callable[[int, Step, Record], str]
    scores: Callable[[Record], list[float]] = lambda record: record.end.returns()
    winners: Callable[[Record], tuple[int, ...]] = best_returns
    #: How many decisions with one answer are left when OpenSpiel stops asking.
    unasked: int = 0
    #: Loads OpenSpiel's game, if it has another name or needs parameters.
    load: Callable[..., pyspiel.Game] | None = None
    #: Picks a move in OpenSpiel, in games where random ones would miss most of the rules.
    policy: Callable[[pyspiel.State, list[int], random.Random], int] | None = None
    #: Keeps what `move` needs to know of a position.
    note: Callable[[pyspiel.State], object] = lambda state: None
    #: Gives what is known of the hidden cards at a step, in the rulebook and in OpenSpiel.
    knowledge: Callable[[object, Step], tuple[object, object]] | None = None
    #: Rare turns of play, each with a pattern that finds it in the rulebook's log.
    landmarks: dict[str, str] = Factory(dict)
    #: Finds each pot that does not divide evenly, where OpenSpiel pays out parts of a chip.
    rounding: str | None = None


def card(number, lowest=0):
    """For a pack that is numbered rank by rank."""
    return RANKS[lowest + number // 4] + SUITS[number % 4][0]


def ace_low_card(number, suits="CDHS"):
    """For a pack that is numbered suit by suit, from the ace to the king."""
    return RANKS[number % 13 - 1] + suits[number // 13]


def by_seat(dealt, first, players):
    """Cards dealt one at a time from the seat `first`, in the order that deals whole hands."""
    return [name for seat in range(players) for name in dealt[(seat - first) % players :: players]]


def is_extreme(state):
    """True in a third of the games, by the first card dealt, for a policy to go to extremes."""
    return state.history()[0] % 3 == 0


def recorded(theirs, classic, seed):
    rng, state = random.Random(seed), theirs.new_initial_state()
    record, earlier = Record(theirs.num_players(), end=state), ()
    # Every fourth game is played at random even so, to reach what no sensible player does.
    policy = classic.policy if seed % 4 else None
    while not state.is_terminal():
        if state.is_chance_node():
            [outcome] = rng.choices(*zip(*state.chance_outcomes(), strict=True))
            record.chance.append(outcome)
            state.apply_action(outcome)
            earlier = ()
            continue
        together = state.is_simultaneous_node()
        actions = []
        for player in range(record.players) if together else [state.current_player()]:
            legal = state.legal_actions(player)
            actions.append(policy(state, legal, rng) if policy else rng.choice(legal))
            record.steps.append(Step(player + 1, legal, actions[-1], earlier, classic.note(state)))
        earlier += tuple(actions)
        if together:
            state.apply_actions(actions)
        else:
            state.apply_action(actions[0])
    return record
