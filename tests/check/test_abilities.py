"""What cards do: each rule of docs/abilities.md, with the value that the page gives."""

import pickle

import pytest

import cardwright
from cardwright.engine.observer import table_of
from support import load_text, played, said, texts

TABLE = """
game Workshop
    players 2
type Unit: power = 1, flying = no
zone field per player: open
zone hand per player: secret
zone deck: hidden pile
zone grave: open pile
zone exile: open pile
variable gold = 0
variable noted = 0
variable life per player = 10
variable charge per card = 0
effect earn(amount: number)
    add amount to gold
effect hurt(victim: seat, amount: number)
    subtract amount from victim.life
define mine(name: name) = first(field[1] where it is name)
play
    repeat 3 times
        for player in seats
            turn of player
                act until done
"""


@pytest.fixture
def start(tmp_path):
    def started(text, *moves):
        return played(load_text(tmp_path, TABLE + text).start(1), *moves)

    return started


def value(state, name):
    return state.view(1, log=False)["variables"][name]


def seen(state, name, seat=1):
    return next(card for _, card in table_of(state, seat).cards() if card.name == name)


def test_two_doublers_double_twice_and_triggers_see_the_result(start):
    state = start(
        """
card "Mirror": Unit in field, 2 copies
    in field, would earn(amount) if me is 1
        earn(amount * 2)
after earn(amount)
    add amount to noted
action work
    earn(1)
""",
        "work",
    )
    assert (value(state, "gold"), value(state, "noted")) == (4, 4)


def test_a_rewrite_holds_through_effects_but_a_trigger_starts_afresh(start):
    state = start(
        """
effect earn_twice()
    earn(1)
    earn(1)
would earn(1)
    earn_twice()
after earn if noted is 0
    set noted = 1
    earn(1)
action work
    earn(1)
""",
        "work",
    )
    assert value(state, "gold") == 4


@pytest.mark.parametrize(
    ("guard", "lives"),
    [
        ("in field, before hurt(me, _) if me is 1\n        cancel", [10, 10]),
        ('in field, forbid hurt(me, _) if me is 1 because "Wall."', [10, 10]),
        ("in field, after setup\n        stop", [7, 10]),
        ("in field, would hurt(me, amount) if me is 1\n        hurt(2, amount)", [10, 7]),
    ],
)
def test_what_is_turned_aside_is_a_full_event(start, guard, lives):
    state = start(
        f"""
card "Mirror": Unit in field
    in field, would hurt(me, amount) if me is 2
        hurt(left(me), amount)
card "Guard": Unit in field
    {guard}
action zap
    hurt(2, 3)
""",
        "zap",
    )
    assert [value(state, f"life[{seat}]") for seat in (1, 2)] == lives


def test_a_rewritten_move_is_heard_where_it_goes_and_keeps_its_cause(start):
    state = start(
        """
card "Void": Unit in field
    in field, would move(card, _, grave) if me is 2
        move card to exile
card "Axe": Unit in hand
    action
        move mine("Void") to grave
after move(_, _, grave)
    add 1 to gold
after leaves(card, field, exile)
    say "{actor} exiles {card} with {cause}."
action cast
    choose card from me.hand
    run card.action
""",
        "cast Axe",
    )
    assert (value(state, "gold"), said(state)) == (0, ["Seat 1 exiles Void with Axe."])


def test_an_abandoned_rewrite_applies_again_next_time(start):
    state = start(
        """
would earn(1)
    add 1 to noted
    abandon the action
action work
    earn(1)
""",
        "work",
        "work",
    )
    assert (value(state, "gold"), value(state, "noted")) == (0, 2)


@pytest.mark.parametrize(
    "wipe",
    [
        "move field[1] to grave",
        "for card in field[1]\n        move card to grave",
        'together\n        move mine("Monk") to grave\n        move field[1] to grave',
    ],
)
def test_cards_that_leave_together_see_each_other_go(start, wipe):
    state = start(
        f"""
card "Ant": Unit in field
card "Monk": Unit in field
    in field, after leaves(card, field, grave) if card is not this and me is 1
        add 1 to noted
card "Yak": Unit in field
action wipe
    {wipe}
""",
        "wipe",
    )
    assert value(state, "noted") == 2


def test_a_card_that_left_is_read_as_it_was_even_by_a_define(start):
    state = start(
        """
define worth(card) = 10 * card.charge + card.power
card "Piggy": Unit in field
    in field, after leaves(this)
        earn(worth(this))
        add 100 to this.owner.life
action smash
    add 3 to mine("Piggy").charge
    mine("Piggy") gets power + 4
    move mine("Piggy") to grave
    set noted = worth(top(grave))
""",
        "smash",
    )
    assert [value(state, x) for x in ("gold", "life[1]", "noted")] == [35, 110, 1]


def test_the_newest_setting_wins_and_then_all_sums_apply(start):
    state = start(
        """
card "Ant": Unit in field
card "Drum": Unit in field
    in field, me.field - this get power + 2
action shrink
    mine("Ant") gets power - 1
    mine("Ant") gets power = 0 until the turn ends
    mine("Ant") gets power = 5 until mine("Drum") leaves
action drop
    move mine("Drum") to grave
""",
        "shrink",
    )
    (power,) = seen(state, "Ant", 2).altered
    assert (power.printed, power.value) == (1, 6)
    assert [(x.rule, x.sign, x.amount) for x in power.changes] == [
        *(("shrink", "=", 0), ("shrink", "=", 5), ("Drum", "+", 2), ("shrink", "-", 1)),
    ]
    assert seen(played(state, "drop"), "Ant").altered[0].value == -1
    assert seen(played(state, "done"), "Ant").altered[0].value == 0


def test_theft_keeps_a_stay_and_a_flicker_ends_it(start):
    rules = """
card "Ant": Unit in field
action grow
    mine("Ant") gets power + 3
action give
    move mine("Ant") to field[2]
    set gold = sum(field[2].power)
action flicker
    move mine("Ant") to exile
    move exile to field[1]
    set gold = sum(field[1].power)
"""
    assert value(start(rules, "grow", "give"), "gold") == 5
    assert value(start(rules, "grow", "flicker"), "gold") == 1


def test_set_and_add_change_what_lies_under_the_changes(start):
    state = start(
        """
always, seats get life + 5
action work
    add 1 to me.life
    set gold = printed(me.life)
""",
        "work",
    )
    assert (value(state, "life[1]"), value(state, "gold")) == (16, 11)


def test_a_lasting_block_does_not_hear_the_event_that_made_it(start):
    rules = """
action work
    when work
        earn(1)
    until work
        after turn
            add 1 to noted
"""
    assert value(start(rules, "work"), "gold") == 0
    assert value(start(rules, "work", "work"), "gold") == 1
    assert value(start(rules, "work", "work", "done", "work", "done"), "noted") == 2


def test_a_card_comes_back_when_its_jailer_leaves(start):
    state = start(
        """
card "Ant": Unit in field
action jail
    let prisoner = first(field[2])
    move prisoner to exile
    when mine("Ant") leaves
        move prisoner to field[2]
action drop
    move field[1] to grave
""",
        "jail",
    )
    assert [(x.seat, x.duration) for x in table_of(state, 2).lasting] == [
        (1, "when the card leaves")
    ]
    assert played(state, "drop").zones()["field[2]"] == ["Ant"]
    assert table_of(state, 2).lasting == ()


def test_a_standing_condition_runs_once_in_a_look_and_again_at_the_next(start):
    state = start("whenever gold > 0\n    add 1 to noted\naction work\n    earn(1)\n", "work")
    # Once as the action ends, and once before the next is asked for.
    assert value(state, "noted") == 2
    state = start(
        "whenever gold > 0\n    once each turn\n    add 1 to noted\naction work\n    earn(1)\n",
        "work",
    )
    assert value(state, "noted") == 1


def test_a_target_that_is_banned_leaves_if_able_with_nothing(start):
    rules = """
forbid targeted(2) if noted is 0 because "Safe."
card "Snoop": Unit in hand
    action
        target rival from seats - [me] if able
        say "{rival} is snooped."
action cast
    choose card from me.hand
    move card to grave
    run card.action
action expose
    set noted = 1
"""
    assert said(start(rules, "cast Snoop")) == ["Nothing is snooped."]
    assert texts(start(rules, "expose")) == ["cast Snoop on seat 2", "expose", "done"]


def test_made_cards_are_reused_and_no_variable_keeps_one_that_vanished(start):
    state = start(
        """
card "Chick": Unit, 2 copies
variable pet: card
action hatch
    create "Chick" in me.hand as chick
    set pet = chick
    add 1 to chick.charge
    earn(chick.charge)
action lose
    me.hand vanish
""",
        *["hatch", "hatch", "lose"] * 3,
    )
    assert (value(state, "gold"), value(state, "pet")) == (6, None)
    assert state.view(2)["log"][-1]["text"].endswith("Chick: hand[1] -> nothing")


def test_a_forbidden_position_stops_what_is_made_or_changed(start):
    state = start("""
card "Chick": Unit
forbid count(field[1]) > 2 or any(field[1] where it.power > 3) because "Too much."
action hatch
    create 3 "Chick" in me.field
action wait
    stop
after wait
    create 3 "Chick" in me.field as chicks
    chicks get power + 2
    chicks get power + 1
    set gold = 10 * count(chicks) + sum(chicks.power)
""")
    assert texts(state) == ["wait", "done"]
    assert value(played(state, "wait"), "gold") == 26


def test_a_cost_is_paid_as_the_card_is_played_even_if_it_never_happens(start):
    rules = """
card "Bribe": Unit in hand
    action
        choose amount from 1 to 3
        as a cost, hurt(me, amount), earn(amount)
        add amount to noted
action cast
    choose card from me.hand
    may "let it happen"
        run card.action
"""
    state = start(rules, "cast Bribe with 3")
    assert [value(state, x) for x in ("life[1]", "gold", "noted")] == [7, 3, 0]
    assert [value(played(state.copy(), x), "noted") for x in ("yes", "no")] == [3, 0]
    assert value(played(state, "yes"), "gold") == 3


def test_the_first_of_several_moments_ends_an_effect(start):
    rules = """
action focus
    me gets life + 5 until earn or the turn ends
    when earn(amount) until the turn ends
        add amount to noted
action work
    earn(2)
"""
    assert value(start(rules, "focus"), "life[1]") == 15
    state = start(rules, "focus", "work", "work")
    assert (value(state, "life[1]"), value(state, "noted")) == (10, 2)
    state = start(rules, "focus", "done", "work")
    assert (value(state, "life[1]"), value(state, "noted")) == (10, 0)


def test_once_counts_for_each_lasting_effect_and_only_once_ends_it(start):
    state = start(
        """
card "Ward": Unit in hand
    action
        move this to grave
        until my next turn ends
            would hurt(me, _)
                only once
            after earn
                once each turn
                add 1 to noted
                say "{this}"
action cast
    choose card from me.hand
    run card.action
action work
    earn(1)
action zap
    hurt(me, 3)
""",
        *("cast Ward", "work", "work", "done", "work", "done", "zap", "zap", "work"),
    )
    assert (value(state, "life[1]"), value(state, "noted")) == (7, 2)


def test_a_change_can_follow_a_card_until_it_leaves_a_zone(start):
    rules = """
card "Ant": Unit in hand, 2 copies
action hone
    choose card from me.hand
    card gets power + 2 until it leaves field
action put
    choose card from me.hand
    move card to me.field
action bounce
    move me.field to me.hand
action mix
    move me.hand to deck
    shuffle deck
    move deck to me.field
"""

    def powers(*moves):
        cards = table_of(start(rules, "hone Ant", *moves), 2).cards()
        return [
            x.altered[0].value if x.altered else 1 for zone, x in cards if zone.label == "field[1]"
        ]

    assert powers("put Ant (hone)") == [3]
    assert powers("put Ant (plain)") == powers("put Ant (hone)", "bounce", "put Ant") == [1]
    assert powers("mix") == [1, 1]


def test_an_effect_can_be_done_by_a_card_and_a_card_can_declare_what_it_needs(start):
    state = start(
        """
card "Bat": Unit in field
    variable bites per card = 0
    zone roost: open
    in field, after hurt(_, amount) if cause is this
        add amount to this.bites
        move this to roost
card "Moth": Unit in field
    zone roost: open
action bite
    hurt(2, 1)
    hurt(2, 4) by mine("Bat")
    set noted = sum(roost.bites)
""",
        "bite",
    )
    assert value(state, "noted") == 4


def test_a_wrong_move_is_refused_where_a_range_ends_in_a_sum(start):
    state = start("action bid\n    choose amount from 0 to me.life - gold\n")
    with pytest.raises(cardwright.IllegalMove, match='"11" is not a choice'):
        state.play("bid 11")


def test_a_game_keeps_its_own_names_for_the_new_words(start):
    state = start(
        """
variable first_owner per card = 7
variable target: seat = 2
card "Ant": Unit in field
effect leaves(amount)
    earn(amount)
effect create(amount)
    earn(amount)
effect targeted()
    earn(1000)
define printed(amount) = amount * 2
after leaves(amount)
    earn(amount)
action shuffle
    leaves(printed(mine("Ant").first_owner))
    create(1)
    shuffle deck
    target chooses amount from [100]
    earn(amount)
after shuffle
    add 1 to noted
""",
        "shuffle",
        "choose 100",
    )
    assert (value(state, "gold"), value(state, "noted")) == (129, 1)


CHEAPER = """
cards Unit in deck
    | name | power |
    | A    | 1     |
    | B    | 2     |
    | C    | 3     |
    | D    | 4     |
setup
    shuffle deck
    move top(deck, 2) to hand[2]
action bless
    hand[2] get power + 10 until my next turn starts
action weigh
    set gold = sum(hand[2].power) / 10
"""


def test_a_sample_keeps_a_change_on_the_places_that_had_it(start):
    state = start(CHEAPER, "bless")
    samples = [state.sample(1, seed) for seed in range(12)]
    assert len({tuple(each.zones()["hand[2]"]) for each in samples}) > 2
    assert {value(played(each, "weigh"), "gold") for each in samples} == {2}
    assert not [line for line in said(state) if "gets" in line]


def test_a_duration_survives_a_save_and_a_pickle(start, tmp_path):
    state = start(CHEAPER, "bless", "done")
    cardwright.save(state, tmp_path / "game.json")
    for each in (cardwright.resume(tmp_path / "game.json"), pickle.loads(pickle.dumps(state))):
        assert value(played(each, "weigh"), "gold") == 2
        assert value(played(each, "done", "weigh"), "gold") == 0
