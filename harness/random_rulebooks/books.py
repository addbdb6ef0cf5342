"""A whole random rulebook: its components, cards, rules, triggers, bans and patches."""

from random import Random

from attrs import evolve

from harness.random_rulebooks import abilities
from harness.random_rulebooks.steps import block, indented, leading_lines
from harness.random_rulebooks.values import Setting

COMPONENTS = """
use turns, teams
option limit = 3
enum Suit: Red "R", Green, Blue
type Unit: power, suit: Suit, flying = no, tags: list of Suit
type Spell: power = 0
zone deck: hidden pile
zone table: open
zone stash[2]: open pile
zone vault: hidden
zone hand per player: secret
zone front per player: open
zone shared per player: seen by [owner, left(owner)]
variable pot = 0
variable fuse = 0
variable flag = no
variable leader: seat = 1
variable marked: card
variable memo: list of card
variable chips per player = 2
variable wish per player: Suit, secret
variable guess per player = 1, secret, drawn from 1 to 3
variable damage per card = 0
variable notes per card: list of Suit
variable resting per player = no, out of play
zone rack per Suit: open pile
zone slot per player[2]: open
zone traps per player: open, may be face down
zone kitty per team: secret
variable purse per team = 0
variable height per Suit = 0
variable dial per player[2] = 0
variable bid per player: number or nothing
variable tapped per card = no
variable spare = 0
remove variable spare

face of Unit
    top left: power

face
    size: poker

remove face

table
    show "Pot" = "{pot} of {limit}" if flag
    show "Held" per player = sum(player.hand.power)
    count "Chips" per player = player.chips
    hide fuse, vault
    show fuse
    lay stash as fan of 2
    lay table as rows by it.suit
    lay front as heap over shared
    sort hand by it.power, it.damage
    turn tapped sideways
    mark table with who played

define listed(place: zone) = place where yes

effect pin(card: card, host: card)
    if host is nothing or card is host or card.attached is not empty then stop
    attach card to host
"""
#: Each event, with the kinds of the names that its brackets give.
EVENTS = [
    ("move(thing, _, discards)", {"thing": "card"}),
    ("move(thing, hand, _)", {"thing": "card"}),
    ("move(_, _, table)", {}),
    ("move", {}),
    ("turn(player)", {"player": "seat"}),
    ("turn(me)", {}),
    ("pay(player, amount)", {"player": "seat", "amount": "number"}),
    ("swap(_, 2)", {}),
    ("first_action", {}),
]
POSITION_BANS = [
    "count(table) > 9 + <small>",
    "count(stash[1]) > 1 + <small>",
    "any(seats where count(it.front) > 2)",
    "any(seats where it.chips < 0)",
    "pot is 3 + <small>",
    "sum(seats.front.power) > 6",
    "any(table where it.damage > 1)",
]
GOALS = ["highest score", "lowest score", "highest score, secret scores", "highest score, together"]
EFFECTS = ("pay", "swap", "offer")


def has_abilities(seed):
    """Such a rulebook takes three times as long to compile, so only some are."""
    return seed % 6 == 2


def rulebook(seed, discreet=False):
    """In a `discreet` one, no rule goes by anything that is hidden from any seat."""
    rng = Random(seed)
    faces = tuple(f"C{number}" for number in range(rng.randint(12, 18)))
    at = Setting(rng, faces, discreet)
    at = at.allowing("abilities") if has_abilities(seed) else at
    goal = rng.choice(GOALS)
    parts = [
        ["game Random", f"    players 2 to 3, usually {rng.randint(2, 3)}", f"    goal: {goal}"],
        [COMPONENTS, f"option strict = {rng.choice(['yes', 'no'])}"],
        [f"zone discards: {rng.choice(['open pile', 'top'])}"],
        *_defines(at),
        *_cards(at),
        *_effects(at),
        *_actions(at),
        *_hooks(at),
        *(abilities.declarations(at, _trigger) if has_abilities(seed) else ()),
        *_patches(at),
        *_game(at),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _acting(at):
    return evolve(at.knowing(me="seat"), effects=EFFECTS).allowing("ask")


def _defines(at):
    first = evolve(at, unready=("worth", "tally", "fits")).knowing(card="card")
    yield [first.fill("define worth(card: card) = card.power + <number>")]
    second = evolve(at, unready=("tally", "fits")).knowing(cards="cards", bonus="number")
    inner = second.knowing(each_card="card")
    yield [
        "define tally(cards: list of card, bonus = 1)",
        "    let total = bonus",
        "    for each_card in cards",
        inner.fill("        if <truth> then answer total"),
        inner.fill("        add <number> to total"),
        "    answer total",
    ]
    # With a constant test, the fast build can see that the answer does not turn on the card.
    yield [
        "define fits(cards: list of card, card: card) = "
        "if strict then sum(cards.power) >= card.power else count(cards) >= 2"
    ]
    yield [at.knowing(player="seat").fill("define score(player) = player.chips + <number>")]
    yield ["define progress(player) = count(player.front)"]


def _cards(at):
    rng, has_twins, large_table = at.rng, at.chance(0.5), at.chance(0.3)
    spells, units = at.faces[:3], at.faces[3:]
    rows = []
    for name in units:
        copies = rng.choice([1, 1, 2, 3]) if has_twins else 1
        suit, flying = rng.choice(["Red", "Green", "Blue"]), rng.choice(["yes", "no"])
        rows.append(f"| {name} | {rng.randint(0, 5)} | {suit} | {flying} | {suit} | {copies} |")
    header = "| name | power | suit | flying | tags | copies |"
    cut = 8 if large_table else 2
    yield ["cards Unit in table", *indented([header, *rows[:cut]])]
    yield ["cards Unit in deck where it.power >= 0", *indented([header, *rows[cut:]])]
    for name in spells:
        copies = rng.choice([1, 2]) if has_twins else 1
        head = f'card "{name}": Spell in deck, {copies} copies, power {rng.randint(0, 3)}'
        yield [head, *indented(_behaviour(at, is_first=name == spells[0]))]


def _behaviour(at, is_first):
    own = _acting(at).knowing(**{} if at.discreet else {"this": "card"})
    first, inner = leading_lines(own, at.rng.randint(0, 1))
    lines = ["action", *first, *block(inner.allowing("abandon"), most=2)]
    if is_first or at.chance(0.3):
        lines += ["effect bonus", *block(own, most=2)]
    if at.chance(0.6):
        zones = at.rng.choice(["front", "table or front", "hand"])
        if zones == "hand" and at.discreet:
            # It listens from a hidden place, and only its owner can tell. It does not count
            # moves: how many came before its own could tell the order of hidden cards.
            event = at.rng.choice([event for event, _ in EVENTS if not event.startswith("move")])
            lines += [f"in hand, after {event}", '    say "Noted." to me']
        else:
            lines += _trigger(own, f"in {zones}, ", ["before", "after", "instead of"])
    if at.chance(0.3):
        lines += _trigger(_acting(at), "in hand, ", ["react before", "react after"])
    if at.chance(0.2):
        timings = ["react after"] if at.discreet else ["react before", "after"]
        lines += _trigger(_acting(at), "face down in traps, ", timings)
    if at.chance(0.3):
        lines.append(_event_ban(at, "in table or front, "))
    return lines


def _event(at):
    event, names = at.rng.choice(EVENTS)
    if at.discreet:
        names = {name: "some cards" if kind == "card" else kind for name, kind in names.items()}
    return event, at.knowing(**names)


def _trigger(at, start, timings):
    """Each firing burns the fuse, so that triggers cannot set one another off for ever."""
    timing = at.rng.choice(timings)
    event, at = _event(at)
    if timing == "instead of" and event.startswith("turn"):
        timing = "before"
    # Before the first turn, and between turns, no seat is acting.
    head = at.fill(f"{start}{timing} {event} if fuse > 0 and actor is not nothing and <truth>")
    at = at.allowing("cancel") if "after" not in timing else at
    if "react" not in timing:
        return [head, "    subtract 1 from fuse", *block(at, 1, 2)]
    first, inner = leading_lines(at, at.rng.randint(0, 1))
    return [
        head,
        *first,
        "    subtract 1 from fuse",
        "    move this to discards",
        *block(inner, 1, 1),
    ]


def _event_ban(at, start=""):
    event, at = _event(at)
    return at.fill(f'{start}forbid {event} if <truth> and pot mod 3 is 1 because "Not now."')


def _effects(at):
    for place, name in enumerate(EFFECTS):
        inner = evolve(at, effects=EFFECTS[:place]).knowing(player="seat", amount="number")
        if name == "offer":
            inner = inner.knowing(me="seat").allowing("ask")
        yield [f"effect {name}(player: seat, amount: number)", *block(inner)]


def _actions(at):
    acting = _acting(at)
    for name in ("first_action", "second_action", "third_action"):
        first, inner = leading_lines(acting, at.rng.randint(0, 2))
        yield [f"action {name}", *first, *block(inner.allowing("abandon", "run"))]
    yield ["action rest during aside", "    add 1 to me.purse"]
    yield ["action rest", "    move top(deck) to me.hand"]
    first, inner = leading_lines(acting, 1)
    yield ["action glance during aside", *first, *block(inner, most=1)]
    target = at.rng.choice(["discards", "me.front"])
    yield [
        "action cast",
        "    choose spell from me.hand",
        f"    move spell to {target} openly",
        "    run spell.action",
    ]


def _hooks(at):
    for _ in range(at.rng.randint(0, 2)):
        yield _trigger(_acting(at), "", ["before", "after", "instead of"])
    if at.chance(0.3):
        yield ["rule house_rule", f"    {_event_ban(at)}"]
    for test in at.rng.sample(POSITION_BANS, at.rng.choice([0, 0, 1, 2])):
        yield [at.fill(f'forbid {test} because "That must not be."')]


def _patches(at):
    if at.chance(0.3):
        yield ["wrap define worth(card) = original() + 1"]
    if at.chance(0.3):
        yield ["wrap effect pay(player, amount)", "    original(player, amount + 1)"]
    if at.chance(0.3):
        yield ["wrap action rest", at.fill("    require <truth> or pot < 4"), "    original()"]
    if at.chance(0.3):
        yield [
            f'change card "{at.faces[-1]}": in deck, power -1',
            "replace define team(player) = if player is 2 then [player] else seats - seat(2)",
        ]


def _game(at):
    yield [
        "setup",
        "    shuffle deck",
        "    for player in seats",
        "        move top(deck, 2) to player.hand",
        "    move top(deck) to vault",
    ]
    yield [
        "play",
        "    repeat 14 times",
        "        set fuse = 2",
        "        turn of next_player()",
        "            act",
        *(['            active acts aside until done asking "More?"'] if at.chance(0.2) else []),
        *(["        turn of around(left(active))", "            add 1 to pot"] * at.chance(0.2)),
    ]
