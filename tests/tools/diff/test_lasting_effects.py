"""`diff` on a game with auras, lasting changes and made cards."""

from support import cli, write

GAME = """
game Coop
    players 1
type Unit: power = 1
zone field: open
variable gold = 0
variable bonus per player = 0
card "Chick": Unit
card "Hen": Unit in field
    in field, seats get bonus + 1
play
    repeat 4 times
        turn of 1
            act
action hatch
    create "Chick" in field as chick
    chick gets power + 2
action work
    add sum(field.power) + me.bonus to gold
define score(player) = gold
"""


def test_one_change_is_one_difference_though_the_games_part_and_rejoin(tmp_path):
    old = write(tmp_path, "old.rules", GAME)
    new = write(tmp_path, "new.rules", GAME.replace('create "Chick"', 'create 2 "Chick"'))
    output = cli("diff", old, new, "--games", 12).output
    assert "1 difference" in output, output
    assert "gold" not in output


def test_an_aura_is_blamed_for_what_it_changes(tmp_path):
    old = write(tmp_path, "old.rules", GAME)
    new = write(tmp_path, "new.rules", GAME.replace("bonus + 1", "bonus + 2"))
    output = cli("diff", old, new, "--games", 4).output
    assert "bonus[1]" in output and "new.rules:9" in output, output
