"""Bots behind a pipe, for `earlier`. It uses only the public API, which every commit has."""

import json
import sys
import time
from functools import cache

import cardwright


@cache
def loaded(name):
    return cardwright.load(name, 2)


class Table:
    def start(self, name, seed, bot):
        self.state = loaded(name).start(seed)
        self.bots = {seat: cardwright.make_bot(bot, 2 * seed + seat) for seat in (1, 2)}

    def choose(self):
        return str(self.bots[self.state.seat].choose(cardwright.Decision(self.state)))

    def play(self, move):
        self.state.play(move)

    def timed_game(self, name, seed, bot):
        """Its CPU time, and how many of its decisions had more than one move."""
        start, choices = time.process_time(), 0
        self.start(name, seed, bot)
        while (state := self.state).result is None:
            choices += len(state.moves()) > 1
            state.play(self.bots[state.seat].choose(cardwright.Decision(state)))
        return time.process_time() - start, choices


if __name__ == "__main__":
    table = Table()
    for line in sys.stdin:
        method, *values = json.loads(line)
        print(json.dumps(getattr(table, method)(*values)), flush=True)
