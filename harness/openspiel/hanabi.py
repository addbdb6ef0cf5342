"""Signal Fires, which OpenSpiel has as Hanabi. What each card could be is compared too."""

import re

import pyspiel

from cardwright.engine.observation import ONLOOKER
from cardwright.engine.observer import table_of
from harness.openspiel.records import Classic

COLOURS = {"R": "Red", "Y": "Yellow", "G": "Green", "W": "White", "B": "Blue"}
#: A card in a hand: its colour and rank, what it has been told, and all that it could still be.
_HELD = re.compile(r"(\w)(\d) \|\| \w\w\|(\w+)")


def hand_size(players):
    return 5 if players < 4 else 4


def hands(state):
    """Each from its oldest card on."""
    return [_HELD.findall(hand) for hand in str(state).split("-----")]


def luck(record):
    """OpenSpiel deals a hand card by card, and `deal` lifts it off the deck in one piece."""
    names = [f"{[*COLOURS.values()][number // 5]} {number % 5 + 1}" for number in record.chance]
    size = hand_size(record.players)
    for start in range(0, size * record.players, size):
        names[start : start + size] = reversed(names[start : start + size])
    return [names]


def move(action, step, record):
    size, others = hand_size(record.players), record.players - 1
    if action < 2 * size:
        place = len(step.note[step.seat - 1]) - action % size
        return f"{'scrap' if action < size else 'light'} hand[{step.seat}] #{place}"
    way, value = divmod(action - 2 * size, 5)
    friend = (step.seat + way % others) % record.players + 1
    told = f"colour {[*COLOURS.values()][value]}" if way < others else f"height {value + 1}"
    return f"tell {told} to seat {friend}"


def winners(record):
    return tuple(range(1, record.players + 1)) if record.end.returns()[0] == 25 else ()


def policy(state, legal, rng):
    """It looks at its own cards, so that the deck runs out and some games are perfect."""
    text, size = str(state), hand_size(state.num_players())
    lit = dict(re.findall(r"(\w)(\d)", re.search(r"Fireworks: (.*)", text)[1]))
    gaps = [
        int(rank) - int(lit[colour]) for colour, rank, _ in hands(state)[state.current_player()]
    ]
    clues = [action for action in legal if action >= 2 * size]
    if 1 in gaps:
        return size + gaps.index(1)
    if 0 in legal and min(gaps) < 1:
        return gaps.index(min(gaps))
    return rng.choice(clues or [action for action in legal if action < size])


def knowledge(state, step):
    """For each card in a hand, the colours and ranks that its clues allow: here, and there."""

    def allowed(card):
        def fits(field, value):
            return all((x.value == value) == x.holds for x in card.clues if x.field == field)

        colours = [letter for at, letter in enumerate(COLOURS, 1) if fits("colour", at)]
        return "".join(colours + [str(rank) for rank in range(1, 6) if fits("height", rank)])

    zones = (each for each in table_of(state, ONLOOKER).zones if each.zone.name == "hand")
    ours = [[*map(allowed, reversed(each.cards))] for each in zones]
    return ours, [[could_be for _, _, could_be in hand] for hand in step.note]


CLASSICS = {
    "signal_fires": Classic(
        ("benchmark",),
        luck,
        move,
        winners=winners,
        load=lambda **parameters: pyspiel.load_game("hanabi", parameters),
        policy=policy,
        note=hands,
        knowledge=knowledge,
        landmarks={
            "three false alarms": r"(?s)(False alarm!.*){3}",
            "whole beacons": r"5: hand\[\d\] -> beacon",
            "perfect games": r"(?s)(5: hand\[\d\] -> beacon.*){5}",
        },
    )
}
