import textwrap

import pytest

from support import load_text

TABLE = """
game Trial
    players 2 to 4

type Token: worth
zone deck: hidden pile
zone table: open
zone pile: open pile
zone hand per player: secret
zone front per player: open

cards Token in {start}
    | name | worth |
    | A    | 1     |
    | B    | 2     |
    | C    | 3     |
    | D    | 4     |
    | E    | 5     |
    | F    | 6     |
"""


@pytest.fixture
def game(tmp_path):
    """Loads rules on top of six cards, A to F, which start in the deck with A on top."""

    def load(rules, start="deck", **settings):
        return load_text(tmp_path, TABLE.format(start=start) + textwrap.dedent(rules), **settings)

    return load
