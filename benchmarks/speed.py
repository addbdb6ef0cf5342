"""Speed beside OpenSpiel, and the engine's other costs. Every ratio comes from one run.

Both sides are driven through their public Python APIs by the same loop and the same random picker.
The sides take turns in short rounds, and each figure is that side's best round in CPU time.

Usage: python -m benchmarks.speed [NAME]...

With names, only those games are timed.
"""

import gc
import random
import tempfile
import time
import tracemalloc
from itertools import count
from pathlib import Path

import click
import pyspiel

import cardwright
from cardwright.engine.observer import Observer
from harness.openspiel import pair

ROUNDS = 15
SECONDS = 0.1
#: Each game's target, as a share of OpenSpiel's speed.
TARGETS = {
    "hearts": 0.5,
    "crazy_eights": 0.4,
    "leduc_poker": 0.25,
    "oh_hell": 0.3,
    "spades": 0.3,
    "skat": 0.3,
    "cribbage": 0.3,
    "go_fish": 0.3,
    "gin_rummy": 0.3,
    "blackjack": 0.2,
    "texas_holdem": 0.1,
}


def best_times(*jobs):
    """The seconds that one call of each job takes."""
    best = [float("inf")] * len(jobs)
    for _ in range(ROUNDS):
        for place, (job, batch) in enumerate(jobs):
            calls, start = 0, time.process_time()
            while (spent := time.process_time() - start) < SECONDS:
                for _ in range(batch):
                    job()
                calls += batch
            best[place] = min(best[place], spent / calls)
    return best


def our_playout(game):
    choice, seeds = random.Random(1).choice, count()

    def playout():
        state = game.start(next(seeds))
        while state.result is None:
            state.play(choice(state.moves()))

    return playout


def their_playout(game):
    choice = random.Random(1).choice

    # Chance outcomes are equally likely, so the quick legal_actions serves for them. In Go Fish
    # they are ranks, and not quite so; its games still come out about as long.
    def playout():
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))

    return playout


def after(game, moves, seed=1):
    state, rng = game.start(seed), random.Random(seed)
    for _ in range(moves):
        state.play(rng.choice(state.moves()))
    return state


def against_openspiel(names):
    for name in names:
        ours, theirs = pair(name)
        batch = 5 if name in ("cribbage", "gin_rummy") else 50
        us, them = best_times((our_playout(ours), batch), (their_playout(theirs), batch))
        rates = f"{1 / us:,.0f} games/s, OpenSpiel {1 / them:,.0f}"
        print(f"{ours.name}: {rates}: {them / us:.2f}x, for a target of {TARGETS[name]}x")


def copying():
    ours = after(cardwright.load("hearts", 4, ["single_hand"], {"passing": "none"}), 26)
    theirs = pyspiel.load_game("hearts").new_initial_state()
    while theirs.is_chance_node() or len(theirs.history()) < 1 + 52 + 26:
        theirs.apply_action(theirs.legal_actions()[0])
    us, them = best_times((ours.copy, 1000), (theirs.clone, 1000))
    times = f"{us * 1e6:.2f} us, clone() {them * 1e6:.2f} us"
    print(f"copy() in mid-game Hearts: {times}: {us / them:.1f}x")


def costs(name):
    game = cardwright.load(name)
    rng, decisions, start = random.Random(1), 0, time.process_time()
    for seed in range(100):
        state = game.start(seed)
        while state.result is None:
            state.play(rng.choice(state.moves()))
            decisions += 1
    rate = decisions / (time.process_time() - start)
    state, seeds = after(game, 40), count()
    first, again, view = best_times(
        (lambda: state.copy().sample(1, next(seeds)), 10),
        (lambda: state.sample(1, next(seeds)), 10),
        (lambda: state.view(1), 10),
    )
    tracemalloc.start()
    copies = [state.copy() for _ in range(1000)]
    size = tracemalloc.get_traced_memory()[0] / len(copies)
    tracemalloc.stop()
    print(
        f"{game.name}: {rate:,.0f} decisions/s; after 40 moves, sample {first * 1e6:.0f} us "
        f"(again {again * 1e6:.0f} us), view {view * 1e6:.0f} us, a copy {size / 1000:.1f} kB"
    )


def idle_triggers(name, variants, events):
    cards = "".join(
        f'card "Idle {number}": Idle in shelf\n    in hand, after {events[number % len(events)]}\n'
        f'        say "Idle {number} fires."\n'
        for number in range(1000)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "idle.rules")
        path.write_text(f"variant idle of {name}\ntype Idle\nzone shelf: open\n{cards}")
        games = [cardwright.load(name, None, [*variants, *more]) for more in ([], [path])]

    def same_games(game):
        return lambda: our_playout(game)()

    plain, laden = best_times(*((same_games(game), 2) for game in games))
    print(f"1,000 idle triggers in {name}: {laden / plain - 1:+.0%} time")


def long_runs():
    playout = our_playout(cardwright.load("leduc_poker"))
    tracemalloc.start()
    sizes = []
    for games in (1000, 99_000):
        for _ in range(games):
            playout()
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    print(f"Memory after 1,000 and 100,000 games of Leduc: {sizes[0]:,} and {sizes[1]:,} bytes")

    game = cardwright.load("hearts", options={"limit": 10**9})

    def go_on(state):
        choice = random.Random(1).choice

        def moves():
            copy = state.copy()
            for _ in range(2000):
                copy.play(choice(copy.moves()))

        return moves

    early, late = best_times((go_on(after(game, 0)), 1), (go_on(after(game, 500_000)), 1))
    print(
        f"A move of Hearts after 500,000 others takes {late / early:.2f}x the time of an early one"
    )


def late_views():
    """A view without the log, and the events of one step, early and late in a match of Hearts."""
    game = cardwright.load("hearts", options={"limit": 10**9})

    def jobs(moves):
        state = after(game, moves - 1)
        observers = [Observer(state.seat) for _ in range(100 * ROUNDS)]
        (step,) = {observer.step(state) for observer in observers}
        state.play(state.moves()[0])
        waiting = iter(observers)

        def events():
            # Each observer has followed the game up to this move, and reads it for the first time.
            batch, start = [next(waiting) for _ in range(100)], time.process_time()
            for observer in batch:
                observer.observe(state, since=step + 1)
            return (time.process_time() - start) / 100

        return (lambda: state.view(state.seat, log=False), 100), events

    (early_view, early_events), (late_view, late_events) = jobs(5), jobs(600)
    views = best_times(early_view, late_view)
    rounds = [(early_events(), late_events()) for _ in range(ROUNDS)]
    events = [min(times) for times in zip(*rounds, strict=True)]
    for title, (early, late) in (("view(seat, log=False)", views), ("A step's events", events)):
        times = f"{early * 1e6:.0f} us at move 5, {late * 1e6:.0f} us at move 600"
        print(f"{title} in Hearts: {times}: {late / early:.2f}x")


@click.command()
@click.argument("names", type=click.Choice(list(TARGETS)), nargs=-1)
def main(names):
    against_openspiel(names or TARGETS)
    if names:
        return
    copying()
    for name in ("cardtropolis", "capek"):
        costs(name)
    idle_triggers("cardtropolis", [], ["move", "turn", "gain", "capture"])
    idle_triggers("hearts", ["single_hand"], ["move", "turn", "play"])
    late_views()
    long_runs()


if __name__ == "__main__":
    main()
