"""The screen: what it must show, what it must not, and that its menus reach every move."""

import pytest
from attrs import evolve
from rich.cells import cell_len

from cardwright.engine.observation import SeenCard
from cardwright.engine.observer import Observer
from cardwright.engine.readings import layout_of
from cardwright.frontends.terminal.move_input import completions, read_move
from cardwright.present.card_text import facts, figures
from cardwright.present.menu import Choice, whole_menu
from cardwright.present.scene import Scene, drawn
from cardwright.present.styled_text import bare
from support import GAMES, bundled, decisions, load_text, sized, texts


def scene_of(state):
    seen = Observer(state.seat).observe(state)
    menu = whole_menu(seen)
    return Scene("Title", seen, seen.question.prompt, menu, (), "Footer")


def screen(scene, width=80, height=23, page=0):
    return [bare(row) for row in drawn(scene, width, height, page)]


def some_decisions(name, every=11):
    game = bundled(name)
    for seed in range(sized(1, 2)):
        for number, state in enumerate(decisions(game.start(seed), seed, most=140)):
            if number % every == 0:
                yield state


def unmarked(scene):
    """Without who played each card, which a sample does not keep."""

    def plain(place):
        rows = [evolve(r, cards=(*(evolve(x, played_by=0) for x in r.cards),)) for r in place.rows]
        return evolve(place, rows=(*rows,))

    display = evolve(scene.seen.display, zones=(*map(plain, scene.seen.display.zones),))
    return evolve(scene, seen=evolve(scene.seen, display=display))


def reachable(menu):
    for _, entry in menu.entries:
        yield from [entry.text] if isinstance(entry, Choice) else reachable(entry)


@pytest.mark.parametrize("name", GAMES)
def test_the_table_fits_80_by_24_with_the_score_and_the_whole_hand(name):
    for state in some_decisions(name):
        scene = scene_of(state)
        rows = screen(scene, height=23)
        text = " ".join(" ".join(rows).split())
        assert max(map(cell_len, rows)) <= 80
        # Rows are dropped from the top if all else fails, so the title shows that none was.
        assert rows[0].startswith("Title") and rows[-1] == "Footer" and len(rows) <= 23
        if scores := scene.seen.scores:
            assert f"{scores[state.seat]} (you)" in text or f"Score: {scores.get(1)} " in text
        for place in scene.seen.table.zones:
            for card in place.cards if place.is_hand else ():
                assert card.face.name in text
                shown = facts(scene.seen.table.layout, card)
                packed = "/".join(fact.number for fact in shown if fact.number)
                assert figures(scene.seen.table.layout, card) in text or f"({packed}" in text


@pytest.mark.parametrize("name", GAMES)
def test_the_screen_is_the_same_whatever_is_hidden(name):
    differed = 0
    for state in some_decisions(name, every=23):
        twins = (state.sample(state.seat, seed) for seed in range(5, 15))
        twin = next((each for each in twins if each.zones() != state.zones()), state)
        differed += twin.zones() != state.zones()
        assert drawn(unmarked(scene_of(twin)), 80, 23) == drawn(unmarked(scene_of(state)), 80, 23)
    assert differed


@pytest.mark.parametrize("name", GAMES)
def test_the_menus_reach_every_move_and_no_other(name):
    for state in some_decisions(name):
        assert set(reachable(scene_of(state).menu)) == set(texts(state))


@pytest.mark.parametrize(("width", "height"), [(24, 8), (40, 12), (120, 60)])
def test_any_size_of_screen_keeps_the_question(width, height):
    for state in some_decisions("cardtropolis", every=29):
        rows = screen(scene_of(state), width, height)
        assert len(rows) <= height and max(map(cell_len, rows)) <= width
        assert any(row.lstrip().startswith("1)") for row in rows)


def test_the_targets_keep_their_figures_while_one_is_picked():
    for state in some_decisions("cardtropolis", every=3):
        scene = scene_of(state)
        for label, entry in scene.menu.entries:
            if label == "capture ...":
                text = " ".join(screen(evolve(scene, menu=entry, in_use={"city"})))
                for name in state.zones()["city"]:
                    card = bundled("cardtropolis").cards[name]
                    assert f"tier {card['tier']}, power {card['power']}:" in text


def test_figures_leave_out_what_the_name_says():
    def of(game, name):
        layout = layout_of(bundled(game).start(1))
        return figures(layout, SeenCard(next(x for x in layout.faces if x.name == name)))

    assert of("cardtropolis", "Kid Canary") == "Enchanted, power 6"
    assert of("cardtropolis", "Mutant Sidekick") == "power 2"
    assert of("capek", "Scout Head") == "Bolt+Bolt+Gear"
    assert of("hearts", "QS") == ""


def test_a_number_that_every_name_has_is_not_repeated(tmp_path):
    text = """
        game Steps
            players 1
        type Step: height, width
        zone stairs: open
        cards Step in stairs
            | name   | height | width |
            | Step 1 | 1      | 1     |
            | Step 2 | 2      | 5     |
            | Step 3 | 3      | 5     |
        play
            stop
    """
    layout = layout_of(load_text(tmp_path, text).start(1))
    assert [figures(layout, SeenCard(face)) for face in layout.faces[1:3]] == ["width 1", "width 5"]


def heap(folder, cards, picks):
    rows = "".join(f"            | Card number {n} |\n" for n in range(1, cards + 1))
    text = f"""
        game Heap
            players 1
        type Thing
        zone hand per player: secret
        cards Thing in hand
            | name |\n{rows}
        play
            active acts
        action keep
            choose cards: {picks} from me.hand
    """
    return load_text(folder, text).start(1)


def test_many_combinations_are_picked_a_card_at_a_time(tmp_path):
    state = heap(tmp_path, 10, 3)
    menu = scene_of(state).menu
    assert (len(state.moves()), len(menu.entries)) == (120, 10)
    for typed in ("10", "number 4", "1"):
        menu = read_move(typed, scene_of(state).seen, menu, lambda text: "It is no whole move.")
    assert menu == "keep Card number 1, Card number 4, Card number 10"


def test_a_long_list_comes_in_pages(tmp_path):
    scene = scene_of(heap(tmp_path, 60, 1))
    pages = ["\n".join(screen(scene, page=page)) for page in range(3)]
    assert "(page 1 of 3: press Enter for the next)" in pages[0]
    for number in range(1, 61):
        assert sum(f" {number}) Card number {number}" in page for page in pages) == 1


def test_completion_goes_a_step_at_a_time(tmp_path):
    menu = scene_of(heap(tmp_path, 3, 2)).menu
    assert completions("K", menu, []) == ["keep"]
    assert completions("keep ", menu, []) == ["keep Card number 1", "keep Card number 2"]
    assert completions("keep card number 2, c", menu, []) == ["keep Card number 2, Card number 3"]


def test_a_card_named_like_an_attachment_is_shown_as_what_it_is(tmp_path):
    text = """
        game Elements
            players 1
        type Thing: power
        zone table: open
        card "Ice": Thing in table, power 1
        card "Fire on Ice": Thing in table, power 3
        card "Fire": Thing in table, power 2
        play
            attach "Fire" to "Ice"
            active may "stop"
                stop
    """
    row = 'table  Ice (power 1), Fire on Ice (power 2), "Fire on Ice" (power 3)'
    assert row in screen(scene_of(load_text(tmp_path, text).start(1)))
