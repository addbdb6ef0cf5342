"""Where the command starts. Its own help is given without click, which is slow to import."""

import sys

from cardwright.frontends.cli.contents import HELP
from cardwright.frontends.cli.output_errors import reporting_output_errors


def run() -> None:
    with reporting_output_errors():
        if sys.argv[1:] in (["--help"], ["-h"]):
            sys.stdout.write(HELP)
            return
        from cardwright.frontends.cli.signals import stopping_on_signals

        with stopping_on_signals():
            from cardwright.frontends.cli.main import main

            main()
