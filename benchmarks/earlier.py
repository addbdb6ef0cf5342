"""Running a script on the package as an earlier commit had it, in a process of its own."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "18984d6"


@contextmanager
def process(script, revision=None):
    """It reads lines and writes lines. With no revision it has this checkout's package."""
    with tempfile.TemporaryDirectory() as folder:
        if revision:
            archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(folder, filter="data")
        package = Path(folder if revision else ROOT, "interpreter")
        with subprocess.Popen(
            [sys.executable, script, "--serve"],
            env=os.environ | {"PYTHONPATH": str(package)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as started:
            yield started


def ask(side, line):
    print(line, file=side.stdin, flush=True)
    return side.stdout.readline().rstrip("\n")
