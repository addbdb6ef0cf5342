"""Each kind of step: what it does, how it fails, and how a mistake in it is told."""

import random
from collections import Counter

import pytest

from cardwright import RulebookError
from cardwright.diagnostics import Report, Source
from cardwright.scenarios import testing
from cardwright.scenarios.files import find, game_of
from cardwright.scenarios.running import start_at
from cardwright.syntax.parser import parse_scenarios
from cardwright.syntax.scenario_builder import move_text, quoted
from market import MARKET, scenario_file, verdict
from support import cli, play_out, write


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One folder and one tester, so that the game is loaded once."""
    return tmp_path_factory.mktemp("market"), testing.Tester()


@pytest.fixture
def run(shared, monkeypatch):
    folder, tester = shared
    monkeypatch.chdir(folder)
    return lambda steps: verdict(scenario_file(folder, steps.replace("; ", "\n")), tester)


@pytest.fixture(scope="module")
def market(shared):
    return game_of(find(scenario_file(shared[0], "seed 1")))


def position(game, steps, seed=1):
    return start_at(game, 'scenario "x"\n    ' + steps.replace("; ", "\n    ") + "\n", seed)


HANDS = 'given hand[1]: "Fig", "Apple"; given hand[2]: "Plum", "Pear"; '

PASSING = [
    HANDS + 'play sell Fig; expect coins[1] is 3; expect scores: 3, 0; expect top of waste: "Fig"',
    HANDS + 'allow sell Fig; expect "Fig" in hand[1]; expect seat 1 decides',
    HANDS + 'refuse sell Apple because "too cheap"; refuse sell Plum; refuse "sell Plum"',
    HANDS + "play SELL  fig  # a comment; expect seat 2 decides",
    HANDS + 'given stall: nothing; expect moves: "grab", "drop fig", "drop Apple", "sell Fig"',
    HANDS + 'given coins[1] = 3; play sell Fig; expect winners: 1; refuse grab because "over"',
    HANDS + "given first_player = 2; expect seat 2 decides; expect active is 2",
    HANDS + 'force pick: "Plum"; play grab; expect hand[1]: "Plum", "Fig", "Apple"',
    HANDS + 'force pick: "Pear"; play grab; expect hand[2]: "Plum"',
    HANDS + 'play grab; expect seat 2 reads "You lose"; expect seat 1 does not read "You lose"',
    HANDS + 'play grab; expect log has "you lose"; play steal Melon; expect "lose" not in log',
    HANDS + 'expect seat 1 sees "Fig"; expect seat 2 does not see "Fig" in hand[1]',
    HANDS + "expect seat 1 sees hand[1]; expect seat 1 does not see hand[2]",
    HANDS + 'play drop Apple; given hand[2]: "Fig"; play sell Fig; expect count(hand[1]) is 2',
    HANDS + 'let held = hand[1] where yes; play drop Fig; expect held has "Fig"',
    "expect seat 1 sees wish[1]; expect seat 2 does not see wish[1]; expect seat 2 sees coins[1]",
    'force shuffle: "Net", "Fig", "Plum"; expect hand[1]: "Net", "Fig"; expect "Plum" in hand[2]',
    HANDS + 'given deck: nothing; given waste: "Net", 2 "Pear"; force shuffle: "Net", "Fig"; '
    'play drop Fig; expect hand[1]: "Apple", "Net"; expect deck: "Fig", 2 "Pear"',
    'given cart[2]: "Net" on "Fig"; refuse steal Fig because "in the Net"; '
    'expect cart[2]: "Fig", "Net" on "Fig"',
    'given cart[2]: "Net" on "Fig"; allow grab; given hand[1] has "Fig"; expect "Net" in deck',
    'given cart[2]: "Net" on "Fig"; allow grab; given cart[2]: "Fig"; allow steal Fig',
    'given cart[1]: "Fig"; given "Fig".bruises = 2; expect "Fig".bruises is 2',
    "given cart[1]: all_cards where it.price is 2; expect sum(cart[1].price) is 8",
    'given hand[1]: ["Fig",\n    "Plum"]; expect hand[1]: "Plum", "Fig"',
    'given hand[1]: 2 "Pear"; given stall: 2 "Apple"; '
    'expect moves: "sell Pear", "drop Pear", "steal Apple", "grab"',
    "players 3; option goal = 2; expect players is 3 and goal is 2",
    "autoplay 3 moves; expect turn_number is 4; autoplay until turn_number is 5; autoplay",
]


@pytest.mark.parametrize("steps", PASSING)
def test_steps_that_hold(run, steps):
    assert run(steps) == ""


FAILING = [
    ("expect count(hand[1]) is 3", "count(hand[1]) is 3", "count(hand[1]) is 2"),
    ("expect coins[1] is 0 and coins[2] > 0", "coins[2] > 0", "coins[2] is 0"),
    ('expect "Plum" in hand[1]', '"Plum" in hand[1]', "hand[1] holds Apple, Fig"),
    ('expect hand[1]: "Fig"', "Fig", "Apple, Fig"),
    ('expect hand[1]: 2 "Apple", "Fig"', "Apple, Apple, Fig", "Apple, Fig"),
    ('given waste: "Net", "Pear"; expect waste: "Pear", "Net"', "Pear, Net", "Net, Pear"),
    ('given waste: "Net", "Pear"; expect top of waste: "Pear"', "Pear", "Net"),
    ("expect scores: 0, 1", "0, 1", "0, 0"),
    ("expect winners: nothing", "won by nobody", "the game goes on"),
    ("given coins[1] = 3; play sell Fig; expect winners: 2", "won by seat 2", "won by seat 1"),
    ("expect seat 2 decides", "seat 2 decides", "seat 1 decides"),
    ('expect moves: "grab"', "grab", "drop Apple; drop Fig; grab; sell Fig; steal Melon"),
    ("play sell Apple", "a legal move for seat 1", "it is refused: Apple is too cheap."),
    ("allow sell Apple", "a legal move for seat 1", "it is refused: Apple is too cheap."),
    ("refuse sell Fig", "a refusal", "the move is legal for seat 1"),
    ('refuse sell Apple because "dear"', 'a refusal with "dear"', "another reason: Apple is too"),
    ('play drop Fig; expect log has "Plum"', 'a line with "Plum"', "Seat 1: drop Fig"),
    ('play drop Fig; expect "Fig" not in log', 'no line with "Fig"', "Seat 1: drop Fig"),
    ('expect question has "zebra"', 'a question with "zebra"', "seat 1 decides"),
    ('expect seat 2 sees "Fig"', 'seat 2 sees "Fig"', "it does not see Fig"),
    ('expect seat 1 sees "Fig" in stall', "seat 1 sees", "it does not see Fig"),
    ("expect seat 1 does not see hand[1]", "seat 1 does not see hand[1]", "it sees Fig, Apple"),
    ("expect seat 2 sees wish[1]", "seat 2 sees wish[1]", "it is hidden"),
    ("autoplay until turn_number is 99", "that it comes to pass", "the game ended first"),
]


@pytest.mark.parametrize(("steps", "expected", "found"), FAILING)
def test_a_failure_shows_the_step_what_was_expected_and_what_was_found(run, steps, expected, found):
    report = run(HANDS + steps)
    assert report.startswith(f"scenarios/a.rules:{5 + steps.count('; ')}:5: error: ")
    assert steps.split("; ")[-1] in report
    assert f"expected: {expected}" in report
    assert f"found: {found}" in report


MISTAKES = [
    ('given hand[1]: "Figg"', 'did you mean "Fig"?'),
    ("given hand[1]: Fig", "name goes in quotes"),
    ('given hnad[1]: "Fig"', 'called "hnad"'),
    ('given hand: "Fig"', "each seat has its own hand"),
    ('given hand[3]: "Fig"', "no such zone with 2 players"),
    ('given hand[1]: "Fig"; given stall: "Fig"', "Fig is placed twice"),
    ('given hand[1]: "Fig", "Fig"', "Fig is placed twice"),
    ('given hand[1]: 3 "Pear"; given top of deck: 2 "Pear"', "only 4 of Pear"),
    ('given hand[1]: 99999999 "Pear"', "from 1 to 20,000"),
    ('given hand[1]: "Fig"; given hand[1]: "Plum"', "hand[1] is stated twice"),
    ("given stall: the rest; given waste: the rest", "only one zone can take the rest"),
    ('given top of stall: "Fig"', "stall is no pile"),
    ('given bottom of deck: "Fig"', 'write "top of"'),
    ('given hand[1]: "Net" on "Fig"', "nothing can be attached to a card in hand[1]"),
    ('given cart[1]: "Melon", "Quince"', "the rules forbid this position: Too heavy."),
    ("given coins[3] = 1", "no such seat"),
    ("given coins[1] = yes", "must be a number"),
    ("given coins[1]: 4", "a variable, not a zone"),
    ("given goal = 1", "option NAME = VALUE"),
    ('given deck = "Fig"', "after a colon"),
    ('autoplay; given hand[1]: "Fig"', "the game is over"),
    ('allow grab; force pick: "Fig"', "no pick after this line"),
    ('force shuffle: "Melon"', "no shuffle after this line"),
    ('force pick: "Fig", "Plum"', "a pick gives one thing"),
    ('force deal: "Fig"', '"deal" cannot be forced'),
    ("refuse sel Fig", 'did you mean "sell"?'),
    ("refuse sell Figg", 'no word "Figg"'),
    ("expect coins[1] = 3", 'write "is"'),
    ("expect coins[1]", "must be yes or no"),
    ("expect scores: 1", "each of the 2 seats"),
    ("expect winners: 3", "no seat 3"),
    ("expect seat 5 decides", "no seat 5"),
    ("expect player 1 decides", 'write "seat"'),
    ('expect log has ""', "some words"),
    ("expect 1 / coins[1] is 0", "zero"),
    ("expct coins[1] is 0", 'did you mean "expect"?'),
    ("play", "write the move after it"),
    ('given hand[1]: "Fig",', "[brackets]"),
    ("when grab", 'write "play"'),
    ("play grab; seed 2", "comes before the first step"),
    ("players 9", "9"),
    ("option gaol = 3", "gaol"),
    ("variants nowhere", "nowhere: there is no such variant"),
    ('variants "../../elsewhere.rules"', "only within its game's folder"),
]


@pytest.mark.parametrize(("steps", "words"), MISTAKES)
def test_a_mistake_is_told_at_its_line(run, steps, words):
    report = run(steps)
    assert report.startswith(f"scenarios/a.rules:{3 + steps.count('; ')}:")
    assert words in report


def test_one_scenario_s_mistake_does_not_reach_the_next(run):
    assert run("expect nonsense is 1") == run("expect nonsense is 1") != ""
    assert run("expect turn_number is 1") == ""


def test_a_rule_that_fails_names_its_line_and_the_step(tmp_path):
    game = MARKET.replace("add fruit.price to", "add 1 / me.coins to")
    report = verdict(scenario_file(tmp_path, 'given hand[1]: "Fig"\nplay sell Fig', game))
    assert "market.rules:" in report.splitlines()[0]
    assert "a.rules:4:5: note: during this step" in report


@pytest.mark.parametrize("seed", range(8))
def test_what_is_not_stated_keeps_its_size_and_no_card_is_lost(market, seed):
    state = position(market, 'given hand[1]: "Fig", "Plum", "Net"; given top of deck: "Pear"', seed)
    zones = state.zones()
    assert sorted(zones["hand[1]"]) == ["Fig", "Net", "Plum"]
    assert (len(zones["hand[2]"]), len(zones["deck"]), zones["deck"][0]) == (2, 8, "Pear")
    assert Counter(name for cards in zones.values() for name in cards) == {
        name: card["copies"] for name, card in market.cards.items()
    }
    assert set(state.view(1)["zones"]["hand[2]"] + state.view(1)["zones"]["deck"]) == {None}
    assert len(position(market, 'given hand[1] has "Net"', seed).zones()["hand[1]"]) == 2


def test_cards_pushed_out_go_home_or_aside_or_to_the_rest(market):
    assert len(position(market, "given hand[1]: nothing").zones()["deck"]) == 11
    aside = position(market, 'given stall: "Melon"').zones()
    assert not any("Quince" in cards for cards in aside.values())
    rest = position(market, 'given stall: "Melon"; given cart[2]: the rest').zones()
    assert rest["cart[2]"] == ["Quince"]


def test_an_arranged_position_can_be_sampled_and_played_out(market):
    state = position(market, 'given deck: "Fig", "Net"; given cart[1]: "Plum"')
    held = Counter(name for cards in state.zones().values() for name in cards)
    for seed in range(10):
        sample = state.sample(1, seed)
        assert sample.view(1)["zones"] == state.view(1)["zones"]
        assert Counter(name for cards in sample.zones().values() for name in cards) == held
        play_out(sample, seed)


def test_a_position_is_rebuilt_from_the_scenario_s_text(shared, market):
    scenario = find(scenario_file(shared[0], 'seed 5\ngiven hand[2]: "Fig"\nplay grab'), "one")
    state = start_at(market, scenario.text, scenario.seed)
    assert (scenario.seed, state.turn, state.zones()["hand[2]"]) == (5, 1, ["Fig"])
    with pytest.raises(RulebookError, match='no scenario called "two"'):
        find(scenario.path, "two")


def test_givens_wait_for_a_set_up_that_asks_questions(tmp_path):
    game = MARKET.replace("    deal(2)\n", '    deal(2)\n    seat(1) may "wait"\n        stop\n')
    steps = 'given hand[1]: "Melon"\nexpect "Melon" in stall'
    assert "the set-up never ended" in verdict(scenario_file(tmp_path, steps, game))
    assert not verdict(scenario_file(tmp_path, f'{steps}\nplay no\nexpect hand[1]: "Melon"', game))


def test_damaged_scenarios_get_a_message_and_never_a_traceback(run):
    rng, refused = random.Random(4), 0
    words = " ".join(PASSING).replace(";", " ").split()
    for _ in range(60):
        steps = rng.choice(PASSING).split(" ")
        steps[rng.randrange(len(steps))] = rng.choice(["", *words])
        if report := run(" ".join(steps)):
            refused += 1
            assert report.startswith("scenarios/a.rules:")
    assert refused > 40


@pytest.mark.parametrize(
    "text", ["flip deck #2", "take No #one", "say because", '"A", Jr.', "a\\b"]
)
def test_any_move_or_name_can_be_written(text):
    source = f"scenario {quoted(text)}\n    refuse {move_text(text)} because {quoted(text)} # why\n"
    (scenario,) = parse_scenarios(Source("x", source), Report())
    step = scenario.steps[0]
    assert (scenario.title.text, step.move.text, step.reason.text) == (text, text, text)


def test_check_reads_a_scenario_file(tmp_path):
    path = scenario_file(tmp_path, 'given hand[1]: "Fig"\nexpect coins[1] is 99')
    assert cli("check", path).stdout.endswith("1 scenario, no errors.\n")
    path = scenario_file(tmp_path, 'given hand[1]: "Fgi"\nexpect cions[1] is 99')
    result = cli("check", path)
    assert (result.exit_code, result.stderr.count(": error: ")) == (1, 2)


FILES = [
    ('scenario "A"\n    autoplay\n', "does not say which game"),
    ('scenarios of markit\nscenario "A"\n    autoplay\n', 'did you mean "market"?'),
    ('senarios of market\nscenario "A"\n    autoplay\n', '"scenarios of GAME"'),
    ("scenarios of market\n", "no scenario yet"),
    (
        'scenarios of market\nscenario "A"\n    autoplay\nscenario "a!"\n    autoplay\n',
        "this title",
    ),
    ('scenarios of market\nscenario "A"\n' + "    autoplay\n" * 5001, "at most 5,000 steps"),
]


@pytest.mark.parametrize(("text", "words"), FILES, ids=[words for _, words in FILES])
def test_a_faulty_file_is_reported(tmp_path, text, words):
    write(tmp_path, "market.rules", MARKET)
    assert words in verdict(write(tmp_path, "scenarios/a.rules", text))


def test_a_move_that_starts_with_play_needs_the_word_twice(tmp_path):
    text = 'scenarios of hearts\n    option passing = none\nscenario "Lead"\n    play 2C\n'
    assert "write: play play 2C" in verdict(write(tmp_path, "lead.rules", text))


def test_a_scenario_takes_a_seed_of_128_bits(tmp_path):
    text = (
        f'scenarios of kuhn_poker\n\nscenario "Long"\n    seed {2**128 - 1}\n    expect pot is 2\n'
    )
    assert cli("test", write(tmp_path, "long.rules", text), "--update").exit_code == 0
