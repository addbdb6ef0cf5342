"""Random statements, and the leading lines of random actions."""

from attrs import evolve

from harness.random_rulebooks.values import Setting

#: Each line, after the word that must be allowed for it, if any.
LINES = [
    *[("", "move <some cards> to <target>")] * 8,
    ("", "move <some cards> under <pile>"),
    ("", "move <some cards> to <target> openly"),
    ("", "move top(deck) to <seat>.hand"),
    ("", "move discards to deck"),
    ("", "shuffle deck"),
    ("", "shuffle <target>"),
    ("", "reveal <some cards>"),
    ("", "reveal <some cards> to <seat>"),
    ("", "rule out <seat>.front where it is Spell and no from <seat>.hand"),
    ("", "if count(table) > 0 then rule that table has one of table"),
    ("", "set <seat>.bid = <number> mod 3"),
    ("", "add 1 to <seat>.dial[<small>]"),
    ("", "add 1 to height[<suit>]"),
    *[("", "move <some cards> to <seat>.traps face down")] * 2,
    ("", "turn <seat>.traps face up"),
    ("", "turn seats.traps face down"),
    ("", "reveal (<some cards>).suit to <seat>"),
    ("", "reveal whether <seat>.hand.power is <small>"),
    ("", "pin(<card>, first(table))"),
    ("", 'say "{<seat>} has {<number>}."'),
    ("", 'say "Only {<seat>} hears of {<card>}." to <seats>'),
    ("", 'pause "The pot is {pot}."'),
    ("", "set <card>.tapped = <truth>"),
    ("", "set pot = <number> mod 9"),
    ("", "set pot = random(1 to 6)"),
    ("", "add 1 to pot"),
    ("", "add <number> mod 4 to <seat>.chips"),
    ("", "subtract 1 from <seat>.chips"),
    ("", "add 1 to <card>.damage"),
    ("", "set <card>.notes = <cards>.suit where it is not Red"),
    ("", "set marked = <card>"),
    ("", "set memo = first(<cards>, 3)"),
    ("", "subtract <card> from memo"),
    ("", "set flag = <truth>"),
    ("", "set <seat>.resting = <truth>"),
    ("", "set leader = <seat>"),
    ("", "set <seat>.wish = random(Suit)"),
    ("", "set <seat>.guess = random(1 to 3)"),
    ("", "if <truth> then stop"),
    ("", "if turn_number > 5 and pot is 7 then end the game"),
    ("", "if turn_number > 5 and pot is 8 then end the game won by <seats>"),
    *[("abilities", "<cards> get power + <number> mod 3 until the turn ends")] * 2,
    ("abilities", "<card> gets flying = <truth>, suit = <suit>"),
    ("abilities", "<seat> gets reach + 1 until first(table) leaves"),
    ("abilities", "<card> becomes a copy of <card>"),
    ("abilities", "<card> becomes a copy of <name> until the turn ends"),
    ("abilities", "<cards> lose their abilities"),
    ("abilities", 'if count(all_cards) < 40 then create 2 "Token" in <target>'),
    ("abilities", "if count(all_cards) < 36 then create a copy of <card> in <zone>"),
    ("abilities", "<some cards> vanish"),
    ("abilities", "set pot = times_this_turn(pay(<seat>, _)) + times_this_turn(leaves by active)"),
    ("abilities", "set pot = (<seat>.reach + number(<card>.first_owner)) mod 9"),
    ("abilities", "once each turn"),
    ("loop", "if <truth> then stop repeating"),
    ("cancel", "if <truth> then cancel"),
    ("abandon", "if <truth> then abandon the action"),
    ("run", "run <card>.bonus"),
    ("run", "run <card>.action"),
    ("run", "<seat> acts aside"),
]
#: What is offered: the kind of each item, whether some seat cannot see it, and the list.
OFFERS = [
    *[("card", True, "me.hand")] * 3,
    *[("card", False, "table")] * 3,
    ("card", True, "left(me).hand"),
    ("card", True, "top(deck, 2)"),
    ("card", True, "me.hand + me.shared + me.front"),
    ("card", False, "<cards>"),
    ("card", False, "table where <it:truth>"),
    ("card", False, "listed(table)"),
    ("card", True, "seats.traps"),
    ("cards", False, "groups(table by it.suit)"),
    ("cards", True, "subsets(me.hand, 2)"),
    ("seat", False, "<seats>"),
    ("number", False, "1 to <small>"),
    ("suit", False, "Suit"),
    ("zone", False, "stash"),
    ("truth", False, "[yes, no]"),
]
#: Tests of a selection. They are those that the compiler bounds, and some that it cannot.
SELECTION_TESTS = [
    "sum(X.power) >= <number>",
    "sum(X.power) is 2 + <small>",
    "sum(X.power) <= 3 + <small> and count(X) >= 2",
    "sum(X.power) - count(X) > <small>",
    "count(X where it is Unit) < 3",
    "count(unique(X.suit)) is 1",
    "not (X has <name>)",
    "any(X where it.flying) or count(X) is 1",
    "sum(X.power) mod 3 is 0",
    "fits(X, <card>)",
]
AMOUNTS = [": 2", ": 1 to 3", ": 1 or more", ": 0 to 2", ": 2 in order", ": 1 to 3 in order"]
_DEEPEST = 2


def indented(lines):
    return [f"    {line}" for line in lines]


def block(at: Setting, depth=0, most=3):
    """Some statements, indented."""
    lines = []
    for _ in range(at.rng.randint(1, most)):
        more, at = statement(at, depth)
        lines += more
    return indented(lines)


def statement(at, depth):
    """Its lines, and the setting of the lines after it."""
    makers = [_line] * 7 + [_let, _call, _call]
    if depth < _DEEPEST:
        makers += [_branch, _loop, _together]
        if "ask" in at.may:
            makers += [_choose, _choose, _may, _secretly]
    return at.rng.choice(makers)(at, depth)


def _fresh(at):
    return f"x{len(at.names)}"


def _with_pick(at, name, kind, is_hidden):
    """A discreet rulebook only moves a card that may be unseen."""
    if kind in ("card", "cards") and is_hidden and at.discreet:
        return at.knowing(**{name: "some cards"})
    also = ((name, "some cards"),) if kind in ("card", "cards") else ()
    return evolve(at, names=(*at.names, (name, kind), *also))


def _line(at, depth):
    line = at.rng.choice([line for word, line in LINES if not word or word in at.may])
    if not line.startswith("say"):
        return [at.fill(line)], at
    # Within a message's braces, a quote is written with a backslash.
    start, _, rest = line.rpartition('"')
    return [f'say "{at.fill(start[5:]).replace(chr(34), chr(92) + chr(34))}"{at.fill(rest)}'], at


def _let(at, depth):
    kind, name = at.rng.choice(["number", "card", "cards", "seat", "truth"]), _fresh(at)
    lines = [at.fill(f"let {name} = <{kind}>")]
    if kind == "number" and at.chance(0.5):
        lines.append(at.fill(f"add <small> to {name}"))
    return lines, at.knowing(**{name: kind})


def _call(at, depth):
    usable = [each for each in at.effects if "ask" in at.may or each != "offer"]
    if not usable:
        return _line(at, depth)
    return [at.fill(f"{at.rng.choice(usable)}(<seat>, <small>)")], at


def _branch(at, depth):
    lines = [at.fill("if <truth>"), *block(at, depth + 1, 2)]
    if at.chance(0.3):
        lines += [at.fill("else if <truth>"), *block(at, depth + 1, 1)]
    return lines + (["else", *block(at, depth + 1, 2)] if at.chance(0.5) else []), at


def _loop(at, depth):
    name, inner, shape = _fresh(at), at.allowing("loop"), at.rng.randrange(5)
    if shape < 2:
        kind, items = [("card", "first(<cards>, 3)"), ("seat", "<seats>")][shape]
        body = block(inner.knowing(**{name: kind}), depth + 1, 2)
        return [at.fill(f"for {name} in {items}"), *body], at
    if shape == 2:
        return [at.fill("repeat <number> mod 3 times"), *block(inner, depth + 1, 2)], at
    head = at.rng.choice([f"repeat while {name} < 2", f"repeat until {name} is 2", "repeat"])
    count = [f"add 1 to {name}", f"if {name} > 2 then stop repeating"]
    body = block(inner.knowing(**{name: "number"}), depth + 1, 2)
    return [f"let {name} = 0", head, *indented(count), *body], at.knowing(**{name: "number"})


def _together(at, depth):
    inner = at.without("ask", "run", "loop", "cancel")
    leaving = [at.fill("    if <truth> then stop")] if at.chance(0.2) else []
    return ["together", *block(inner, depth + 1), *leaving], at


def _choice(at, name):
    """`NAME: AMOUNT from LIST`, and the setting in which the name has its meaning."""
    kind, is_hidden, items = at.rng.choice(OFFERS)
    amount = ""
    if kind == "card" and at.chance(0.45):
        kind, amount = "cards", at.rng.choice(AMOUNTS)
    if items == "me.hand" and not at.discreet and at.chance(0.4):
        items += " where <it:truth>"
    return at.fill(f"{name}{amount} from {items}"), _with_pick(at, name, kind, is_hidden), kind


def _choose(at, depth):
    choice, after, kind = _choice(at, name := _fresh(at))
    who = at.rng.choice(["choose", "choose", "may choose", "left(me) chooses"])
    words = at.rng.choice(["", ' as "take"', ' asking "Which, at {pot}?"'])
    lines = [f"{who} {choice}{words}"]
    if kind in ("card", "cards"):
        lines.append(at.fill(f"move {name} to <target>"))
    # A pick that was not made is `nothing`, and a seat that is nothing cannot be asked.
    return lines, after if kind != "seat" else at.knowing(**{name: "unused"})


def _may(at, depth):
    lines = [at.rng.choice(['may "go on"', 'left(me) may "step in"']), *block(at, depth + 1, 2)]
    return lines + (["else", *block(at, depth + 1, 1)] if at.chance(0.4) else []), at


def _secretly(at, depth):
    who, what = _fresh(at), f"{_fresh(at)}_bid"
    amount = at.rng.choice(["", ": 2", ": 1 or more"])
    head = f"each {who} in <seats> secretly chooses {what}{amount} from {who}.hand"
    lines = [at.fill(head), at.fill(f"    move {what} to <target>")]
    return lines, at


def leading_lines(at, picks):
    """An action's first lines, and the setting of the rest."""
    lines, picked = [], []
    for _ in range(picks):
        choice, at, kind = _choice(at, name := _fresh(at))
        lines.append(f"choose {choice}" + (' as "on"' if at.chance(0.2) else ""))
        picked.append((name, kind))
        is_readable = (name, kind) in at.names
        if kind == "cards" and is_readable and at.chance(0.8):
            test = at.rng.choice(SELECTION_TESTS).replace("X", name)
            lines.append(at.fill(f'require {test} else "That is no set."'))
        elif at.chance(0.25):
            more, at = _let(at, 0)
            lines += more[:1]
    if at.chance(0.4):
        lines.append(at.fill("require <truth> or <truth>"))
    moved = [at.fill(f"move {name} to <target>") for name, kind in picked if "card" in kind]
    # Some other line must follow, or a question in the rest would count as a leading line.
    return indented(lines + (moved or ["set flag = not flag"])), at
