"""The full-screen table, in a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

import cardwright
from support import RAID

pytestmark = pytest.mark.usefixtures("own_folders")
pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
ENTER_ALTERNATE, LEAVE_ALTERNATE = "\x1b[?1049h", "\x1b[?1049l"
#: Has the whole screen written again, where otherwise only the letters that change would be.
REDRAW = "\x0c"


class Player:
    def __init__(self, folder, *arguments):
        self._terminal, other_end = pty.openpty()
        home = {"HOME": str(folder), "XDG_STATE_HOME": str(folder)}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "cardwright", *map(str, arguments)],
            stdin=other_end,
            stdout=other_end,
            stderr=other_end,
            env=os.environ | home | {"TERM": "xterm", "NO_COLOR": "1"},
            # A job of its own, as a shell would make it.
            process_group=0,
        )
        os.close(other_end)

    def echoes(self):
        """Whether the terminal is in its ordinary mode."""
        return bool(termios.tcgetattr(self._terminal)[3] & termios.ECHO)

    def type(self, keys):
        os.write(self._terminal, keys.encode())

    def read_until(self, words, nudge=REDRAW):
        read, deadline = "", time.monotonic() + 60
        while words not in read:
            assert time.monotonic() < deadline, read
            if select.select([self._terminal], [], [], 0.2)[0]:
                read += os.read(self._terminal, 65536).decode()
            else:
                self.type(nudge)
        return read

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._terminal)


@pytest.fixture
def player(tmp_path):
    playing = Player(tmp_path, "play", RAID, "--seats", "human,human", "--practice")
    assert ENTER_ALTERNATE in playing.read_until("Hand the keyboard to seat 1.", nudge="")
    playing.type("\r")
    playing.read_until("Seat 1: Your move.")
    yield playing
    playing.close()


def test_a_hand_is_hidden_while_the_keyboard_changes_hands(player):
    player.type("give gia\t")
    player.read_until("give Giant")
    player.type("\r")
    player.read_until("Giant (power 9)")
    player.type("wait\r")
    player.read_until("Hand the keyboard to seat 2.")
    player.type(REDRAW)
    assert "Giant" not in player.read_until("Then press Enter")
    player.type("\r")
    player.read_until("Seat 2: Your move.")
    # The arrow keys must not bring back what seat 1 typed.
    player.type("\x1b[A\x1b[Axyz" + REDRAW)
    assert "Giant" not in player.read_until("xyz")
    player.type("\x03")
    assert LEAVE_ALTERNATE in player.read_until("To go on: cardwright resume", nudge="")
    assert player.process.wait() == 0


def test_a_killed_game_was_saved_without_asking(player, tmp_path):
    player.type("draw\r")
    player.read_until("Hand the keyboard to seat 2.")
    player.process.kill()
    [file] = tmp_path.rglob("raid-*.json")
    assert [str(move) for move in cardwright.resume(file).history()] == ["draw"]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_request_to_end_restores_the_terminal_and_says_how_to_go_on(player, name):
    player.type("draw\r")
    player.read_until("Hand the keyboard to seat 2.")
    assert not player.echoes()
    player.process.send_signal(signal.Signals[name])
    assert LEAVE_ALTERNATE in player.read_until("To go on: cardwright resume", nudge="")
    assert (player.process.wait(), player.echoes()) == (128 + signal.Signals[name], True)


def test_ctrl_z_gives_the_terminal_back_and_play_goes_on_after(player):
    player.type("DRA")
    player.read_until("DRA")
    by_signal = partial(player.process.send_signal, signal.SIGTSTP)
    for suspend in (partial(player.type, "\x1a"), by_signal):
        suspend()
        player.read_until(LEAVE_ALTERNATE, nudge="")
        assert os.WIFSTOPPED(os.waitpid(player.process.pid, os.WUNTRACED)[1])
        assert player.echoes()
        player.process.send_signal(signal.SIGCONT)
        deadline = time.monotonic() + 60
        while player.echoes():
            assert time.monotonic() < deadline
            time.sleep(0.01)
    player.type("W\r")
    player.read_until("Hand the keyboard to seat 2.")
