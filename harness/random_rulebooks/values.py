"""Random expressions, each of a wanted kind, over the components that `books` declares."""

import re

from attrs import evolve, frozen

#: For each kind, the ways to write one. `<kind>` is a value to fill in. `<it:kind>` may also speak
#: of `it`, a card. The first way needs nothing filled in, so that every expression ends.
FORMS = {
    "number": [
        "<small>", "pot", "limit", "turn_number", "players", "<seat>.chips", "<card>.power",
        "<card>.damage", "count(<pile>)", "count(<cards>)", "count(<seat>.hand)",
        "sum(<cards>.power)", "(<number> + <number>)", "(<number> - <number>)",
        "(<number> * <small>)", "(<number> / 2)", "(<number> mod 3)", "(<number> / players)",
        "(<number> mod max(1, <number>))", "(7 / max(1, <number>))", "(-pot)",
        "min(<number>, <number>)", "max(<cards>.power)", "min(<cards>.damage)",
        "number(<suit>)", "number(<truth>)", "number(<seat>)", "position(<card>, <cards>)",
        "(if <truth> then <number> else <number>)", "sum(<it:number> for each_one in <cards>)",
        "count(subsets(first(<cards>, 3)))", "count(subsets(first(<cards>, 4), 2))",
        "sum(1 to min(3, <number>))", "count(unique(<cards>.suit))", "count(<card>.tags)",
        "quotient(<number>, 2)", "repetitions()", "<seat>.purse", "height[<suit>]", "sum(height)",
        "count(<seat>.traps)",
        "<seat>.dial[<small>]", "sum(seats.bid)", "first(<small> down to 1)",
        "count(groups(<cards> by it.suit))", "count(runs(first(<cards>, 5) by it.power, 2))",
        "worth(<card>)", "tally(<cards>)", "tally(<cards>, bonus: <number>)",
    ],
    "truth": [
        "strict", "flag", "yes", "<number> < <number>", "<number> <= <number>",
        "<number> > <number>", "<number> >= <number>", "<number> is <number>",
        "(<truth> and <truth>)", "(<truth> or <truth>)", "not (<truth>)", "<card> is nothing",
        "<card> is Unit", "<card> is not <name>", "<card>.flying", "<card>.suit is <suit>",
        "<card> in <cards>", "<card> not in <zone>", "<cards> has <name>", "<cards> has Spell",
        "<cards> has [<name>, <name>]", "<cards> is empty", "<pile> is not empty",
        "any(<cards> where <it:truth>)", "any(<cards> where it.suit is <suit>)",
        "all(<it:truth> for each_one in <cards>)", "<seat> is <seat>", "<seat> in <seats>",
        "<cards>.power is [1, 2]", "<card>.zone is <zone>", "fits(<cards>, <card>)",
        "<card> is face down", "<card> in <seat>.traps", "<seat>.bid is 0", "<seat>.bid is nothing",
    ],
    "card": [
        "first(table)", "marked", "last(<cards>)", "first(<cards>)", "top(<open pile>)",
        "bottom(<open pile>)", "<cards>[2]", "highest(<cards> by <it:number>)",
        "lowest(<cards> by [it.power, <it:number>])", "<card>.host",
        "(if <truth> then <card> else <card>)",
    ],
    "cards": [
        "(table where yes)", "memo", "listed(<zone>)", "listed(<zone>)", "seats.front",
        "(<cards> where <it:truth>)", "(<cards> + <cards>)", "(<cards> - <card>)",
        "top(<open pile>, 2)", "first(<cards>, <number>)", "reversed(<cards>)",
        "unique(<cards>)", "sorted(<cards> by <it:number>)", "<cards>.attached",
        "above(top(<open pile>, 2)[1])", "first(groups(<cards> by <it:number>))",
        "first(best_split(subsets(first(<cards>, 3)) by sum(it.power)))",
        "(<seat>.traps where it is face up)",
        "matching(<cards>, [<name>, <name>])", "(<zone> where it.power > <small>)",
    ],
    "seat": [
        "active", "leader", "left(<seat>)", "right(<seat>)", "seat(1)", "first(<seats> + active)",
        "around(active)[1 + <number> mod players]", "seat(1 + <number> mod players)",
    ],
    "seats": [
        "seats", "around(<seat>)", "opponents(<seat>)", "(seats where it.chips > <small>)",
        "still_in(<seats>)",
    ],
    "suit": ["Red", "Green", "Blue", "<card>.suit"],
    "zone": ["table", "table", "<seat>.front", "<open pile>", "<seat>.slot[2]"],
    "open pile": ["stash[1]", "stash[2]", "rack[Red]"],
    "pile": ["deck", "discards", "<open pile>"],
    "target": [
        "table", "discards", "discards", "<zone>", "<seat>.hand", "<seat>.hand", "deck", "vault",
        "<seat>.shared", "<seat>.kitty", "<seat>.traps",
    ],
    #: Cards that may be unseen. A discreet rulebook moves these, and never looks at them.
    "some cards": [
        "top(deck)", "top(deck, 2)", "top(discards)", "<seat>.hand", "<seat>.shared", "vault",
        "face_down(<seat>.traps)", "<seat>.traps (face down)",
        "random(<seat>.hand)", "random(vault)", "<cards>", "<card>", "<card>",
        "(all_cards where it.zone is vault or it in <seat>.hand)",
        "sorted(<seat>.hand + vault + <seat>.front by it.power)",
    ],
}  # fmt: skip
#: Further forms, which look at cards and variables that some seat cannot see.
PRYING = {
    "number": ["<seat>.guess"],
    "card": ["top(deck)", "top(discards)"],
    "cards": ["listed(<seat>.hand)", "top(deck, 3)", "(all_cards where <it:truth>)"],
    "zone": ["<seat>.hand", "vault"],
    "suit": ["<seat>.wish"],
}
_HOLE = re.compile(r"<(it:)?([a-z][a-z ]*)>")
_DEEPEST = 3


@frozen
class Setting:
    """Where a line stands: the names that it can use, and what it may do."""

    rng: object
    #: The names of the game's cards.
    faces: tuple[str, ...]
    #: No rule goes by anything that some seat cannot see.
    discreet: bool
    #: Each local, with its kind.
    names: tuple[tuple[str, str], ...] = ()
    #: The defines that it must not use, since it is one of them or comes before them.
    unready: tuple[str, ...] = ()
    #: The effects that it may run, and the words such as `ask` and `cancel` that it may use.
    effects: tuple[str, ...] = ()
    may: frozenset[str] = frozenset()

    def knowing(self, **kinds):
        return evolve(self, names=(*self.names, *kinds.items()))

    def allowing(self, *words):
        return evolve(self, may=self.may | {*words})

    def without(self, *words):
        return evolve(self, may=self.may - {*words})

    def chance(self, share):
        return self.rng.random() < share

    def fill(self, form, depth=0):
        """The form, with a random value in each of its holes."""
        item = "each_one" if "each_one" in form else "it"

        def filled(hole):
            if not hole[1]:
                return self.value(hole[2], depth + 1)
            inner = evolve(self, names=(*(x for x in self.names if x[0] != item), (item, "card")))
            if self.chance(0.3):
                return inner.value(hole[2], depth + 1)
            about_it = [
                each for each in FORMS[hole[2]] if "<card>" in each and self._is_ready(each)
            ]
            return inner.fill(self.rng.choice(about_it).replace("<card>", item, 1), depth + 1)

        return _HOLE.sub(filled, form)

    def value(self, kind, depth=0):
        rng = self.rng
        if kind == "small":
            return str(rng.randint(0, 4))
        if kind == "name":
            return f'"{rng.choice(self.faces)}"'
        locals_ = [name for name, its_kind in self.names if its_kind == kind]
        if locals_ and self.chance(0.55):
            return rng.choice(locals_)
        forms = FORMS[kind] + ([] if self.discreet else PRYING.get(kind, []))
        forms = [form for form in forms if self._is_ready(form)]
        if depth >= _DEEPEST:
            forms = [form for form in forms if not _HOLE.search(form.replace("<small>", ""))]
        return self.fill(rng.choice(forms), depth)

    def _is_ready(self, form):
        return not any(f"{name}(" in form for name in self.unready)
