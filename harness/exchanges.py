"""Plays one game twice, with cards that a seat never sees exchanged, and insists that the seat
could not tell the two apart."""

from random import Random
from unittest.mock import patch

import cardwright
from cardwright.engine import chance, log
from cardwright.engine.display import display
from cardwright.engine.editor import Editor
from cardwright.engine.memory import Memory
from cardwright.engine.moves import picks_in
from cardwright.engine.observer import table_of
from cardwright.engine.signals import IllegalMove
from cardwright.engine.values import CARD
from cardwright.game import unstarted
from harness.builds import any_move


class Leak(AssertionError):
    pass


def compare(game, seed, most=40):
    """One random game, for each seat. Gives the number of decisions that were compared."""
    rng, drawn = Random(seed), {}

    def record(s, rule, occurrence, what, kind, values):
        drawn[rule, occurrence] = values
        return values

    with patch.object(chance, "_forced", record):
        states, moves = _random_game(game, seed, rng, most)
    compared = 0
    for seat in range(1, game.players + 1):
        # A shorter game has more cards that were never seen.
        length = rng.randint(0, len(moves))
        for count in {length, len(moves)} if states else ():
            other = _exchange(states[count]._position, seat, rng)
            with patch.object(chance, "_forced", _replayer(drawn, other)):
                compared += _replay(game, seed, states[: count + 1], moves, seat, other)
    return compared


def _started(game, seed):
    state = unstarted(game, seed)
    Editor(state).oversee(lambda *_: None)
    Editor(state).begin()
    return state


def _random_game(game, seed, rng, most):
    states, moves = [], []
    try:
        states.append(_started(game, seed))
        while len(moves) < most and not states[-1].result:
            state, text = states[-1].copy(), any_move(states[-1], rng)
            move = next(move for move in state.moves() if str(move) == text)
            state.play(move)
            states.append(state)
            moves.append(move)
    except cardwright.RulebookError:
        pass
    return states, moves


def _exchange(s, seat, rng):
    """For each card, the one that takes its place. The two are first shuffled together."""
    memory, packs = Memory(s.layout, seat), {}
    seen = {card for card, is_seen in enumerate(memory.seen) if is_seen}
    for entry in log.entries(s.log):
        memory.apply(entry)
        seen |= {card for card, is_seen in enumerate(memory.seen) if is_seen}
        if entry[0] == log.CLUED and entry[1] >> seat & 1:
            seen |= {card for _, card, _ in entry[3]}
        if entry[0] == log.SHUFFLED and entry[1] not in packs:
            packs[entry[1]] = memory.inside[entry[1]].difference(*packs.values())
    other = list(range(len(s.at)))
    for pack in packs.values():
        unseen = sorted(pack - seen)
        for card, stand_in in zip(unseen, rng.sample(unseen, len(unseen)), strict=True):
            other[card] = stand_in
    return other


def _replayer(drawn, other):
    def forced(s, rule, occurrence, what, kind, values):
        earlier = drawn.get((rule, occurrence), values)
        wanted = [other[card] for card in earlier] if kind == CARD else earlier
        return wanted if set(wanted) == set(values) else values

    return forced


def _replay(game, seed, states, moves, seat, other):
    try:
        twin = _started(game, seed)
        for count, state in enumerate(states):
            if not _still_correspond(state._position, twin._position, other):
                return count
            _insist(state, twin, seat, moves[:count])
            move = count < len(states) - 1 and _counterpart(moves[count], twin, other)
            if not move:
                return count + 1
            twin.play(move)
    except cardwright.RulebookError:
        return 0
    raise AssertionError("the last state has no move")


def _still_correspond(one, two, other):
    """Hidden cards may decide what is drawn or turned up next. Then these are two games."""
    shown = [[e[2] for e in log.entries(s.log) if e[0] == log.SHOWN] for s in (one, two)]
    is_placed = all(two.at[other[card]] == zone for card, zone in enumerate(one.at))
    return is_placed and sorted(other[card] for card in shown[0]) == sorted(shown[1])


def _counterpart(move, state, other):
    """The move that picks the exchanged cards. None if the rules allow no such move."""
    wanted, same = _parts(move, other), range(len(other))
    found = [each for each in state.moves() if _parts(each, same) == wanted]
    return next((each for each in found if str(each) == str(move)), found[0] if found else None)


def _parts(move, renamed):
    picks = [
        (list if pick.is_ordered else sorted)(
            renamed[card] if card not in labels or labels[card].named else 0 for card in items
        )
        if pick.type.item == CARD
        else [*items]
        for pick, items, labels in picks_in(move)
    ]
    return move.action, move._option.verb, move._option.ending, picks


def _insist(state, twin, seat, made):
    told = [each.view(seat) for each in (state, twin)]
    for view, each in zip(told, (state, twin), strict=True):
        view["display"] = display(each._position, table_of(each, seat))
    if state.seat == seat == twin.seat:
        names = [face.name for face in state._position.layout.faces[1:]]
        rng = Random(len(made))
        slips = [f"{rng.choice(state.moves())._option.verb} {rng.choice(names)}" for _ in range(2)]
        for view, each in zip(told, (state, twin), strict=True):
            view["refusals"] = [_refusal(each, slip) for slip in slips]
    if told[0] != told[1]:
        key = next(key for key in told[0] if told[0][key] != told[1].get(key))
        one, two = (view.get(key) for view in told)
        if key == "log":
            one, two = ([line["text"] for line in lines[-12:]] for lines in (one, two))
        raise Leak(f"seat {seat}'s {key} after {[*map(str, made)]}:\n{one}\n{two}")


def _refusal(state, text):
    try:
        state.copy().play(text)
    except IllegalMove as reason:
        return str(reason)
    except cardwright.RulebookError:
        pass
    return None
