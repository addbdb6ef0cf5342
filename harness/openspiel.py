"""Plays a classic game in OpenSpiel, then here with the same deal and moves, and compares them.

OpenSpiel goes first and picks every move, so the rulebook has no say in what it is asked. For each
game, a `Classic` puts OpenSpiel's chance, actions and returns into the rulebook's words.
"""

import random
import re
from collections.abc import Callable

import pyspiel
from attrs import Factory, define, frozen

import cardwright
from cardwright.engine.editor import Editor
from cardwright.game import unstarted

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
FACES = ("Jack", "Queen", "King")


class Disagreement(AssertionError):
    pass


@frozen
class Step:
    seat: int
    legal: list[int]
    action: int
    #: The actions since the last card was dealt.
    earlier: tuple[int, ...]


@define
class Record:
    """One game as OpenSpiel played it."""

    players: int
    chance: list[int] = Factory(list)
    steps: list[Step] = Factory(list)
    end: pyspiel.State = None


@frozen
class Classic:
    variants: tuple[str, ...]
    #: The result of each pick and shuffle, in the order in which the rulebook makes them.
    luck: Callable[[Record], list[list[str]]]
    move: Callable[[int, Step, Record], str]
    scores: Callable[[Record], list[float]] = lambda record: record.end.returns()
    #: How many decisions with one answer are left when OpenSpiel stops asking.
    unasked: int = 0


def card(number, lowest=0):
    return RANKS[lowest + number // 4] + SUITS[number % 4][0]


def by_seat(dealt, first, players):
    """Cards dealt one at a time from the seat `first`, in the order that deals whole hands."""
    return [name for seat in range(players) for name in dealt[(seat - first) % players :: players]]


def faces_a_bet(step, bet):
    return step.earlier[-1:] == (bet,)


def kuhn_move(action, step, record):
    return (("fold", "call") if faces_a_bet(step, 1) else ("check", "bet"))[action]


def leduc_move(action, step, record):
    return ("fold", *(("call", "raise") if faces_a_bet(step, 2) else ("check", "bet")))[action]


def goofspiel_card(number, suit):
    return RANKS[number - 1] + suit


def goofspiel_scores(record):
    return [*map(int, re.search(r"Points: (\d+) (\d+)", str(record.end)).groups())]


def hearts_luck(record):
    direction, *dealt = record.chance
    # OpenSpiel counts none, left, across, right; the rulebook left, right, across, none.
    return [by_seat([*map(card, dealt)], 0, 4), ["3021"[direction]]]


def hearts_move(action, step, record):
    passing = record.chance[0] and len(step.earlier) < 12
    return f"{'pass' if passing else 'play'} {card(action)}"


def euchre_luck(record):
    dealer, *dealt = record.chance
    *hands, upcard = (card(number, lowest=7) for number in dealt)
    return [[f"seat {dealer + 1}"], [*by_seat(hands, dealer, 4), upcard]]


def euchre_move(action, step, record):
    if action < 24:
        discarding = 25 <= step.earlier[-1] <= 28
        return f"{'discard' if discarding else 'play'} {card(action, lowest=7)}"
    if 25 <= action <= 28:
        return f"call {SUITS[action - 25]}"
    return {24: "pass", 29: "yes", 30: "no"}[action]


def crazy_eights_luck(record):
    players, (dealer, *dealt) = record.players, record.chance
    first, size = (dealer - 52 + 1) % players, players * (7 if players == 2 else 5)
    names = [*map(card, dealt)]
    shuffles, rest = [by_seat(names[:size], first, players)], names[size:]
    # An eight that is turned up goes back into the deck, which is shuffled again.
    while rest[0].startswith("8"):
        shuffles[-1].append(rest.pop(0))
        shuffles.append([])
    shuffles[-1] += rest
    return [*shuffles, [f"seat {first + 1}"]]


def crazy_eights_move(action, step, record):
    if action < 52:
        return f"play {card(action)}"
    return ("draw", "pass", *(f"call {suit}" for suit in SUITS))[action - 52]


CLASSICS = {
    "kuhn_poker": Classic((), lambda record: [[FACES[c] for c in record.chance]], kuhn_move),
    "leduc_poker": Classic((), lambda record: [[FACES[c // 2] for c in record.chance]], leduc_move),
    "goofspiel": Classic(
        (),
        lambda record: [[goofspiel_card(prize, "D") for prize in record.chance]],
        lambda action, step, record: f"bid {goofspiel_card(action, 'CS'[step.seat - 1])}",
        goofspiel_scores,
        unasked=2,
    ),
    "hearts": Classic(
        ("single_hand",),
        hearts_luck,
        hearts_move,
        lambda record: [26 - value for value in record.end.returns()],
    ),
    "euchre": Classic(("single_hand",), euchre_luck, euchre_move),
    "crazy_eights": Classic(
        ("benchmark",),
        crazy_eights_luck,
        crazy_eights_move,
        lambda record: [-value for value in record.end.returns()],
    ),
}


def recorded(theirs, seed):
    rng, state = random.Random(seed), theirs.new_initial_state()
    record, earlier = Record(theirs.num_players(), end=state), ()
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
            actions.append(rng.choice(legal))
            record.steps.append(Step(player + 1, legal, actions[-1], earlier))
        earlier += tuple(actions)
        if together:
            state.apply_actions(actions)
        else:
            state.apply_action(actions[0])
    return record


def replay(game, classic, record, seed):
    def agree(what, ours, theirs):
        if ours != theirs:
            so_far = "; ".join(map(str, state.history())) or "the deal"
            raise Disagreement(
                f"game {seed}, {what}: {ours} here, {theirs} in OpenSpiel, after {so_far}"
            )

    luck = classic.luck(record)
    state = unstarted(game, seed)
    editor = Editor(state)
    editor.oversee(lambda outcome, options: luck.pop(0) if luck else None)
    editor.begin()
    for step in record.steps:
        agree("who decides", state.seat, step.seat)
        legal = sorted(classic.move(action, step, record) for action in step.legal)
        agree("legal moves", sorted(map(str, state.moves())), legal)
        state.play(classic.move(step.action, step, record))
    for _ in range(classic.unasked):
        agree("moves in the last round", len(state.moves()), 1)
        state.play(state.moves()[0])
    agree("who decides", state.seat, None)
    agree("scores", [*state.result.scores.values()], classic.scores(record))
    returns = record.end.returns()
    best = tuple(seat for seat, value in enumerate(returns, 1) if value == max(returns))
    agree("winners", state.result.winners, best)


def compare(name, games, variants=(), options=None, **parameters):
    """Returns how many decisions were compared. `parameters` are OpenSpiel's."""
    classic, theirs = CLASSICS[name], pyspiel.load_game(name, parameters)
    players = parameters.get("players")
    game = cardwright.load(name, players, [*classic.variants, *variants], options)
    decisions = 0
    for seed in range(games):
        record = recorded(theirs, seed)
        replay(game, classic, record, seed)
        decisions += len(record.steps)
    return decisions
