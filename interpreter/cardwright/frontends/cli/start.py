"""Where the command starts. Its own help is given without click, which is slow to import."""

import sys

from cardwright.frontends.cli.contents import HELP


def run() -> None:
    if sys.argv[1:] in (["--help"], ["-h"]):
        sys.stdout.write(HELP)
        return
    from cardwright.frontends.cli.main import main

    main()
