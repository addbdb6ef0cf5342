"""A small game for the tests of scenarios, and ways to run scenarios against it."""

import textwrap
from pathlib import Path

from cardwright.scenarios.files import read
from cardwright.scenarios.testing import Failed, Tester
from support import write

MARKET = """
game Market
    players 2 to 3

use drawing, turns

option goal = 6

zone deck: hidden pile
zone stall: open
zone waste: top
zone hand per player: secret
zone cart per player: open

variable coins per player = 0
variable wish per player = no, secret
variable bruises per card = 0

type Fruit: price
type Tool

cards Fruit in deck
    | name  | price | copies |
    | Apple | 1     | 6      |
    | Pear  | 2     | 4      |
    | Fig   | 3     | 1      |
    | Plum  | 4     | 1      |

card "Melon": Fruit in stall, price 5
card "Quince": Fruit in stall, price 6
card "Net": Tool in deck
    in cart, forbid move(this.host, _, _) because "{this.host} is in the Net."

rule too_heavy
    forbid any(seats where it.cart has ["Melon", "Quince"]) because "Too heavy."

setup
    shuffle deck
    deal(2)

play
    repeat until max(seats.coins) >= goal or turn_number >= 12
        turn of next_player()
            act
            draw_cards(me, 2 - count(me.hand), waste)

action sell
    choose fruit from me.hand where it is Fruit
    require fruit.price > 1 else "{fruit} is too cheap."
    move fruit to waste
    add fruit.price to me.coins

action drop
    choose card from me.hand
    move card to waste

action steal
    choose fruit from left(me).cart + stall
    move fruit to me.cart

action grab
    let loot = random(left(me).hand)
    move loot to me.hand
    say "You lose {loot}." to left(me)

define score(player) = player.coins
"""


def scenario_file(folder, steps, game=MARKET):
    """One scenario, whose first step is on line 3."""
    write(folder, "market.rules", game)
    body = textwrap.indent(textwrap.dedent(steps).strip("\n"), "    ")
    return write(folder, "scenarios/a.rules", f'scenarios of market\nscenario "One"\n{body}\n')


def verdict(path, tester=None):
    """The report of the first failure, or nothing. Snapshots are not compared."""
    file = read(Path(path))
    if file.error:
        return str(file.error)
    try:
        for scenario in file.scenarios:
            (tester or Tester()).transcribe(scenario, update=False)
    except Failed as failed:
        return str(failed)
    return ""


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")
