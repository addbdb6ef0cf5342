"""The bots, on games small enough for the right move to be known."""

import itertools
import sys

import pytest

import cardwright
from cardwright import Decision, make_bot
from support import GAMES, bundled, decisions, load_text, write

THINKERS = ["greedy", "search"]


def choices(bot, state, seeds=range(5)):
    return {str(make_bot(bot, seed).choose(Decision(state))) for seed in seeds}


def pick_a_number(goal):
    return f"""
        game Numbers
            players 2
            goal: {goal}
        variable points per player = 0
        play
            repeat 5 times
                for player in seats
                    turn of player
                        choose n from [2, 1, 3]
                        add n to me.points
        define score(player) = player.points
        """


@pytest.mark.parametrize("bot", THINKERS)
@pytest.mark.parametrize(
    ("goal", "best"), [("highest score", 3), ("lowest score", 1), ("lowest score, by amount", 1)]
)
def test_a_bot_goes_the_way_of_the_goal(tmp_path, bot, goal, best):
    state = load_text(tmp_path, pick_a_number(goal)).start(1)
    assert choices(bot, state) == {f"choose {best}"}


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_gives_to_its_partner(tmp_path, bot):
    rules = """
        game Partners
            players 4
        variable points per player = 0
        play
            repeat 3 times
                for player in seats
                    turn of player
                        choose friend from seats where it is not me
                        add 1 to friend.points
        define score(player) = player.points + left(left(player)).points
        """
    assert choices(bot, load_text(tmp_path, rules).start(1)) == {"choose seat 3"}


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_reacts_for_its_own_seat_and_not_the_active_one(tmp_path, bot):
    rules = """
        game Raid
            players 2
        zone hand per player: secret
        variable gold per player = 5
        type Gear
        card "Shield": Gear in hand
            in hand, react before rob(me)
                cancel
        effect rob(victim)
            subtract 3 from victim.gold
        play
            turn of seat(1)
                rob(seat(2))
        define score(player) = player.gold
        """
    state = load_text(tmp_path, rules).start(1)
    assert (state.seat, state.active) == (2, 1)
    assert choices(bot, state) == {"play Shield"}


@pytest.mark.parametrize("bot", THINKERS)
def test_a_win_counts_for_more_than_points(tmp_path, bot):
    rules = """
        game Shortcut
            players 2
        variable points per player = 0
        play
            repeat 9 times
                for player in seats
                    turn of player
                        act
        action hoard
            add 100 to me.points
        action finish
            end the game won by me
        define score(player) = player.points
        """
    assert choices(bot, load_text(tmp_path, rules).start(1)) == {"finish"}


def test_search_sees_the_reply_that_greedy_misses(tmp_path):
    rules = """
        game Bait
            players 2
        variable points per player = 0
        variable exposed per player = no
        play
            repeat 9 times
                for player in seats
                    turn of player
                        act
        action grab
            add 3 to me.points
            set me.exposed = yes
        action plod
            add 1 to me.points
        action punish
            require left(me).exposed else "There is no opening."
            add 20 to me.points
            set left(me).exposed = no
        define score(player) = player.points
        """
    state = load_text(tmp_path, rules).start(1)
    assert choices("greedy", state) == {"grab"}
    assert choices("search", state) == {"plod"}


def test_search_plays_a_game_with_no_score_and_no_turns(tmp_path):
    # Whoever leaves a multiple of three wins.
    rules = """
        game Nim
            players 2
        variable heap = 7
        play
            repeat
                for player in seats
                    player chooses n from (1 to min(2, heap))
                    subtract n from heap
                    if heap is 0 then end the game won by player
        """
    assert choices("search:400", load_text(tmp_path, rules).start(1)) == {"choose 1"}


def test_search_goes_by_progress_where_the_end_is_out_of_sight(tmp_path):
    rules = """
        game Trek
            players 2
        variable miles per player = 0
        play
            repeat
                for player in seats
                    turn of player
                        choose n from [1, 2, 4, 3]
                        add n to me.miles
                        if me.miles > 9000 then end the game won by me
        define progress(player) = player.miles
        """
    assert choices("search:8", load_text(tmp_path, rules).start(1)) == {"choose 4"}


PENNIES = """
    game Pennies
        players 2
        goal: highest score, by amount
    variable points per player = 0
    variable total = 0
    play
        each player in seats secretly chooses n from [0, 1, 2]
            add n to total
            if n is 2 then subtract 6 from player.points
            if n is 2 then set total = 100
        if total is 1 then add 10 to seat(2).points
        if total is 1 then subtract 10 from seat(1).points
        if total is 0 then add 10 to seat(1).points
        if total is 0 then subtract 10 from seat(2).points
    define score(player) = player.points
    """


def test_search_does_not_expect_its_secret_choice_to_be_seen(tmp_path):
    # If seat 2 saw it, 0 and 1 would each lose 10, and giving up 6 would be best.
    state = load_text(tmp_path, PENNIES).start(1)
    assert "choose 2" not in choices("search:300", state)


@pytest.mark.parametrize("bot", ["random", *THINKERS])
def test_a_secret_choice_already_made_does_not_sway_a_bot(tmp_path, bot):
    game, answers = load_text(tmp_path, PENNIES), []
    for secret in ("choose 0", "choose 1"):
        state = game.start(1)
        state.play(secret)
        answers.append([choices(bot, state, [seed]) for seed in range(8)])
    assert answers[0] == answers[1]


GUESS = """
    game Guess
        players 1
    zone deck: hidden pile
    type Card: worth
    cards Card in deck
        | name | worth |
        | Ash  | 1     |
        | Elm  | 2     |
        | Oak  | 3     |
    setup
        shuffle deck
    play
        turn of seat(1)
            choose n from [1, 2, 3]
            if top(deck).worth is n then end the game won by me
    """


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_makes_the_same_guess_whatever_lies_face_down(tmp_path, bot):
    states = [load_text(tmp_path, GUESS).start(seed) for seed in range(8)]
    assert len({state.zones()["deck"][0] for state in states}) == 3
    for seed in range(4):
        assert len(set().union(*(choices(bot, state, [seed]) for state in states))) == 1


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_that_is_shown_the_card_does_guess_it(tmp_path, bot):
    game = load_text(tmp_path, GUESS.replace("hidden pile", "open pile"))
    for state in map(game.start, range(4)):
        worth = game.cards[state.zones()["deck"][0]]["worth"]
        assert choices(bot, state) == {f"choose {worth}"}


@pytest.mark.parametrize("name", GAMES)
def test_states_that_differ_only_in_what_is_hidden_get_the_same_move(name):
    game = bundled(name)
    played = (state for seed in range(9) for state in decisions(game.start(seed), seed, 25))
    open_questions = (state for state in played if len(state.moves()) > 1)
    for seed, state in enumerate(itertools.islice(open_questions, 1, 20, 7)):
        other = state.sample(state.seat, 99)
        for bot in ("greedy", "search:16"):
            assert choices(bot, state, [seed]) == choices(bot, other, [seed])


def test_thinking_leaves_the_state_as_it_was():
    state = bundled("cardtropolis").start(3)
    before = state.zones(), state.view(1)
    choices("search:10", state, [1])
    choices("greedy", state, [1])
    assert (state.zones(), state.view(1)) == before


@pytest.mark.parametrize("bot", ["greedy", "search:100s"])
def test_a_forced_move_takes_no_thought(tmp_path, bot):
    state = load_text(tmp_path, pick_a_number("highest score").replace("[2, 1, 3]", "[2]")).start(1)
    assert choices(bot, state, [0]) == {"choose 2"}
    assert state._position.code.kernel is None


def test_a_budget_in_iterations_is_kept(tmp_path, monkeypatch):
    counts = []
    monkeypatch.setattr("cardwright.bots.search.note_decision", lambda *x: counts.append(x[-1]))
    choices("search:40", load_text(tmp_path, pick_a_number("highest score")).start(1), [0])
    assert counts == [40]


def test_a_budget_in_time_is_kept(tmp_path, monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr("cardwright.bots.search.perf_counter", lambda: next(clock) / 100)
    state = load_text(tmp_path, pick_a_number("highest score")).start(1)
    assert choices("search:0.1s", state, [1]) == {"choose 3"}
    assert 10 <= next(clock) <= 13


@pytest.mark.parametrize("bot", ["search:1", "search:2", "search:0.000001s"])
def test_the_smallest_budget_still_gives_a_legal_move(bot):
    state = bundled("hearts").start(1)
    assert make_bot(bot).choose(Decision(state)) in state.moves()


@pytest.mark.parametrize("bot", THINKERS)
def test_a_fault_on_a_road_not_taken_does_not_stop_a_bot(tmp_path, bot):
    rules = pick_a_number("highest score").replace("add n to", "add n * (n - 1) / (n - 1) to")
    assert choices(bot, load_text(tmp_path, rules).start(1)) == {"choose 3"}


def test_a_fault_in_progress_is_reported(tmp_path):
    rules = pick_a_number("highest score") + "define progress(player) = 1 / player.points"
    with pytest.raises(cardwright.RulebookError, match=r"12 \| define progress") as caught:
        choices("search", load_text(tmp_path, rules).start(1))
    # A sample's seed would deal another game.
    assert "in a sample" in str(caught.value) and "--seed" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("gredy", 'did you mean "greedy"'),
        ("", "the bots are random, greedy, search"),
        ("serch:100", 'did you mean "search"'),
        ("search:0", "above 0"),
        ("search:-5", "search:500"),
        ("search:", "search:500"),
        ("search:1.5", "search:1.5s"),
        ("search:infs", "search:500"),
        ("greedy:5", "takes no budget"),
        ("no_such_module:Bot", 'there is no module "no_such_module"'),
        ("bots/mine.py:Bot", "write mine:Mine"),
        ("json:Nothing", 'has no class "Nothing"'),
        ("json:JSONDecoder", "needs a method choose"),
    ],
)
def test_a_wrong_name_gets_its_reason(name, reason):
    with pytest.raises(ValueError, match=reason):
        make_bot(name)


@pytest.fixture
def own_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def made(body):
        write(
            tmp_path, "mine.py", f"class Mine:\n    def choose(self, decision):\n        {body}\n"
        )
        return make_bot("mine:Mine")

    yield made
    sys.modules.pop("mine", None)


@pytest.mark.parametrize(
    "answer",
    [
        "decision.moves[2]",
        "'Choose  3'",
        "decision.view()['moves'][2]",
        "decision.sample(1).moves()[2]",
    ],
)
def test_an_own_bot_may_answer_with_a_move_or_its_text(tmp_path, own_bot, answer):
    state = load_text(tmp_path, pick_a_number("highest score")).start(1)
    chosen = own_bot(f"return {answer}").choose(Decision(state))
    assert chosen is state.moves()[2]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return 1 / 0", r"mine:Mine failed: .*mine.py:3: ZeroDivisionError"),
        ("raise SystemExit", r"mine.py:3: SystemExit"),
        ("pass", "chose None, and not choose"),
        ("return (", r"cannot be loaded: SyntaxError: .*line 3"),
    ],
)
def test_an_own_bot_that_fails_is_reported_with_its_line(tmp_path, own_bot, body, reason):
    state = load_text(tmp_path, pick_a_number("highest score")).start(1)
    with pytest.raises(ValueError, match=reason):
        own_bot(body).choose(Decision(state))


def test_bots_with_a_shared_goal_help_one_another(tmp_path):
    rules = pick_a_number("highest score, together").replace("to me.points", "to left(me).points")
    assert choices("search", load_text(tmp_path, rules).start(1)) == {"choose 3"}


LOCK = """
    game Lock
        players 2
        goal: highest score, together
    type Key: fits
    zone box: hidden pile
    zone hand per player: pile seen by left(owner)
    cards Key in box
        | name  | fits |
        | Brass | 1    |
        | Iron  | 0    |
        | Tin   | 0    |
    variable points = 0
    setup
        shuffle box
        move top(box) to seat(2).hand
    play
        for player in seats
            turn of player
                act
    action tell
        require me is seat(1) else "Only the first seat tells."
        subtract 1 from points
        reveal top(seat(2).hand).fits
    action try
        choose key from me.hand
        add (if key.fits is 1 then 10 else -10) to points
    action wait
        add 0 to points
    define score(player) = points
    """


@pytest.mark.parametrize("has_kernel", [True, False])
def test_search_gives_a_partner_the_clue_that_it_needs_and_no_other(tmp_path, has_kernel):
    # A partner who was imagined to know its own card would never be worth a clue.
    game, told = load_text(tmp_path, LOCK), {}
    for state in map(game.start, range(8)):
        if not has_kernel:
            state._position.code.kernel = "there is none"
        told[state.zones()["hand[2]"][0]] = choices("search:60", state, [1])
    assert told == {"Brass": {"tell"}, "Iron": {"wait"}, "Tin": {"wait"}}


def test_search_does_not_go_round_in_a_circle(tmp_path):
    # Every way out loses a point at once, and the end is too far off to be seen.
    rules = """
        game Rut
            players 2
        type Stone
        zone here: open
        zone there: open
        card "Flint": Stone in here
        variable points per player = 0
        play
            repeat
                turn of seat(1)
                    act
        action shift
            move "Flint" to (if here is empty then here else there)
        action leave
            subtract 1 from me.points
        define score(player) = player.points
        """
    state = load_text(tmp_path, rules).start(1)
    assert choices("search:20", state) == {"shift"}
    for _ in range(40):
        state.play("shift")
    assert choices("search:20", state) == {"leave"}
