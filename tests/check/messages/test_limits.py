"""Input past each documented limit is refused by name, and input just inside it is taken."""

import re

import pytest

import cardwright
from cardwright import limits
from message_cases import TextFile, lay_out, written_up
from support import ROOT, cli


def lines(count, line):
    return "".join(line.replace("#", str(n)).replace("@", str(n + 1)) + "\n" for n in range(count))


def house(text, **others):
    return {"house.rules": f"variant house of tiny\n{text}\n", **others}


def on_gain(text):
    return f"after gain(player, card)\n{text}"


def files(count):
    used = {f"f{n}.rules": "" for n in range(count - 2)}
    return house(lines(count - 2, "use f#"), **used)


def defines(depth):
    chain = lines(depth - 1, "define d#() = d@()")
    return house(f"{chain}define d{depth - 1}() = 1\n" + on_gain("    add d0() to pot"))


def mixes(count):
    enums = lines(count, "enum E#: V#")
    return house(f"{enums}effect show(x)\n    stop\n" + on_gain(lines(count, "    show(V#)")))


def loops(depth):
    nested = "".join(f"{'    ' * level}for n{level} in seats\n" for level in range(1, depth + 1))
    return house(on_gain(f"{nested}{'    ' * depth}    add 1 to pot"))


def picks(count):
    return house("action pile_up\n" + lines(count, "    choose n# from [1]"))


def fields(count):
    return house("type Wide: " + ", ".join(f"f{n}" for n in range(count - 2)))


def names(count):
    # me, actor, cause, player and card are in use already.
    return house(on_gain(lines(count - 5, "    let n# = 1")))


#: For each limit: its value, and a game that goes that far. tiny.rules has 7 cards and 7 zones.
EXACT = {
    "line": (limits.LINE, lambda n: house("#" * n)),
    "files": (limits.FILES, files),
    "cards": (limits.CARDS, lambda n: house(f'card "Pawn": Trick in deck, {n - 7} copies')),
    "fields": (limits.FIELDS, fields),
    "zones": (limits.ZONES, lambda n: house(f"zone row[{n - 7}]: open")),
    "players": (limits.PLAYERS, lambda n: house(f"change players 2 to {n}")),
    "names_in_a_rule": (limits.NAMES, names),
    "defines_within_defines": (limits.CALL_DEPTH, defines),
    "wrappers": (limits.CALL_DEPTH, lambda n: house(lines(n, "wrap setup\n    original()"))),
    "mixes_of_kinds": (limits.SIGNATURES, mixes),
    "lists_within_lists": (limits.LIST_DEPTH, lambda n: house(f"option o = {'[' * n}1{']' * n}")),
    "nested_loops": (limits.LOOPS, loops),
    "picks": (limits.LOOPS, picks),
    "number": (limits.NUMBER, lambda n: house(f"option o = {n}")),
    "items_in_a_list": (limits.LIST_ITEMS, lambda n: house(f"option o = 1 to {n}")),
}
WIDE = ",".join(f"c{n}" for n in range(101))
SHEET = 'cards Trick in deck from "t.csv"'
BEYOND = {name: lambda make=make, most=most: make(most + 1) for name, (most, make) in EXACT.items()}
BEYOND |= {
    "bytes_in_a_file": lambda: house(lines(limits.FILE_BYTES // 1000, "-" * 999)),
    "copies": lambda: house('card "Pawn": Trick in deck, 1000000000 copies'),
    "copies_in_every_zone": lambda: house(
        'zone row[900]: open\ncard "P": Trick in row, 20000 copies'
    ),
    "values_in_variables": lambda: house(
        'card "Pawn": Trick in deck, 19000 copies\n' + lines(60, "variable v# per card = 0")
    ),
    "nested_brackets": lambda: house(f"option o = {'[' * 5000}1{']' * 5000}"),
    "nested_lists_within_the_nesting": lambda: house(f"option o = {'[' * 50}1{']' * 50}"),
    "chained_operators": lambda: house("option o = 1" + " + 1" * 2000),
    "lists_made_in_a_rule": lambda: house(on_gain("    let deep = [[[[pot]]]]")),
    "a_sum_of_constants": lambda: house("option o = 1000000000 * 1000000000"),
    "errors": lambda: house(lines(60, "option o# = 1 / 0")),
    "rows": lambda: house(SHEET, **{"t.csv": "name\n" + lines(limits.CARDS + 1, "c#")}),
    "columns": lambda: house(SHEET, **{"t.csv": "name" + "," * 17_000 + "x\n"}),
    "titled_columns": lambda: house(SHEET, **{"t.csv": f"name,{WIDE}\n"}),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refusal(sources):
    lay_out(sources)
    done = cli("check", "house.rules")
    assert done.exit_code == 1
    assert re.match(r"\w+\.(rules|csv):\d+:\d+: error: ", done.output)
    shown = done.output.split("\n\n")
    output = "\n\n".join(shown if len(shown) < 6 else [shown[0], "...", *shown[-2:]])
    return written_up(sources, "cardwright check house.rules", output)


@pytest.mark.parametrize("limit", BEYOND)
def test_refuses(limit, snapshot):
    assert refusal(BEYOND[limit]()) == snapshot(extension_class=TextFile)


@pytest.mark.parametrize("limit", EXACT)
def test_a_game_right_at_the_limit_starts(limit):
    most, make = EXACT[limit]
    lay_out(make(most))
    assert cardwright.load("house.rules").start(seed=1).moves()


def test_rules_that_come_to_too_many_parts(snapshot):
    # Each act holds its own copy of every action's leading lines.
    sources = house(lines(600, "action a#\n    require pot > #") + on_gain(lines(600, "    act")))
    assert refusal(sources) == snapshot(extension_class=TextFile)


def test_defines_that_each_nest_deeply(snapshot):
    chain = lines(19, "define d#() = " + "max(0, " * 50 + "d@()" + ")" * 50)
    sources = house(f"{chain}define d19() = 1\n" + on_gain("    add d0() to pot"))
    assert refusal(sources) == snapshot(extension_class=TextFile)


def test_the_reference_states_every_limit():
    page = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
    table = page.partition("## Limits")[2]
    for name, value in vars(limits).items():
        if name.isupper() and name not in ("COMBINATIONS", "MOVE_TEXT"):  # Those bound moves.
            assert re.search(rf"\| {value:,}\b(?!,\d)", table), name
