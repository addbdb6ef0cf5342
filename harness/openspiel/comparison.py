"""Replays OpenSpiel's games in the rulebooks, and stops at the first difference."""

import re
from collections import Counter

import pyspiel

import cardwright
from cardwright.engine.editor import Editor
from cardwright.game import unstarted
from harness.openspiel import gin_rummy, hanabi, others, poker, tricks
from harness.openspiel.records import recorded

CLASSICS = poker.CLASSICS | tricks.CLASSICS | others.CLASSICS | gin_rummy.CLASSICS
CLASSICS |= hanabi.CLASSICS


class Disagreement(AssertionError):
    pass


def in_order(moves):
    """Neither the order of the moves matters, nor that of the cards that one move picks."""
    parts = (str(move).partition(" ") for move in moves)
    return sorted(
        f"{word} {', '.join(sorted(picks.split(', ')))}".strip() for word, _, picks in parts
    )


def replay(game, classic, record, seed):
    """Returns the landmarks that the game reached."""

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
        legal = in_order(classic.move(action, step, record) for action in step.legal)
        agree("legal moves", in_order(state.moves()), legal)
        if classic.knowledge:
            agree("what the cards could be", *classic.knowledge(state, step))
        state.play(classic.move(step.action, step, record))
    for _ in range(classic.unasked):
        agree("moves in the last round", len(state.moves()), 1)
        state.play(state.moves()[0])
    agree("who decides", state.seat, None)
    lines = state.view(None)["log"] if classic.landmarks else []
    log = "\n".join(line["text"] for line in lines)
    ours, theirs = [*state.result.scores.values()], classic.scores(record)
    uneven_pots = len(re.findall(classic.rounding, log)) if classic.rounding else 0
    if uneven_pots:
        # Each such pot leaves a seat less than one chip away from its exact share.
        near = [a if abs(a - b) < uneven_pots else b for a, b in zip(ours, theirs, strict=True)]
        agree("scores", (ours, sum(ours)), (near, round(sum(theirs))))
    else:
        agree("scores", ours, theirs)
        agree("winners", state.result.winners, classic.winners(record))
    return [name for name, pattern in classic.landmarks.items() if re.search(pattern, log)]


def pair(name, variants=(), options=None, **parameters):
    """The rulebook and OpenSpiel's game, with the same rules. `parameters` are OpenSpiel's."""
    classic = CLASSICS[name]
    theirs = classic.load(**parameters) if classic.load else pyspiel.load_game(name, parameters)
    ours = cardwright.load(name, theirs.num_players(), [*classic.variants, *variants], options)
    return ours, theirs


def compare(name, games, variants=(), options=None, **parameters):
    """Returns how many decisions were compared, and how many games reached each landmark."""
    classic, (ours, theirs) = CLASSICS[name], pair(name, variants, options, **parameters)
    decisions, reached = 0, Counter(dict.fromkeys(classic.landmarks, 0))
    for seed in range(games):
        record = recorded(theirs, classic, seed)
        reached.update(replay(ours, classic, record, seed))
        decisions += len(record.steps)
    return decisions, reached
