"""Plays one game on the engine and in the kernel, and insists that they agree after every move."""

from random import Random

import cardwright
from cardwright import limits
from cardwright.engine import chance
from cardwright.engine.hashing import text_code
from cardwright.game import unstarted
from cardwright.kernel.access import kernel_for
from cardwright.kernel.handover import Handover, touched_in
from cardwright.kernel.machine import Machine, symbols
from cardwright.kernel.subset import LIST


class Disagreement(AssertionError):
    pass


def lack(game):
    """Why the game has no kernel, or ""."""
    found = kernel_for(unstarted(game, 0))
    return found if isinstance(found, str) else ""


def compare(game, seed, most=300, take_over_every=7):
    """The kernel plays on by itself from the set-up, but that every so many moves it takes over the
    engine's position. Gives the number of decisions that were compared."""
    state, rng = unstarted(game, seed), Random(seed)
    twin = Twin(state)
    is_going = twin.take_over(state._position)
    made = []
    try:
        state = game.start(seed)
        while True:
            s = state._position
            _same(made, "the fault", False, not is_going)
            twin.check(s, made)
            if s.result or len(made) == most:
                return len(made)
            if len(made) % take_over_every == take_over_every - 1 and twin.can_take_over(s):
                _same(made, "taking over", True, twin.take_over(s))
                twin.check(s, made, with_steps=False)
            action = rng.choice(sorted({move.action for move in s.legal}))
            index = rng.choice([i for i, move in enumerate(s.legal) if move.action == action])
            made.append(str(s.legal[index]))
            is_going = twin.play(index)
            state.play(s.legal[index])
    except cardwright.RulebookError:
        _same(made, "the fault", True, not is_going)
        return len(made)


def _same(made, what, engine, kernel):
    if engine != kernel:
        raise Disagreement(f"{what} after {made}:\nengine {engine}\nkernel {kernel}")


class Twin:
    def __init__(self, state):
        s = state._position
        self.machine = machine = Machine(kernel_for(state).game)
        self._seed = s.seed
        self._texts = {text_code(text): text for text in machine.game.constants.texts}
        machine["is_exact"] = 1
        machine.supplied |= {"engine_shuffle": self._shuffle, "engine_pick": self._pick}

    def _shuffle(self, rule, occurrence, cards):
        items = self.machine.items(cards)
        key = f"{self._seed}:{occurrence}:{self._texts[rule]}"
        for place, card in enumerate(chance.shuffled(sorted(items), key)):
            items[place] = card
        return 0

    def _pick(self, rule, occurrence, options):
        options = [self._as_text(each) for each in self.read(options)]
        low, high = chance.numbers(f"{self._seed}:{occurrence}:{self._texts[rule]}", 2)
        return options.index(sorted(options)[(high << 32 | low) % len(options)])

    def _as_text(self, value):
        return value if isinstance(value, list) else self._texts.get(value, value)

    def can_take_over(self, s):
        """The engine keeps no note of which move led from one selection to a second."""
        return not s.picking or len(s.picking.moves) - len(s.picking.picked) < 2

    def take_over(self, s):
        handover = Handover(self.machine)
        position = handover.position(s, touched_in(s, s.layout.everyone))
        picks = handover.moves(s, s.picking.moves if s.picking else ())
        self.machine.write(handover.image)
        return bool(self.machine.call("stand_at", position, picks))

    def play(self, index):
        self.machine["skipped_totals"] = 0
        return bool(self.machine.call("play_move", index))

    def read(self, word):
        """Nested lists, in which the empty one is 0."""
        return [*map(self.read, self.machine.items(word))] if word >> 56 == LIST >> 56 else word

    def _field(self, word, name):
        return self.machine.items(word)[symbols().places[name]]

    def _moves(self):
        for move in self.machine.items(self.machine["legal"]):
            option = self._field(move, "option")
            picks = len(self.machine.items(self._field(option, "picks")))
            values = self.machine.items(self._field(move, "values"))[:picks]
            yield option, [*map(self.read, values)]

    def check(self, s, made, with_steps=True):
        machine, options = self.machine, self.machine.game.options
        moves = []
        for move in s.legal:
            option = move._option
            option = option if option in options else option.resume.args[0]._option
            moves.append((options[option], [*map(_as_read, move._values[: len(option.picks)])]))
        facts = {
            "seat": s.seat, "active": s.active, "turn": s.turn, "zones": s.zones, "at": [*s.at],
            "known": [*s.known], "guests": [*s.hosts], "hosts": [*s.hosts.values()],
            "live_listeners": s.live_listeners, "is_over": bool(s.result),
        }  # fmt: skip
        if s.result:
            facts["scores"] = [0, *s.result.scores.values()]
            facts["winners"] = sum(1 << seat for seat in s.result.winners)
        for name, fact in facts.items():
            _same(made, name, _as_read(fact), self.read(machine[name]))
        slots = self.read(machine["slots"]) or []
        for slot, (value, found) in enumerate(zip(s.slots, slots, strict=True)):
            _same(made, f"slot {slot}", _as_read(value), found)
        _same(made, "the moves", moves, [*self._moves()])
        if with_steps and not machine["skipped_totals"]:
            _same(made, "the steps", limits.STEPS - s.fuel, limits.STEPS - machine["fuel"])


def _as_read(value):
    if isinstance(value, str):
        return text_code(value)
    return int(value) if isinstance(value, int) else [*map(_as_read, value)] or 0
