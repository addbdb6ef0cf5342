"""What diff finds, and what it rightly leaves out."""

import re
from pathlib import Path

import pytest

from cardwright.tools.diff import pair
from support import ROOT, cli, write

CARDTROPOLIS = (ROOT / "rulebooks/cardtropolis/cardtropolis.rules").read_text(encoding="utf-8")
FEW = ("--players", 2, "--games", 6)


def test_a_weaker_kid_canary_loses_a_capture_and_her_line_is_named(desk):
    weaker, edits = re.subn(r"(Kid Canary \| Enchanted \|) 6", r"\1 5", CARDTROPOLIS)
    assert edits == 1
    write(".", "new.rules", weaker)
    result = cli("diff", "cardtropolis", "new.rules", *FEW)
    assert result.exit_code == 0
    assert "1 difference in play" in result.stdout
    assert "1. No longer legal: capture" in result.stdout
    assert f"From card Kid Canary: power 6 -> 5 ({desk.place('| Kid Canary')})" in result.stdout
    assert re.search(r"> capture .* with .*Kid Canary", result.stdout)
    needs, has = map(int, re.search(r"needs (\d+); you have (\d+)", result.stdout).groups())
    assert has == needs - 1


def test_a_reformatted_copy_shows_nothing(desk):
    text = re.sub(r"(?<=\w) +\|", "|", CARDTROPOLIS).replace("\n\n", "\n\n# A remark.\n\n")
    text = text.replace(" >= ", ">=").replace("    ", "\t").replace("\n", "\r\n")
    Path("new.rules").write_bytes(text.encode("utf-16"))
    lines = cli("diff", "cardtropolis", "new.rules", *FEW).stdout.splitlines()
    assert lines[:3] == ["No card or rule has changed.", "", "No difference in play"]
    assert re.fullmatch(r"  Played 6 games in step, with 2 players: \d{3} decisions\.", lines[3])
    assert len(lines) == 4


def test_reordered_declarations_and_rows_show_nothing(desk):
    head, *blocks = Path("old.rules").read_text().strip().split("\n\n")
    write(".", "new.rules", "\n\n".join([head, *reversed(blocks)]))
    scout, knight = "    | Scout  | 1     | 4      |\n", "    | Knight | 4     | 1      |\n"
    desk.edit(scout, "")
    desk.edit(knight, knight + scout)
    output = desk.diff(games=40).stdout
    assert output.startswith("No card or rule has changed.\n\nNo difference in play")


def test_renaming_a_rule_that_shuffles_changes_no_game(desk):
    for name, effect in (("old.rules", "mix"), ("new.rules", "stir")):
        desk.edit("    shuffle deck\n", f"    {effect}()\n", name)
        desk.add(f"effect {effect}()\n    shuffle deck", name)
    output = desk.diff().stdout
    assert "effect stir: added" in output and "effect mix: removed" in output
    assert "No difference in play" in output


CHANGES = {
    "a comparison": (">= town.power", "> town.power", "No longer legal: raid", "old: legal"),
    "a dropped require": ("    require sum", "    # sum", "Newly legal: raid", "needs"),
    "a field": ("Knight | 4", "Knight | 3", "No longer legal: raid", "> raid Castle with Knight"),
    "a target": ("town to me.loot", "town to discards", "Another outcome", "is in discards"),
    "an order": ("party to discards", "party under discards", "Another outcome", "of discards is"),
    "a variable": ("add 1 to", "add 2 to", "Another outcome", "new: raids[1] is 2"),
    "an option": ("hand_size = 2", "hand_size = 3", "Another set-up", "new: hand[1] holds 3 cards"),
    "a score": ("loot.power)", "loot.power) * 2", "Another score", "new: scores"),
    "a goal": ("2 to 3\n", "2 to 3\n    goal: lowest score\n", "Another winner", "wins"),
    "a length": ("4 times", "1 times", "The game ends sooner", "old: seat 1 decides"),
    "a turn order": ("in seats\n", "in reversed(seats)\n", "Another seat decides", "new: seat 2"),
    "a secret": ("player: secret", "player: open", "A seat sees more", "new: seat 2 sees"),
    "a message": ("raids > 50", "raids > 0", "Another message", "reads: A legend!"),
    "a question": (
        "    move party to discards\n",
        '    may "keep them"\n        stop\n    move party to discards\n',
        "Another question",
        "keep them",
    ),
    "an action": (
        "action rest",
        "action wave\n    stop\n\naction rest",
        "Newly legal: wave",
        "> wave",
    ),
    "a new card": (
        "| Knight",
        "| Giant | 9 | 1 |\n    | Knight",
        "Newly legal: moves with Giant",
        "Giant",
    ),
    "a copy": (
        "Knight | 4     | 1",
        "Knight | 4 | 2",
        "More copies dealt: Knight",
        "has 2 of Knight",
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_each_kind_of_change_is_found_with_a_scenario_that_tells_the_sides_apart(desk, change):
    was, now, heading, words = CHANGES[change]
    desk.edit(was, now)
    found = desk.differences("--scenarios", "scenarios/found.rules")
    assert words in found[heading]
    assert all("From " in text for text in found.values())
    assert set(desk.verdicts("scenarios/found.rules")) == {(False, True)}
    assert f'scenario "{heading}"' in Path("scenarios/found.rules").read_text()


def test_an_example_holds_only_the_cards_that_matter(desk):
    desk.edit("Knight | 4", "Knight | 3")
    assert desk.differences()["No longer legal: raid"].splitlines()[2:] == [
        "   For example, with 2 players:",
        '       given hand[1] has "Knight"',
        "       > raid Castle with Knight",
        "     old: legal",
        "     new: refused: Castle needs 4.",
        f"          by {desk.place('require sum')}",
    ]


def test_each_of_several_edits_is_blamed_for_its_own_difference(desk):
    desk.edit("hand_size = 2", "hand_size = 3")
    desk.edit("Knight | 4", "Knight | 3")
    desk.edit("loot.power)", "loot.power) * 2")
    found = desk.differences(games=20)
    causes = {heading: re.findall(r"rom .* \((.*)\)", text) for heading, text in found.items()}
    assert causes["Another set-up"] == [desk.place("option hand_size")]
    assert causes["No longer legal: raid"] == [desk.place("| Knight")]
    assert causes["Another score"] == [desk.place("define score")]
    assert "In 20 of 20 games." in found["Another set-up"]
    assert "always after another difference" in found["No longer legal: raid"]


def test_what_comes_of_a_variable_is_traced_to_the_line_that_set_it(desk):
    desk.edit_both('"""Do nothing."""', 'require me.raids < 2 else "No rest."')
    desk.edit("add 1 to", "add 2 to")
    desk.edit("Knight | 4", "Knight | 5")
    assert f"({desk.place('add 2 to')})" in desk.differences()["No longer legal: rest"]


def test_a_changed_card_is_dealt_on_purpose(desk):
    desk.edit_both("Scout  | 1     | 4  ", "Scout  | 1     | 999")
    desk.edit("Knight | 4", "Knight | 3")
    output = desk.diff(games=6).stdout
    assert "No longer legal: raid" in output
    assert "In 4, shuffles were stacked to deal Knight." in " ".join(output.split())


def test_a_card_that_stays_in_the_deck_changes_no_other_deal(desk):
    desk.edit_both("Scout  | 1     | 4  ", "Scout  | 1     | 99")
    desk.edit("| Scout", "| Giant | 9 | 1 |\n    | Scout")
    found = desk.differences(games=9)
    assert [*found] == ["Newly legal: moves with Giant"]
    assert int(re.search(r"In (\d) of 9", found["Newly legal: moves with Giant"])[1]) <= 6


def test_a_removed_card_is_one_difference_and_no_scenario(desk):
    desk.edit("    | Knight | 4     | 1      |\n", "")
    result = desk.diff("--scenarios", "found.rules")
    assert "1 difference in play" in result.stdout
    assert "1. No longer legal: moves with Knight" in result.stdout
    assert "no example to keep" in result.stderr and not Path("found.rules").exists()


def test_a_new_card_is_shown_at_work(desk):
    desk.add('card "Toll": Trick in deck\n    in hand, after raid if actor is not me\n        stop')
    desk.edit("        stop", "        move top(deck) to me.hand")
    desk.add('card "Torch": Trick in deck\n    action\n        move towns to discards')
    desk.edit_both('"""Do nothing."""', "choose card from me.hand\n    move card to discards")
    found = desk.differences("--scenarios", "found.rules", games=24)
    assert "> play Torch" in found["Newly legal: moves with Torch"]
    assert re.search(r"Toll acts, and hand\[.\] holds 3 cards", found["Another outcome"])
    assert set(desk.verdicts("found.rules")) == {(False, True)}
    # The example is no test of the card unless it fails once the card does nothing.
    desk.edit("        move top(deck) to me.hand", "        stop")
    assert (False, False) in desk.verdicts("found.rules")


def test_swapping_two_triggers_is_a_change(desk):
    double = "rule double\n    after raid\n        set me.raids = me.raids * 2"
    bonus = "rule bonus\n    after raid\n        add 1 to me.raids"
    desk.add(f"{double}\n\n{bonus}", "old.rules")
    desk.add(f"{bonus}\n\n{double}")
    text = desk.differences()["Another outcome"]
    assert "From order of after raid: double, bonus -> bonus, double" in text
    assert "old: raids[1] is 3" in text and "new: raids[1] is 4" in text


@pytest.mark.parametrize("line", ['\n        say "A myth!"', ' then say "A myth!"'])
def test_a_changed_line_that_never_ran_is_named(desk, line):
    desk.edit('\n        say "A legend!"', line)
    output = desk.diff().stdout
    assert "No difference in play" in output
    assert output.endswith(f'no game reached\n  {desk.place("A myth")}: say "A myth!"\n')


def test_a_rewording_that_ran_and_changed_nothing_is_said_to_have_run(desk):
    desk.edit("sum(party.power) >= town.power", "town.power <= sum(party.power)")
    output = desk.diff().stdout
    assert "    + require town.power <= sum(party.power)" in output
    assert "No difference in play" in output and "Every changed line was reached." in output


def test_a_rule_that_now_fails_gives_its_line_status_1_and_a_scenario_to_mend(desk):
    desk.edit("add 1 to", "add 1 / me.raids to")
    result = desk.diff("--scenarios", "found.rules")
    assert result.exit_code == 1
    assert "1. A rule now fails" in result.stdout and "divides by zero" in result.stdout
    assert f"by {desk.place('add 1 /')}" in result.stdout
    assert desk.verdicts("found.rules") == [(True, False)]


def test_a_rule_that_was_mended_is_no_failure(desk):
    desk.edit("add 1 to", "add 1 / me.raids to", "old.rules")
    result = desk.diff()
    assert result.exit_code == 0 and "1. A rule no longer fails" in result.stdout


def test_a_fault_on_both_sides_is_reported(desk):
    desk.edit_both("add 1 to", "add 1 / me.raids to")
    result = desk.diff()
    assert result.exit_code == 1 and "1. A rule still fails" in result.stdout


def test_a_rule_that_never_ends_stops_the_run(desk):
    desk.edit(
        '"""Do nothing."""', "repeat\n        set me.raids = count(all_cards where it.zone is deck)"
    )
    result = desk.diff(games=1000)
    assert result.exit_code == 1
    assert "stopped early, at a rule that never ends" in " ".join(result.stdout.split())


def test_games_that_never_end_are_cut_off_and_counted(desk, monkeypatch):
    monkeypatch.setattr(pair, "DECISIONS", 50)
    desk.edit_both("repeat 4 times", "repeat")
    output = " ".join(desk.diff(games=3).stdout.split())
    assert "150 decisions. 3 had not ended after 50 decisions." in output


def test_a_change_for_one_number_of_players_is_found_unasked(desk):
    desk.edit_both("players 2 to 3", "players 2 to 4")
    desk.edit("deal(hand_size)", "deal(if players is 3 then 1 else hand_size)")
    text = desk.differences(games=30, players=None)["Another set-up"]
    assert "In 10 of 30 games, all with 3 players." in text


def test_only_the_numbers_of_players_that_both_allow_are_played(desk):
    desk.edit("players 2 to 3", "players 3 to 4")
    output = desk.diff(players=None).stdout
    assert "players: 2 to 3 -> 3 to 4" in output and "in step, with 3 players" in output
    desk.edit("players 3 to 4", "players 4")
    assert "No number of players suits both" in desk.diff(players=None).stdout


TWINS = """game Burrow
    players 1
type Beast
zone field: open
zone den: open
variable bite per card = 0
card "Rat": Beast in field, 3 copies
card "Hat": Beast in den
card "Cap": Beast in den
play
    {change}
    turn of 1
        act
action fight
    choose {pick} from field
    {rule}
"""


def differences_between(desk, text, old, new, **same):
    write(".", "old.rules", text.format(change=old, **same))
    write(".", "new.rules", text.format(change=new, **same))
    return desk.differences(players=1)


@pytest.mark.parametrize("pick", ["rat", "rats: 2"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("set first(field).bite = 3", "set first(field).bite = 2"),
        ("set first(field).bite = 0", "set first(field).bite = 2"),
        ("set first(field).bite = 2", "set first(field).bite = 0"),
        ('attach "Hat" to first(field)', 'attach "Cap" to first(field)'),
    ],
)
def test_a_twin_with_another_label_is_no_change_of_legality(desk, old, new, pick):
    found = differences_between(desk, TWINS, old, new, pick=pick, rule="stop")
    assert [*found] == ["Another set-up"]


def test_a_twin_that_a_rule_refuses_is_a_change_of_legality(desk):
    text = TWINS.replace("{change}", "set first(field).bite = 2").replace("{rule}", "{change}")
    old, new = "require rat.bite < 9", "require rat.bite < 1"
    assert [*differences_between(desk, text, old, new, pick="rat")] == ["No longer legal: fight"]


KNOCK = """game Knock
    players 1
variable pot = 2
play
    turn of 1
        may "knock for {{pot}}"
            add {change} to pot
forbid pot > 5 because "Too rich."
"""


def test_an_answer_is_shown_with_its_question(desk):
    [text] = differences_between(desk, KNOCK, 1, 2).values()
    assert "> yes (Do you want to knock for 2?)" in text
    found = differences_between(desk, KNOCK, 1, 9)
    assert [*found] == ["No longer legal: yes (Do you want to knock for ...?)"]
    assert "> yes (Do you want to knock for 2?)" in "".join(found.values())


def test_a_card_that_now_lies_face_down_is_stated_as_a_scenario_can_read_it(desk):
    desk.edit_both("zone loot per player: open", "zone loot per player: open, may be face down")
    desk.edit("move town to me.loot", "move town to me.loot face down")
    assert "(face down)" in desk.diff("--scenarios", "found.rules").stdout
    assert set(desk.verdicts("found.rules")) == {(False, True)}


def test_a_variable_that_is_now_a_teams_is_no_longer_compared(desk):
    desk.add("define team(player) = seats")
    desk.edit("raids per player", "raids per team")
    assert "variable raids: 0 per player -> 0 per team" in desk.diff().stdout


def test_a_wrapper_of_an_action_in_a_phase_shows_only_its_own_lines(desk):
    desk.edit("action rest", "action nap during night\n    stop\n\naction rest")
    write(".", "naps.rules", "variant naps of new\nwrap action nap\n    original()\n")
    lines = cli("diff", "new.rules", "naps.rules", *FEW).stdout.splitlines()
    assert [x.strip() for x in lines if "+" in x] == ["+ wrap action nap", "+     original()"]
