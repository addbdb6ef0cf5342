"""Power Block stops any Special that targets a player, whoever wrote it."""

import pytest

from support import cli, write

PACK = """
variant pack of cardtropolis

card "Frisk": Special in deck
    action
        choose victim from opponents(me) as "on"
        move {loot} to me.hand
"""
SCENARIO = """
scenarios of cardtropolis
    variants "pack.rules"

scenario "Blocked"
    given hand[1]: "Frisk"
    given hand[2]: "Power Block", "Mammoth"
    given captured[2]: "Crook"
    play play Frisk on seat 2
    expect seat 2 decides
    play play Power Block
    expect hand[2] has "Mammoth"
    expect captured[2]: "Crook"
    expect removed: "Power Block"
    expect discards: "Frisk"
"""


@pytest.mark.parametrize("loot", ["random(victim.hand)", "victim.hand", "victim.captured"])
def test_it_guards_hand_cards_and_crooks(tmp_path, loot):
    write(tmp_path, "pack.rules", PACK.format(loot=loot))
    done = cli("test", write(tmp_path, "blocks.rules", SCENARIO), "--update")
    assert done.exit_code == 0, done.output
