"""Gin rummy, where random play hardly ever knocks."""

import re

import pyspiel

from harness.openspiel.records import Classic, ace_low_card, is_extreme

TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
deadwood = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood


def gin_card(number):
    return ace_low_card(number, "SCDH")


def gin_move(action, step, record):
    if action >= FIRST_MELD:
        cards = re.findall(r"(.)([scdh])", record.end.action_to_string(0, action).split()[-1])
        return "meld " + ", ".join(rank.replace("T", "10") + suit.upper() for rank, suit in cards)
    if action == PASS:
        return "done" if step.note in ("KNOCK", "LAYOFF") else "pass"
    if action < TAKE:
        return f"{'lay off' if step.note == 'LAYOFF' else 'discard'} {gin_card(action)}"
    return {TAKE: "take", DRAW: "draw", KNOCK: "knock"}[action]


def gin_phase(state):
    return state.current_phase().name


def gin_policy(state, legal, rng):
    """Keeps its deadwood low. It is often slow to knock, which leads to gin and to undercuts."""
    phase, hand = gin_phase(state), state.hands()[state.current_player()]
    if phase in ("KNOCK", "LAYOFF"):
        return rng.choice([action for action in legal if action != PASS] or legal)
    if phase == "WALL":
        return legal[-1]
    if phase == "DISCARD":
        is_patient = is_extreme(state) or rng.random() < 0.6
        if KNOCK in legal and (deadwood(hand) == 0 or not is_patient):
            return KNOCK
        return min(hand, key=lambda card: deadwood([other for other in hand if other != card]))
    if TAKE in legal and deadwood([*hand, state.upcard()]) < deadwood(hand) - 3:
        return TAKE
    return legal[-1]


CLASSICS = {
    "gin_rummy": Classic(
        ("benchmark",),
        lambda record: [[*map(gin_card, record.chance)]],
        gin_move,
        policy=gin_policy,
        note=gin_phase,
        landmarks={
            "knocks": ": knock",
            "gin": "goes gin",
            "undercuts": "undercuts",
            "equal deadwood": "deadwood is equal",
            "lay-offs": ": lay off",
            "the wall": "wall",
            "stalling": "stalled",
        },
    ),
}
