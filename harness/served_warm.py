"""What every server does as it starts, done once in the process that they are forked from."""

import cardwright
from cardwright.frontends.web.gallery import file_called
from harness import served  # noqa: F401

cardwright.load("kuhn_poker")
file_called("fonts.css")
