"""`python -m cardwright`."""

from cardwright.cli.start import run

run()
