"""The trick-taking games."""

from harness.openspiel.records import RANKS, SUITS, Classic, by_seat, card, is_extreme

FIRST_BID = 52
SKAT_PASS = 32
SKAT_GAMES = ("Diamonds", "Hearts", "Spades", "Clubs", "Grand", "Null")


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


def oh_hell_card(number):
    return RANKS[number // 4] + "CDSH"[number % 4]


def oh_hell_luck(record):
    size, dealer, *dealt = record.chance
    *hands, upcard = map(oh_hell_card, dealt)
    return [[str(size)], [f"seat {dealer + 1}"], [*by_seat(hands, 0, record.players), upcard]]


def spades_card(number):
    return RANKS[number % 13] + "CDHS"[number // 13]


def bid_or_play(named):
    def move(action, step, record):
        return f"play {named(action)}" if action < FIRST_BID else f"bid {action - FIRST_BID}"

    return move


def modest_bids(state, legal, rng):
    """Low bids, which are often made. Random ones nearly always fail."""
    if legal[0] < FIRST_BID:
        return rng.choice(legal)
    return rng.choice(legal[: 2 if is_extreme(state) else 5])


def skat_card(number):
    return ("7", "8", "9", "Q", "K", "10", "A", "J")[number % 8] + "DHSC"[number // 8]


def skat_luck(record):
    """OpenSpiel deals three cards each, two to the skat, then four each and three each."""
    names = [*map(skat_card, record.chance)]
    packets = ((0, 3), (11, 4), (23, 3))
    hands = [names[start + seat * size :][:size] for seat in range(3) for start, size in packets]
    return [[name for packet in hands for name in packet]]


def skat_policy(state, legal, rng):
    return SKAT_PASS if SKAT_PASS in legal and rng.random() < 0.4 else rng.choice(legal)


def skat_move(action, step, record):
    if action >= SKAT_PASS:
        return ("pass", *(f"declare {game}" for game in SKAT_GAMES))[action - SKAT_PASS]
    discarding = max(step.earlier[-2:]) > SKAT_PASS
    return f"{'discard' if discarding else 'play'} {skat_card(action)}"


CLASSICS = {
    "hearts": Classic(
        ("single_hand",),
        hearts_luck,
        hearts_move,
        lambda record: [26 - value for value in record.end.returns()],
    ),
    "euchre": Classic(("single_hand",), euchre_luck, euchre_move),
    "oh_hell": Classic(
        ("benchmark",),
        oh_hell_luck,
        bid_or_play(oh_hell_card),
        policy=modest_bids,
        landmarks={"exact bids": r"bid (\d+), took \1,"},
    ),
    "spades": Classic(
        ("benchmark",),
        lambda record: [by_seat([*map(spades_card, record.chance)], 0, 4)],
        bid_or_play(spades_card),
        policy=modest_bids,
        landmarks={
            "nils made": "makes nil",
            "nils failed": "fails at nil",
            "contracts made": "makes its bid",
            "ten bags": "ten bags",
        },
    ),
    "skat": Classic(
        ("benchmark",),
        skat_luck,
        skat_move,
        lambda record: [round(240 * value) for value in record.end.returns()],
        policy=skat_policy,
        landmarks={
            "grands": "declare Grand",
            "nulls": "declare Null",
            "nulls made": "(?s)declare Null.*counts as 90",
            "deals thrown in": "Seat 3: pass",
        },
    ),
}
