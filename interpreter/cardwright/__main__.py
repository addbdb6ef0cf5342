"""`python -m cardwright`."""

from cardwright.frontends.cli.start import run

run()
