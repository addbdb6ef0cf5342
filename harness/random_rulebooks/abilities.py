"""The parts of a random rulebook that use cards' abilities: changes, durations, made cards."""

from harness.random_rulebooks.steps import block, indented

COMPONENTS = """
variable reach per player = 1

card "Token": Unit, power 1, suit Red

effect poke(victim: target)
    add 1 to victim.damage
    add 1 to victim.chips
"""
DECKS = """
zone pack per player: hidden pile

decks in pack
    require count(cards) <= 4 else "Too many."
    require copies <= 2

deck "One"
    2 "Token"
    1 "C4"

deck "Two" from "two.txt"
"""
FILES = {"two.txt": "1 Token\n2x C5\n"}
#: No figure that these change goes by another that they change, so there is never a circle.
CHANGES = [
    "table where it.suit is Red get power + 1, flying",
    "seats.front get power - 1 + 2 while flag",
    "listed(table) get tags + Green, suit = Blue",
    "table where printed(it.power) > 2 get power = 1, tags - Red",
    "leader gets reach + count(table)",
]
OWN_CHANGES = ["this gets power + count(me.front)", "me gets reach = 3", *CHANGES[1:3]]
MOMENTS = [
    "the turn ends",
    "my next turn starts",
    "my next turn ends",
    "first(table) leaves",
    "pay(me, _) if pot > 1",
    "first_action",
    "first_action or the turn ends",
]
CROSSINGS = [
    "after enters(thing, table)",
    "after enters",
    "after leaves(thing, front, _)",
    "after leaves(thing, table)",
    "after shuffle(deck)",
    "before targeted",
]


def declarations(at, trigger):
    """`trigger` writes one of the usual triggers with a given start and timings."""
    acting = at.knowing(me="seat").allowing("ask")
    yield [COMPONENTS, DECKS if at.chance(0.4) else ""]
    yield [f"always, {at.rng.choice([CHANGES[0], *CHANGES[3:]])}"]
    yield [
        "rule upkeep",
        "    whenever creature.damage > creature.power for creature in table",
        "        move creature to discards",
    ]
    yield _crossing(acting, "")
    yield trigger(acting, "", ["would"])
    yield ["action promise", *indented(_lasting(acting, trigger))]
    yield ["action aim", "    target victim from table + seats if able", "    poke(victim)"]
    if at.chance(0.5):
        yield ['forbid targeted(first(table)) if flag because "It is out of reach."']
    for number in range(3):
        head = f'card "A{number}": Unit in {"table" if number else "front"}, power 2, suit Green'
        yield [head, *indented(_members(acting, trigger))]
    yield ['card "Charm": Spell in hand', *indented(_modal(acting))]


def _crossing(at, start):
    event = at.rng.choice(CROSSINGS)
    at = at.knowing(thing="card") if "thing" in event else at
    head = f"{start}{event} if fuse > 0 and actor is not nothing"
    noted = ["    set pot = (pot + thing.power + thing.damage) mod 9"] * ("leaves(" in event)
    return [head, "    subtract 1 from fuse", *noted, *block(at, 1, 2)]


def _lasting(at, trigger):
    moment = at.rng.choice(MOMENTS)
    members = [at.rng.choice(CHANGES[1:]), *trigger(at, "", ["after", "would", "before"])]
    members.append(at.fill('forbid pay(me, <small>) because "Not for a while."'))
    return [
        "let kept = first(table)",
        f"until {moment}",
        *indented([*members, "kept gets power + 1"]),
        f"when {at.rng.choice(MOMENTS[:-1])}{' until the turn ends' * at.chance(0.3)}",
        "    move kept to me.front",
    ]


def _members(at, trigger):
    own, live = at.knowing(this="card"), "in table or front, "
    return at.rng.choice([
        [live + at.rng.choice(OWN_CHANGES)],
        [live + "whenever this.damage > 1", "    set this.damage = 0", "    add 1 to pot"],
        trigger(own, live, ["would"]),
    ]) + _crossing(own, live) + [
        live + "action boost",
        "    once each turn",
        "    target friend from table",
        f"    friend gets power + 1 until {at.rng.choice(MOMENTS)}",
    ]  # fmt: skip


def _modal(at):
    inner = at.allowing("abandon")
    mend = ["choose kept from table", "as a cost, pay(me, 1)"]
    mend.append("kept gets power + 1 until it leaves front")
    strike = ["target victim from table + seats", "only once", "poke(victim) by first(table)"]
    modes = ['"mend"', *indented(mend), *block(inner, 1, 1), '"strike"', *indented(strike)]
    return ["variable charms = 0", "action", "    choose one", *indented(indented(modes))]
