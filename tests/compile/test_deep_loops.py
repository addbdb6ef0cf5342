"""Whatever is within the limit on loops compiles and plays, in every build."""

import pytest

import cardwright
from cardwright import limits
from cardwright.game import Build
from harness.random_rulebooks import loaded
from support import played, said, texts

START = """game Deep
    players 2
option busy = no
type T
zone pile: open
zone bin: open
variable pot = 0
variable two = 2
card "A": T in pile, 2 copies
effect sweep()
    for seat in seats
        add count(seats where it is seat) to pot
effect ask()
    active may "go on"
        stop
"""


def nest(depth, *lines, indent=1, loop="for n# in [1]"):
    heads = ["    " * (indent + n) + loop.replace("#", str(n)) for n in range(depth)]
    return "\n".join([*heads, *("    " * (indent + depth) + line for line in lines)]) + "\n"


def game(body, more="", build=Build.FAST):
    return loaded(f'{START}{more}play\n{body}    say "{{pot}}"\n', build)


MOST = limits.LOOPS
DEEP_EFFECT = "effect leave()\n" + nest(MOST, "add 1 to pot", "stop") + "    sweep()\n"
DEEP_DEFINE = "define deep()\n    let sum = 0\n" + nest(
    MOST,
    "add count(seats where two > 1) to sum",
    "if sum > 4 then answer sum",
    loop="for n# in seats",
)


@pytest.mark.parametrize("build", Build)
@pytest.mark.parametrize(
    ("body", "more", "pot"),
    [
        (nest(MOST, "add n0 + n19 to pot"), "", 2),
        (nest(MOST, "sweep()"), "", 2),
        (nest(MOST, "move pile to bin", "add count(bin where two > 1) to pot"), "", 2),
        (nest(MOST, "add 1 to pot", loop="repeat while pot < 3"), "", 3),
        (nest(MOST, "add 1 to pot", "stop repeating", "add 9 to pot"), "", 1),
        ("    add deep() to pot\n", DEEP_DEFINE, 6),
        ("    leave()\n", DEEP_EFFECT, 1),
    ],
    ids=["plain", "an effect", "moves and where", "repeat", "stop repeating", "answer", "stop"],
)  # fmt: skip
def test_a_nest_at_the_limit_gives_the_right_value(body, more, pot, build):
    assert said(game(body, more, build).start(1)) == [str(pot)]


@pytest.mark.parametrize("build", Build)
def test_picks_at_the_limit_are_offered(build):
    picks = "".join(f"    choose n{n} from [1]\n" for n in range(MOST))
    action = (
        f"action pick\n{picks}    require any(seats where number(it) > n19)\n    add 5 to pot\n"
    )
    state = game("    turn of 1\n        act\n", action, build).start(1)
    assert said(played(state, *texts(state))) == ["5"]


@pytest.mark.parametrize("build", Build)
@pytest.mark.parametrize("loop", ["for n# in [1]", "repeat 1 times", "repeat until pot > 0"])
def test_one_more_is_refused_at_its_line(build, loop):
    with pytest.raises(cardwright.RulebookError, match="too many loops") as caught:
        game(nest(MOST + 1, "add 1 to pot", loop=loop), build=build)
    assert caught.value.diagnostics[0].span.line == START.count("\n") + 1 + MOST + 1


@pytest.mark.parametrize("build", Build)
def test_loops_that_pause_do_not_count(build):
    body = "    turn of 1\n" + nest(MOST + 3, "ask()", "add 1 to pot", indent=2)
    assert said(played(game(body, build=build).start(1), "no")) == ["1"]


@pytest.mark.parametrize("build", Build)
def test_loops_that_never_run_do_not_count(build):
    idle = "effect idle()\n" + nest(MOST + 1, "add 1 to pot")
    body = "    if busy\n" + nest(MOST + 1, "add 1 to pot", indent=2)
    assert said(game(body, idle, build).start(1)) == ["0"]
