from pathlib import Path

import pytest

from support import write

BOX = '''
    game Box
        players 1
    type Hero: power
    type Spell
    zone deck: hidden pile
    card "Ann": Hero in deck, 2 copies, power 1
    card "Bob": Hero in deck, power 2
    card "Zap": Spell in deck
        """Deal 3 damage."""
    play
        say "Hello."
'''


@pytest.fixture
def box(tmp_path, monkeypatch):
    """Writes box.rules, a game of four cards, and these lines, to the current folder."""
    monkeypatch.chdir(tmp_path)

    def written(*lines):
        path = write(".", "box.rules", BOX)
        path.write_text(path.read_text() + "".join(f"{line}\n" for line in lines), encoding="utf-8")
        return Path("box.rules")

    written()
    return written
