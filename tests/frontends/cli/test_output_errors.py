"""Output that cannot be written gets one line, and status 1."""

import os
import subprocess
import sys

import pytest

from support import RAID

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")

SIMULATE = ("simulate", "kuhn_poker", "--seats", "random", "--games", "4", "--jobs", "1")
#: One for each way in which text goes out: plain, click's text and bytes, rich, and csv.
COMMANDS = [
    ("--help",),
    ("play", RAID, "--seats", "random,random"),
    ("rules", "kuhn_poker"),
    SIMULATE,
    (*SIMULATE, "--csv"),
]


def run(arguments, **streams):
    command = [sys.executable, "-m", "cardwright", *arguments]
    done = subprocess.run(command, text=True, **{"stderr": subprocess.PIPE} | streams)
    return done.returncode, done.stderr


def failure(reason):
    return 1, f"error: the output cannot be written: {reason}\n"


@pytest.mark.parametrize("arguments", COMMANDS)
def test_a_full_disk(arguments):
    with open("/dev/full", "w") as full:
        assert run(arguments, stdout=full) == failure("no space left on device")


@pytest.mark.parametrize("arguments", [("list",), SIMULATE])
def test_a_closed_pipe(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        assert run(arguments, stdout=pipe) == failure("broken pipe")


def test_no_output_at_all():
    assert run(["--help"], preexec_fn=lambda: os.close(1)) == failure("bad file descriptor")


def test_with_nowhere_to_say_so_the_status_tells():
    with open("/dev/full", "w") as full:
        assert run(["list"], stdout=full, stderr=full) == (1, None)
