"""Telling the user, once for each game, which rule makes the bots slow."""

import logging
from weakref import WeakSet

from cardwright.engine.layout import Layout
from cardwright.engine.readings import layout_of
from cardwright.engine.state import State

#: A decision is slow if it takes this long, and each playout this long.
_SLOW_DECISION, _SLOW_PLAYOUT = 0.9, 0.01
_TOLD = WeakSet[Layout]()


def note_decision(state: State, seconds: float, playouts: int) -> None:
    if seconds < max(_SLOW_DECISION, _SLOW_PLAYOUT * playouts) or layout_of(state) in _TOLD:
        return
    from cardwright.bots.slowness import slow_rule

    _TOLD.add(layout_of(state))
    if sentence := slow_rule(state):
        logging.getLogger("cardwright").warning("%s", sentence)
