"""Trying a change against the bans on positions.

A rule that the runtime calls takes a list, whose items from the third on are its values. So a frame
will do, or any list that is laid out like one.
"""

from cardwright.kernel.runtime.arena import arena, release, with_last, without_place
from cardwright.kernel.runtime.cards import is_hosted, move
from cardwright.kernel.runtime.lists import index_in
from cardwright.kernel.runtime.position import (
    NO_SLOT,
    REFUSED,
    UNFORESEEABLE,
    catch_signal,
    game,
    raise_signal,
    restore,
    s,
    snapshot,
)
from cardwright.kernel.subset import Values, block, call, inlined


@inlined
def was_allowed(result: int) -> bool:
    """It follows a call of a rule of bans."""
    if s.signal != REFUSED:
        return True
    catch_signal()
    return False


def is_banned() -> bool:
    rule = game.positions_in_trials if s.is_trial else game.positions_rule
    if s.signal or not rule:
        return False
    mark = arena.top
    call(rule)
    release(mark)
    signal = s.signal
    if signal == REFUSED or signal == UNFORESEEABLE:  # noqa: PLR1714, RUF100, SIM109
        catch_signal()
    return signal == REFUSED


def judge(before: Values) -> None:
    """Refuses a change that brought on a ban. `before` is a snapshot, with its own steps."""
    if is_banned():
        after = snapshot()
        fuel = s.fuel
        restore(before)
        was_banned = is_banned()
        restore(after)
        if not s.signal:
            s.fuel = fuel
        if not was_banned:
            raise_signal(REFUSED)


def probe(change: Values) -> None:
    if s.is_noting or s.signal:
        return
    mark = arena.top
    fuel = s.fuel
    before = snapshot()
    call(change[0], change)
    is_refused = is_banned()
    restore(before)
    release(mark)
    if s.signal:
        s.fuel_left = fuel
        return
    left = s.fuel - (len(s.at) >> 2)
    s.fuel = fuel
    if is_refused and not is_banned():
        raise_signal(REFUSED)
    elif not s.signal:
        s.fuel = left


@block
def _moving(change: Values) -> None:
    move(change[2], change[3])


def probe_move(card: int, target: int) -> None:
    changes = game.live_in[card] or game.card_variables or game.ages_slot != NO_SLOT
    if s.is_noting or changes or (s.hosts and is_hosted(card)):
        probe([_moving, 0, card, target])
        return
    source = s.at[card]
    if s.signal or not source:
        return
    mark = arena.top
    left = s.zones[source]
    joining = s.zones[target]
    s.zones[source] = without_place(left, index_in(card, left))
    s.zones[target] = with_last(s.zones[target], card)
    s.at[card] = target
    is_refused = is_banned()
    s.zones[target] = joining
    s.zones[source] = left
    s.at[card] = source
    release(mark)
    if is_refused and not is_banned():
        raise_signal(REFUSED)
