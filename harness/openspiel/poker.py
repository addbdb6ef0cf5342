"""The three pokers."""

import re

import pyspiel

from harness.openspiel.records import Classic, card

FACES = ("Jack", "Queen", "King")
FOLD, CALL = 0, 1


def faces_a_bet(step, bet):
    return step.earlier[-1:] == (bet,)


def kuhn_move(action, step, record):
    return (("fold", "call") if faces_a_bet(step, 1) else ("check", "bet"))[action]


def leduc_move(action, step, record):
    return ("fold", *(("call", "raise") if faces_a_bet(step, 2) else ("check", "bet")))[action]


def holdem_stacks(players):
    """The stacks of the variant `benchmark`."""
    return [20 + 15 * (seat * 4 % 9) for seat in range(1, players + 1)]


def holdem_game(players=4):
    """The last seat deals. With two players it also posts the small blind, and so speaks first."""
    blinds, first = ([2, 1], 2) if players == 2 else ([1, 2, *[0] * (players - 2)], 3)
    parameters = {
        "betting": "nolimit",
        "bettingAbstraction": "fullgame",
        "numPlayers": players,
        "numRounds": 4,
        "numSuits": 4,
        "numRanks": 13,
        "numHoleCards": 2,
        "numBoardCards": "0 3 1 1",
        "firstPlayer": f"{first} 1 1 1",
        "blind": " ".join(map(str, blinds)),
        "stack": " ".join(map(str, holdem_stacks(players))),
    }
    return pyspiel.load_game("universal_poker", parameters)


def holdem_policy(state, legal, rng):
    """Mostly calls and small raises, so that hands last to the river."""
    roll = rng.random()
    if roll < 0.6:
        return CALL
    return legal[-1] if roll < 0.66 else rng.choice(legal[:6])


def holdem_note(state):
    """What it took to stay in until this round, and whether the round has a bet. OpenSpiel's
    amounts count the whole hand, and the rulebook's only the round."""
    *rounds, current = str(state).partition("STATE:0:")[2].partition(":")[0].split("/")
    before = max([2 if rounds else 0, *map(int, re.findall(r"\d+", "/".join(rounds)))])
    return before, bool(not rounds or "r" in current)


def holdem_move(action, step, record):
    before, has_bet = step.note
    if action <= CALL:
        return ("fold", "call" if FOLD in step.legal else "check")[action]
    if action == holdem_stacks(record.players)[step.seat - 1]:
        return "all in"
    return f"{'raise to' if has_bet else 'bet'} {action - before}"


CLASSICS = {
    "kuhn_poker": Classic((), lambda record: [[FACES[c] for c in record.chance]], kuhn_move),
    "leduc_poker": Classic((), lambda record: [[FACES[c // 2] for c in record.chance]], leduc_move),
    "texas_holdem": Classic(
        ("benchmark",),
        lambda record: [[*map(card, record.chance)]],
        holdem_move,
        load=holdem_game,
        policy=holdem_policy,
        note=holdem_note,
        landmarks={
            "all-ins": "is all in",
            "side pots": "from a side pot",
            "odd chips": "odd chip",
            "bets on the river": r"(?s)The river.*: bet",
            "straights": "has a straight:",
            "flushes": "has a flush",
            "full houses": "has a full house",
            "fours of a kind": "has four of a kind",
        },
        rounding="odd chip",
    ),
}
