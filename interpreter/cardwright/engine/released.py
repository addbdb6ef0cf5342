"""The faults that a save of version 1 may have met, kept so that its steps replay as they went.

`Position.as_released` is set for those steps alone. While it is:

- chance that a refused or cancelled `together` drew is drawn again (`groups`);
- `stop` leaves only its `together`, and `abandon` there only its reaction (`check.statements`);
- `sorted` draws what is random in its list once more, for the keys (`check.functions`);
- a trial reads what is hidden as zeros, and goes on (`blank_out`, below);
- selections are searched without their totals (`selection`);
- twins are alike whatever points at them, and their labels may name a hidden card (`twins`);
- a card's list that equals its first value may count as changed, in the digest (`sight`);
- seats keep track of cards that move in the order of their faces, and lose track of a
  whole zone's only where it holds a listener (`cards`).
"""

from cardwright.engine.position import Position


def blank_out(veiled: Position, seat: int) -> None:
    """Puts zeros and first values in place of all that the seat does not know."""
    bit, layout = 1 << seat, veiled.layout
    for cards in veiled.zones:
        for place, card in enumerate(cards):
            if not veiled.known[card] & bit:
                cards[place] = veiled.at[card] = 0
    for slot, sees in layout.slot_sees.items():
        if not sees & bit:
            veiled.slots[slot] = layout.slots[slot]
    veiled.live_listeners = tuple(card for card in veiled.live_listeners if veiled.at[card])
