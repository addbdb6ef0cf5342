"""The one way to change a state other than by a move: for scenarios, practice, saves and `diff`.

No trigger fires and no ban applies. Each method leaves the position whole: where cards lie, who
knows them, which listeners are live, and the log. Cards and zones go by the numbers in the
referee's observation.
"""

from collections.abc import Callable, Mapping, Sequence

from cardwright.diagnostics import RulebookError
from cardwright.engine import cards, clues, flow, handover, ledgers, log, making
from cardwright.engine.code import Mark
from cardwright.engine.moves import Move
from cardwright.engine.position import ChanceOverride as ChanceOverride
from cardwright.engine.position import Position, find_live_listeners
from cardwright.engine.state import State

Watch = Callable[[Mark], None]

#: The zone of a card that lies in none.
ASIDE = 0


class Editor:
    def __init__(self, state: State) -> None:
        self._state, self._s = state, state._position

    def oversee(self, chance: ChanceOverride | None = None, watch: Watch | None = None) -> None:
        """From now on `chance` may overrule each draw, and `watch` hears of each line that runs.
        A copy of the state keeps the first, and not the second."""
        self._s.chance_override, self._s.watch = chance, watch

    def set_origin(self, origin: object) -> None:
        self._s.origin = origin

    def play_as_released(self) -> None:
        """Brings back the faults that a save of version 1 may have met, to replay its steps."""
        self._s.as_released = True

    def play_corrected(self) -> None:
        """Ends that. A selection that is half made goes on with the cards that it was offered."""
        was_released, self._s.as_released = self._s.as_released, False
        if was_released and self._s.picking is None:
            self.ask_again()

    def begin(self, arrange: Callable[[State], None] | None = None) -> None:
        """Runs the set-up, then `arrange`, then the play. If the set-up asks questions, it may
        end in a copy of this state, and then `arrange` is given that copy."""

        def after_setup(s: Position) -> None:
            assert arrange
            arrange(self._state if s is self._s else State(s))

        self._run(flow.begin, after_setup if arrange else None)

    def ask_again(self) -> None:
        """Puts the pending decision afresh, once the editing is done."""
        self._run(flow.ask_again)

    def offer_only(self, move: Move) -> None:
        self._s.legal = (move,)

    def announce(self, text: str) -> None:
        cards.say(self._s, None, (text,))

    def set_variable(self, slot: int, value: object) -> None:
        self._s.slots[slot] = value

    def move(self, card: int, zone: int) -> None:
        """As a rule would move it, for all to see that it went. A spare copy is made there."""
        if self._s.at[card]:
            cards.place(self._s, card, zone)
        else:
            making.make(self._s, card, zone, self._s.seat)

    def attach(self, card: int, host: int) -> None:
        """Raises RuleFault if that cannot be."""
        cards.attach(self._s, card, host)

    def set_aside(self, lifted: Sequence[int]) -> None:
        """Takes the cards off the table. Every seat forgets them."""
        s = self._s
        self._take_out(set(lifted))
        clues.end_clues(s, lifted)
        for card in lifted:
            s.at[card], s.known[card] = ASIDE, 0
        ledgers.end_stays(s, lifted)
        s.live_listeners = find_live_listeners(s)
        s.log = ((s.log, log.MOVED, ASIDE, *lifted), log.BLURRED, ASIDE, s.layout.everyone)

    def lay(self, card: int, zone: int, depth: int | None, as_new: bool) -> None:
        """Brings back a card that is set aside. In a pile it goes so far from the top, or with no
        depth to the bottom. `as_new` gives its variables their first values."""
        s, held = self._s, self._s.zones[zone]
        pile = s.layout.zones[zone].pile
        for variable in s.layout.card_variables if as_new else ():
            s.slots[variable.slot + card] = variable.initial
        owners, owner = s.layout.abilities.first_owners, s.layout.zones[zone].owner
        if as_new and owners is not None and owner:
            s.slots[owners + card] = owner
        # The engine moves only cards that lie somewhere, so the card moves within its new zone.
        s.at[card], s.known[card] = zone, s.layout.sees[zone]
        held.insert(0, card)
        cards.place(s, card, zone, under=pile)
        if pile and depth is not None:
            held.insert(max(len(held) - 1 - depth, 0), held.pop(0))

    def declare_out(self) -> None:
        """Everybody learns which cards stay aside, so that no bot deals them into a sample."""
        s = self._s
        for card, zone in enumerate(s.at):
            if card and zone == ASIDE:
                s.known[card] = s.layout.everyone
                s.log = (s.log, log.SHOWN, s.layout.everyone, card)

    def rearrange(
        self, zones: Mapping[int, Sequence[int]], hosts: Mapping[int, int], known: Mapping[int, int]
    ) -> None:
        """Puts cards in those zones, oldest first, and others on those hosts. `known` says who
        knows each of them. The log does not tell of it, so no seat's view is right afterwards."""
        s = self._s
        self._take_out(set(known))
        for zone, held in zones.items():
            s.zones[zone] += held
            for card in held:
                s.at[card] = zone
        s.hosts = s.hosts | dict(hosts)
        for card, host in s.hosts.items():
            s.at[card] = s.at[host]
        for card, seats in known.items():
            s.known[card] = seats | s.layout.sees[s.at[card]]
        s.live_listeners = find_live_listeners(s)

    def take_effects_from(self, other: State, cards: Mapping[int, int]) -> bool:
        """After `rearrange`: the lasting effects of a game under other rules, with this game's
        card for each of that one's. False if these rules have no place for them."""
        return handover.hand_over(other._position, self._s, cards)

    def _take_out(self, gone: set[int]) -> None:
        s = self._s
        for zone in {s.at[card] for card in gone}:
            s.zones[zone][:] = [card for card in s.zones[zone] if card not in gone]
        s.hosts = {card: host for card, host in s.hosts.items() if card not in gone}

    def _run(self, rules: Callable[..., None], *values: object) -> None:
        try:
            rules(self._s, *values)
        except RulebookError as fault:
            self._state._fault, self._s.legal = fault, ()
            raise
        self._state.result = self._s.result
