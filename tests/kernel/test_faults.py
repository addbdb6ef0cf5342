"""What goes wrong in the kernel harms no game, and slows the bots only with a word to the user."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardwright import Decision, make_bot
from cardwright.kernel import access, linking, machine, thinking
from support import bundled, decisions, load_text

RULES = """
    game Forks
        players 2
    variable points per player = 0
    variable heap: list of number = []
    effect dig(depth)
        dig(depth + 1)
    play
        repeat 5 times
            for player in seats
                turn of player
                    act
    action plod
        add 1 to me.points
    action stride
        add 3 to me.points
    action stumble
        {fault}
    define score(player) = player.points
    """
FAULTS = {
    "fails": "add 9 / (me.points - me.points) to me.points",
    "runs away": "repeat\n            add 0 to me.points",
    "calls itself": "dig(1)",
    "fills memory": "repeat\n            set heap = 1 to 40000",
}


def forks(folder, fault="fails"):
    return load_text(folder, RULES.format(fault=FAULTS[fault])).start(1)


def chosen(state, bot="search:30", seed=1):
    return str(make_bot(bot, seed).choose(Decision(state)))


@pytest.mark.parametrize("bot", ["greedy", "search:30"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_an_imagined_move_ends_only_that_playout(tmp_path, monkeypatch, fault, bot):
    monkeypatch.setattr(machine, "ARENA_BYTES", 4_000_000)
    monkeypatch.setattr("cardwright.bots.search.EngineThinking", None)
    state = forks(tmp_path, fault)
    assert {chosen(state, bot, seed) for seed in range(3)} <= {"stride", "plod"}
    assert chosen(state, "greedy") == "stride"


def test_a_full_arena_is_a_trap_that_the_search_gets_over(tmp_path, monkeypatch):
    calls, call = [], machine.Machine.call
    monkeypatch.setattr(machine, "ARENA_BYTES", 4_000_000)
    monkeypatch.setattr(machine.Machine, "call", lambda *x: calls.append(x[1]) or call(*x))
    assert chosen(forks(tmp_path, "fills memory"), "greedy") == "stride"
    assert calls.count("after_trap") == 1


def test_a_long_search_comes_back_often_enough_for_ctrl_c(tmp_path, monkeypatch):
    state, call = bundled("kuhn_poker").start(1), machine.Machine.call
    before = chosen(state)

    def interrupted(self, name, *values):
        call(self, name, *values)
        assert 0 < self["playouts"] < 100_000
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(machine.Machine, "call", interrupted)
        chosen(state, "search:999999999")
    assert chosen(state) == before


def lacks_wasmtime(monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)


def lacks_an_operation(monkeypatch):
    monkeypatch.delitem(machine.symbols().functions, "begin_turn")


def is_too_large(monkeypatch):
    monkeypatch.setattr(linking, "_MOST_TEXT", 100)


def drifts(monkeypatch):
    moves = thinking.Handover.moves
    monkeypatch.setattr(thinking.Handover, "moves", lambda self, s, x: moves(self, s, x[1:]))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lacks_wasmtime, "wasmtime cannot be loaded"),
        (lacks_an_operation, "lacks something that this game uses (begin_turn)"),
        (is_too_large, "too large"),
        (drifts, "lists other moves"),
    ],
)
def test_without_the_kernel_bots_play_on_and_say_so_once(
    tmp_path, monkeypatch, caplog, spoil, reason
):
    machine._runtime()
    state = forks(tmp_path)
    spoil(monkeypatch)
    assert [chosen(state), chosen(state, "greedy")] == ["stride", "stride"]
    assert len(caplog.messages) == 1 and reason in caplog.messages[0]


def test_a_choice_depends_on_nothing_that_the_kernel_did_before_or_meanwhile():
    states = [state.copy() for state in decisions(bundled("cardtropolis").start(5), 5, 12)]
    alone = [*map(chosen, states)]
    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(chosen, states[::-1])] == alone[::-1]
    assert not isinstance(access.kernel_for(states[0]), str)
