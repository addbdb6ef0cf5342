"""A game with too many parts is refused before they are checked, and no other game is."""

import pytest

import cardwright
from cardwright import limits
from cardwright.check.context import Context
from cardwright.project import files
from harness.random_rulebooks import loaded, rulebook
from support import GAMES, bundled, load_text, sized, write

LIMIT = 5_000
START = "game Big\n    players 2\ntype T\nzone hand per player: secret\nvariable pot = 0\n"
PLAY_A_CARD = "action play\n    choose card from me.hand\n    run card.action\n"


def lines(count, line):
    return "".join(line.replace("#", str(n)).replace("@", str(n + 1)) + "\n" for n in range(count))


def cards(count, steps, name="C"):
    return lines(count, f'card "{name}#": T in hand\n    action\n{steps}')


def turn(acts):
    return "play\n    turn of 1\n" + lines(acts, "        act")


ENUMS = lines(30, "enum E#: V#")
ROUTES = {
    "acts times actions": turn(50) + lines(50, "action a#\n    require pot > #"),
    "acts times cards": turn(40) + PLAY_A_CARD + cards(40, "        require pot > #"),
    "an action's lines for each card": (
        turn(1) + PLAY_A_CARD + lines(50, "    add 1 to pot") + cards(40, "        stop")
    ),
    "mixes of types": (
        f"{ENUMS}play\n{lines(30, '    show(V#)')}effect show(x)\n{lines(60, '    add 1 to pot')}"
    ),
    "mixes that defines hand on": (
        f"{ENUMS}play\n{lines(30, '    add d0(V#) to pot')}define d15(x) = 1\n"
        + lines(15, "define d#(x) = d@(x)" + " + 1" * 6)
    ),
    "triggers for each mix": (
        f"{ENUMS}play\n{lines(30, '    show(V#)')}effect show(x)\n    stop\n"
        f"after show\n{lines(60, '    add 1 to pot')}"
    ),
    "defaults within defaults": (
        "play\n    add d0() to pot\ndefine d12() = 1\n"
        + lines(12, "define d#(x = d@() + d@()) = x")
    ),
}
LONG = cards(20, lines(50, "        add 1 to pot"))


def never(*arguments):
    raise AssertionError("the work was begun")


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(limits, "PROGRAM_SIZE", LIMIT)


@pytest.mark.parametrize("route", ROUTES)
def test_refuses_before_any_line_is_checked(tmp_path, small_limit, monkeypatch, route):
    monkeypatch.setattr(Context, "grow", never)
    with pytest.raises(cardwright.RulebookError, match="more than 5,000 parts"):
        load_text(tmp_path, START + ROUTES[route])


def test_refuses_long_rules_before_any_file_is_parsed(tmp_path, small_limit, monkeypatch):
    monkeypatch.setattr(files, "parse", never)
    write(tmp_path, "more.rules", LONG.replace('"C', '"D'))
    with pytest.raises(cardwright.RulebookError, match=r"more\.rules:\d+:1: .* 5,000 parts"):
        load_text(tmp_path, f"{START}use more\n{turn(1)}{PLAY_A_CARD}{LONG}")


@pytest.mark.parametrize(
    "patch", ["remove effect long", "replace effect long()\n    stop", "remove cards T"]
)
def test_what_a_variant_takes_away_does_not_count(tmp_path, small_limit, patch):
    long = "effect long()\n" + lines(1000, "    add 1 to pot")
    game = write(tmp_path, "big.rules", f"{START}play\n    stop\n{long}{LONG}")
    with pytest.raises(cardwright.RulebookError, match="5,000 parts"):
        cardwright.load(game)
    variant = write(tmp_path, "less.rules", f"variant less of big\n{patch}\n")
    assert cardwright.load(game, variants=[variant]).start(1).result


def test_descriptions_comments_and_messages_do_not_count(tmp_path, small_limit):
    words = "so many words " * 400
    body = f'    # {words}\n    say "{words}"\n' * 5
    game = load_text(tmp_path, f'{START}play\n    """{lines(5, words)}"""\n{body}')
    assert game.start(1).result


@pytest.mark.parametrize("source", [*GAMES, *range(sized(3, 12))])
def test_a_game_of_exactly_the_limit_loads(monkeypatch, source):
    def load():
        return cardwright.load(source) if source in GAMES else loaded(rulebook(source))

    size = (bundled(source) if source in GAMES else load())._checker._size
    monkeypatch.setattr(limits, "PROGRAM_SIZE", size)
    assert load()._checker._size == size
    monkeypatch.setattr(limits, "PROGRAM_SIZE", size - 1)
    with pytest.raises(cardwright.RulebookError, match="parts"):
        load()
