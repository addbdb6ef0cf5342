"""Running frames from one decision to the next, and ending the game."""

from typing import Any

from cardwright.kernel.runtime.arena import arena, release, with_last, zeros
from cardwright.kernel.runtime.cards import begin_move, show_tops
from cardwright.kernel.runtime.groups import unless_cancelled, use_up
from cardwright.kernel.runtime.labels import unseen_group
from cardwright.kernel.runtime.lists import mask_of
from cardwright.kernel.runtime.position import (
    ABANDONED,
    GAME_OVER,
    IS_LIST,
    OF_CARDS,
    Move,
    catch_signal,
    game,
    raise_signal,
    s,
)
from cardwright.kernel.runtime.selection import answer
from cardwright.kernel.runtime.trials import listing, taken_since
from cardwright.kernel.subset import ABSENT, Values, block, call, exported, inlined, single, untyped
from cardwright.limits import STEPS


@single
class Pause:
    #: A playout may end with this turn, so the next turn's moves are not listed until it goes on.
    last_turn: int


pause = Pause()


@inlined
def waits_to_ask(frame: Values) -> bool:
    """Starts a question. If it waits, play pauses with no moves."""
    s.frame = frame
    s.legal = []
    listing.found_count = 0
    listing.veiled = []
    return s.turn > pause.last_turn


@inlined
def put_question() -> None:
    s.legal = taken_since(0)


def end_game(winners: Any) -> None:
    if not s.signal:
        s.named_winners = winners
    raise_signal(GAME_OVER)


def keep_secret(seat: int, value: Any, flags: int) -> None:
    s.secrets = with_last(s.secrets, [seat, value, flags])


def of_secrets(index: int) -> Values:
    found = zeros(len(s.secrets))
    for secret in range(len(found)):
        found[secret] = s.secrets[secret][index]
    return found


@exported
def begin() -> None:
    s.fuel = STEPS
    run([game.setup_rule, [game.play_rule, [played_out, 0]]])


def ask_again() -> None:
    s.selection = 0
    s.fuel = STEPS
    run(s.frame)


def play(move: Move) -> None:
    """A signal that is still raised afterwards is a fault."""
    s.fuel = STEPS
    begin_move()
    if game.has_twins and not move.option.is_secret:
        _mark_picks(move)
    frame = s.frame
    following = answer(move)
    run(_recover(frame) if s.signal else following)


def _mark_picks(move: Move) -> None:
    for index in range(len(move.option.picks)):
        flags = move.option.picks[index]
        if flags & OF_CARDS:
            for card in move.values[index] if flags & IS_LIST else [move.values[index]]:
                if not unseen_group(move, index, card):
                    s.touched[card] = -s.clock


@inlined
def run(frame: Values) -> None:
    while frame:
        following = call(frame[0], frame)
        frame = _recover(frame) if s.signal else following


def _recover(frame: Values) -> Values:
    s.is_noting = False
    if s.signal == GAME_OVER:
        catch_signal()
        _finish_game(s.named_winners)
    if s.signal != ABANDONED:
        return []
    while frame and frame[0] != action_over:
        if frame[0] == unless_cancelled:
            use_up(frame[3])
        frame = frame[1]
    if frame:
        catch_signal()
        s.cancelled = False
    return frame


@block
def action_over(frame: Values) -> Any:
    return frame[1]


@block
def played_out(frame: Values) -> None:
    _finish_game(ABSENT)


def measure(rule: int, seat: int) -> int:
    mark = arena.top
    points: int = call(rule, seat)
    release(mark)
    return points


def _finish_game(named: Any) -> None:
    show_tops()
    scores = zeros(game.seats + 1)
    best = 0
    if game.score_rule:
        s.fuel = STEPS
        for seat in range(1, game.seats + 1):
            scores[seat] = measure(game.score_rule, seat)
            if seat == 1 or (scores[seat] < best if game.lowest_wins else scores[seat] > best):
                best = scores[seat]
    s.winners = 0 if named == ABSENT else mask_of(untyped(named))
    for seat in range(1, game.seats + 1):
        if game.score_rule and named == ABSENT and scores[seat] == best:
            s.winners |= 1 << seat
    if s.winners and game.wins_together:
        s.winners = game.everyone - 1
    for seat in range(1, 1 if game.score_rule else game.seats + 1):
        scores[seat] = s.winners >> seat & 1
    s.scores = scores
    s.is_over = True
    s.seat = 0
    s.legal = []
    s.selection = 0
    s.secrets = []
