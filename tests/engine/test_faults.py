"""Rules that go wrong in play end in an error at their line."""

import textwrap

import pytest

from cardwright import RulebookError

RUNAWAYS = {
    "an endless loop": ("repeat\n    move top(deck) under deck", "steps"),
    "a question that is never put": ("repeat\n    seat(1) chooses c from table", "steps"),
    "a very long count": ("repeat 1000000000000 times\n    shuffle deck", "steps"),
    "loops within loops": (
        "let n = count((1 to 9999) where count(x for x in 1 to 9999 where x > it) > 0)",
        "steps",
    ),
    "a growing number": ("let n = 2\nrepeat\n    set n = n + n", "number has grown"),
    "a growing list": ("let l = [1]\nrepeat\n    set l = l + l", "list has grown"),
    "a huge range": ("let l = (1 to 999999999)", "list has grown"),
    "too many subsets": ("let l = subsets(1 to 200)", "list has grown"),
    "one list held many times": ("let r = 1 to 20000\nlet big = (r for x in r)", "steps"),
    "more words than can be read": ('let r = 1 to 40000\nrepeat 99 times\n    say "{r}"', "steps"),
    "a division by zero": ("let n = 1 / count(table)", "divides by zero"),
    "a turn of nobody": ("turn of top(pile).owner\n    stop", "needs a seat"),
    "nothing to abandon": ("abandon the action", "no action"),
    "a hidden host": ('attach "A" to "B"', "nothing can be attached"),
}


@pytest.mark.parametrize(("lines", "message"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_runaway_rule_is_stopped_at_its_line(game, lines, message):
    with pytest.raises(RulebookError, match=message) as caught:
        game(f"play\n{textwrap.indent(lines, '    ')}\n").start(1)
    assert caught.value.diagnostics[0].span.line_text.strip() in map(str.strip, lines.split("\n"))


def test_an_error_gives_the_chain_that_led_to_it_and_how_to_repeat_it(game):
    rules = """
        define share(n) = 10 / n
        effect pay(n)
            say "{share(n)}"
        card "Tax": Token in hand, worth 0
            action
                pay(this.worth)
        action play
            choose card from me.hand
            run card.action
        play
            turn of 1
                act
    """
    state = game(rules).start(7)
    with pytest.raises(RulebookError) as caught:
        state.play("play Tax")
    error = caught.value.diagnostics[0]
    assert error.span.line_text.startswith("define share")
    assert [note.text for note in error.notes[:3]] == [
        f"by way of {r}" for r in ("pay", "Tax", "play")
    ]
    assert "seed 7" in error.notes[-1].text
    assert error.notes[-1].text.endswith("play Tax")
    for use in (state.moves, lambda: state.play("play Tax"), lambda: state.view(1)):
        with pytest.raises(RulebookError):
            use()


def test_a_long_chain_of_effects_needs_no_deep_stack(game):
    chain = "".join(f"effect e{n}()\n    e{n + 1}()\n" for n in range(400))
    state = game(f"{chain}effect e400()\n    end the game won by 1\nplay\n    e0()\n").start(1)
    assert state.result.winners == (1,)
