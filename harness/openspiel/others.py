"""The games that are neither pokers nor trick-taking games, nor rummy."""

import re

from harness.openspiel.records import RANKS, SUITS, Classic, ace_low_card, by_seat, card

RANK_NAMES = [
    "Two",
    "Three",
    "Four",
    "Five",
    "Six",
    "Seven",
    "Eight",
    "Nine",
    "Ten",
    "Jack",
    "Queen",
    "King",
    "Ace",
]
CRIBBAGE_GO = 2756
CRIBBAGE_BONUS = 1000
HIT, STAND = 0, 1


def goofspiel_card(number, suit):
    return RANKS[number - 1] + suit


def goofspiel_scores(record):
    return [*map(int, re.search(r"Points: (\d+) (\d+)", str(record.end)).groups())]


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


def blackjack_policy(state, legal, rng):
    return HIT if state.get_best_player_total(0) < rng.randint(12, 19) else STAND


def cribbage_luck(record):
    """Each hand has twelve cards and a starter."""
    names = [*map(ace_low_card, record.chance)]
    return [names[start : start + 13] for start in range(0, len(names), 13)]


def cribbage_move(action, step, record):
    if action == CRIBBAGE_GO:
        return "go"
    if action < 52:
        return f"play {ace_low_card(action)}"
    return f"discard {', '.join(map(ace_low_card, divmod(action - 52, 52)))}"


def cribbage_scores(record):
    returns = record.end.returns()
    return [value + (-CRIBBAGE_BONUS if value > 0 else CRIBBAGE_BONUS) for value in returns]


def go_fish_luck(record):
    """OpenSpiel deals only ranks. Here the cards of each rank come in the order of the suits."""
    suits = [iter("CDHS") for _ in RANKS]
    return [[RANKS[rank] + next(suits[rank]) for rank in record.chance]]


CLASSICS = {
    "goofspiel": Classic(
        (),
        lambda record: [[goofspiel_card(prize, "D") for prize in record.chance]],
        lambda action, step, record: f"bid {goofspiel_card(action, 'CS'[step.seat - 1])}",
        goofspiel_scores,
        unasked=2,
    ),
    "crazy_eights": Classic(
        ("benchmark",),
        crazy_eights_luck,
        crazy_eights_move,
        lambda record: [-value for value in record.end.returns()],
    ),
    "blackjack": Classic(
        ("benchmark",),
        lambda record: [[*map(ace_low_card, record.chance)]],
        lambda action, step, record: ("hit", "stand")[action],
        winners=lambda record: (1,) if record.end.returns()[0] > 0 else (),
        policy=blackjack_policy,
        landmarks={
            "wins": "wins",
            "ties": "ties",
            "players bust": r"loses 1 with (2[2-9]|3\d)",
            "dealers bust": "dealer has 2[2-6]",
        },
    ),
    "cribbage": Classic(
        ("benchmark",),
        cribbage_luck,
        cribbage_move,
        cribbage_scores,
        landmarks={
            "thirty-ones": "thirty-one",
            "pegged runs": "for a run",
            "threes alike": "three alike",
            "flushes": "a flush",
            "heels": "his heels",
        },
    ),
    "go_fish": Classic(
        ("benchmark",),
        go_fish_luck,
        lambda action, step, record: f"ask seat {action // 13 + 1} for {RANK_NAMES[action % 13]}",
        lambda record: [int(books) for books in re.findall(r":(\d+)", str(record.end))],
        landmarks={"lucky draws": "goes again", "empty hands": "has no cards, and draws"},
    ),
}
