"""Runs the tests that have a long form, with many more seeds, rulebooks and games than in CI.

Usage: python -m benchmarks.long_tests [OPTIONS OF PYTEST]
"""

import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parent.parent / "tests"


def main():
    files = sorted(TESTS.rglob("test_*.py"))
    sized = [file for file in files if "sized(" in file.read_text(encoding="utf-8")]
    command = [sys.executable, "-m", "pytest", "-q", *sized, *sys.argv[1:]]
    return subprocess.call(command, env=os.environ | {"LONG_TESTS": "1"})


if __name__ == "__main__":
    sys.exit(main())
