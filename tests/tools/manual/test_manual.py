"""`cardwright rules`: the manual in its four forms, and the page of cards."""

import re
from collections import Counter
from html.parser import HTMLParser
from textwrap import dedent

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader
from rich.cells import cell_len

from cardwright.tools.manual.markdown import markdown_manual
from cardwright.tools.manual.terminal import manual_lines
from support import GAMES, bundled, cli, load_text, write

NAMES = ["[red]<b>{x}</b>", "=1+1", 'Zoë\'s "Ace", Jr.', "*a* | `b` &amp; [c](d) :smile: _e_"]
SMALL = '''
    game Small
        """A small game.

        In two paragraphs."""
        players 1 to 3
        goal: lowest score, secret scores
    use drawing
    option size = 2
    type Coin: value
    zone deck: hidden pile
    zone hand per player: secret
    zone stack[2]: top
    variable luck per player: yes_no, secret
    card "Penny": Coin in deck, 3 copies, value 1
        in hand, after turn(me)
            set me.luck = yes
    card "Ghost": Coin in deck, 0 copies, value 1
    setup
        deal(size)  # Only a remark.
    play
        """Take one turn."""
        turn of 1
            act
    action put_down
        choose coin from me.hand
        choose pile from stack as "on"
        move coin to pile
    define score(player) = count(player.hand)
'''


class Page(HTMLParser):
    """The text of each element that holds some, by tag."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        if data.strip():
            self.texts.append((self.tags[-1], data))

    def all(self, tag):
        return [text for its_tag, text in self.texts if its_tag == tag]


def rules(*arguments):
    result = cli("rules", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("name", GAMES)
def test_the_manual_has_every_card_with_its_note_and_fits_the_terminal(name):
    game = bundled(name)
    assert max(map(cell_len, manual_lines(game, 80))) <= 80
    leaflet = markdown_manual(game).replace("\\", "").partition("## Appendix")[0]
    for title, card in game.cards.items():
        assert all(each in leaflet for each in (title, card["note"], words(card["text"])))


def test_the_manual_tells_the_whole_of_a_small_game(tmp_path):
    text = rules(write(tmp_path, "small.rules", SMALL), "--players", 2)
    assert "A small game.\n\nIn two paragraphs.\n" in text
    titles = ["Components", "Set-up", "A turn", "The end", "The cards", "Appendix: the rule text"]
    assert re.findall(r"^(.+)\n-{6,23}\n\n", text, re.MULTILINE) == titles
    for expected in [
        "For 1 to 3 players, set out here for 2. The lowest score wins.",
        "you see only your own score",
        "Deck (pile) nobody 3",
        "Hand (one each) owner",
        "Stack (2 piles) all, the top card",
        "Luck (for each player, secret) no",
        "Deal (2): Gives each player",
        "Take one turn. What you can do: * Put down - Choose coin from your hand.",
        "* play turn of 1 act",
        "Type: put down COIN on PILE",
        "Penny 3 1",
        "* Penny - In hand, after turn(me): - Set your luck = yes.",
        'no description: setup, score(player), action put_down and card "Penny".',
        "* deal(number)",
    ]:
        assert expected in words(text)
    for absent in ("Ghost", "Only a remark", "draw_cards"):
        assert absent not in text


@pytest.mark.parametrize(("ending", "by_score"), [("stop", True), ("end the game won by 1", False)])
def test_with_no_goal_the_score_wins_unless_a_rule_names_the_winner(ending, by_score, tmp_path):
    game = load_text(tmp_path, f"game A\n players 1\ndefine score(player) = 1\nplay\n {ending}\n")
    assert ("The highest score wins." in " ".join(manual_lines(game))) == by_score


def test_a_brief_manual_has_no_cards_or_appendix_and_says_how_to_type_a_move(tmp_path):
    text = words(" ".join(manual_lines(load_text(tmp_path, SMALL), brief=True)))
    assert "* Put down Type: put down COIN on PILE" in text
    assert "Take one turn." in text
    assert "turn of 1" not in text
    assert "Penny" not in text


def test_the_manual_is_of_the_game_as_patched(tmp_path):
    variant = """
        variant house of cardtropolis
        change card "Kid Canary": power 19
        remove card "Mastermind"
        remove action discard
        change card "Mystery Hero"
            action
                move top(crooks) to me.captured
        wrap action capture
            require villain.tier < 3 else "No Bosses."
            original()
    """
    house = write(tmp_path, "house.rules", variant)
    stack = ["--variant", house, "--variant", "simple_scoring", "--variant", "team_play"]
    text = words(rules("cardtropolis", *stack, "--set", "hand_size=7"))
    for expected in [
        "Cardtropolis + House + Simple scoring + Team play",
        "For 4 players.",
        "hand_size 7",
        "Kid Canary 1 19",
        "by owner: seats 1",
        "* Mystery Hero - Action: - Move top(crooks) to your captured.",
        'House changes this. Below, "original" is the rule above. - Require villain\'s tier < 3',
        "if card.tier is 3 then 4",
    ]:
        assert expected in text
    for absent in ("Mastermind", "Type: discard", "worth its power"):
        assert absent not in text


def leaflet(folder, text):
    game = load_text(folder, f"game A\n    players 1\nzone deck: hidden pile\n{dedent(text)}")
    return words(" ".join(manual_lines(game))).partition("Appendix")[0]


def test_calls_are_followed_for_their_descriptions_and_each_is_told_once(tmp_path):
    text = leaflet(
        tmp_path,
        '''
        option rounds = 3
            """How long it lasts."""
        setup
            deal_round()
        effect deal_round()
            mix()
            if turn_number > 9 then deal_round()
        effect mix()
            """Shuffle well."""
            shuffle deck
        play
            """Play some rounds."""
            repeat rounds times
                between()
            finish(best())
        effect between()
            mix()
            rest()
        effect rest()
            """Take a breath."""
            say "Phew."
        define best() = 1
            """The one who leads."""
        effect finish(seat)
            """The leader wins."""
            end the game won by seat
        ''',
    )
    assert text.partition("Set-up ------ ")[2] == (
        "- Mix: Shuffle well. - If turn number > 9 then deal round. "
        "A turn ------ Play some rounds. - Rounds: 3. How long it lasts. - Rest: Take a breath. "
        "The end ------- * Finish The leader wins. "
    )


def test_rows_and_what_each_team_or_value_has_are_told_as_such(tmp_path):
    text = leaflet(
        tmp_path,
        """
        use teams
        enum Suit: Red, Black
        zone base per Suit: open pile
        zone slot per player[3]: open
        zone melds per team: open
        variable height per Suit = 4
        variable dial[2] = 7
        play
            shuffle deck
        """,
    )
    for expected in [
        "Base (1 pile for each suit) all",
        "Slot (3 each) all",
        "Melds (one for each team) all",
        "Height (for each suit) 4",
        "Dial (a row) 7",
    ]:
        assert expected in text


def test_a_long_chain_of_calls_is_followed_to_its_end(tmp_path):
    chain = "".join(f"effect e{at}()\n    e{at + 1}()\n" for at in range(40))
    last = 'effect e40()\n    """At last."""\n    shuffle deck\n'
    assert "E40: At last." in leaflet(tmp_path, f"play\n    e0()\n{chain}{last}")


def test_a_shared_goal_and_face_down_cards_are_told():
    assert "You all win or lose together." in " ".join(manual_lines(bundled("signal_fires")))
    assert "| Court (one each) | all; face down, the owner |" in markdown_manual(
        bundled("pretenders")
    )


def test_what_several_actions_rely_on_is_told_after_them_all(tmp_path):
    text = leaflet(
        tmp_path,
        '''
        play
            turn of 1
                act
        action one
            """First."""
            alone()
        action two
            """Second."""
            both()
        effect alone()
            """Only the first."""
            both()
        effect both()
            """Either."""
            shuffle deck
        ''',
    )
    assert "First. - Alone: Only the first. * Two Second. * For several of these - Both: E" in text


def test_deck_lists_are_told_and_the_librarys_housekeeping_is_not():
    text = words(" ".join(manual_lines(bundled("ember_duel")))).partition("Appendix")[0]
    assert "Each player brings a deck. A deck has 24 cards" in text
    assert "* Embers Quick creatures, and fire to finish the job. 2 Cinder Pup, 2 Ash" in text
    assert text.index("On your turn:") < text.index("During answering:")
    assert "turns ahead" not in text


def test_a_whole_pack_is_told_in_a_sentence_and_bookkeeping_only_in_the_appendix():
    text, _, appendix = words(" ".join(manual_lines(bundled("euchre")))).partition("Appendix")
    assert "one for each suit (Clubs, Diamonds, Hearts, Spades) and rank (Nine, Ten," in text
    assert "Turned suit" not in text and "turned_suit nothing" in appendix


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pdf_has_the_leaflet_and_then_the_appendix_on_pages_of_its_own(
    paper, size, hostile, tmp_path
):
    rules(hostile, "--output", tmp_path / "a.pdf", "--paper", paper)
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {size}
    *before, last = (words(page.extract_text()) for page in pages)
    assert last.startswith("Appendix") and "deal(size)" in last
    assert "deal(size)" not in "".join(before)
    for expected in ("</title><script>", "1. # <i> game.", "Take one turn.", *NAMES[:3]):
        assert expected in "".join(before)


@pytest.fixture
def hostile(tmp_path):
    cards = [name.replace('"', '\\"') for name in (*NAMES, "\x1b[2J")]
    lines = [f'card "{name}": Coin in deck, value 1, note "{name}"\n' for name in cards]
    game = write(tmp_path, "game.rules", SMALL).read_text()
    game = game.replace("game Small", 'game "</title><script>"').replace("A small", "1. # <i>")
    said = 'after setup\n    say "``` </code><img src=x>"\n'
    return write(tmp_path, "game.rules", game + "".join(lines) + said)


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_names_stay_text_in_a_page(form, hostile):
    text = rules(hostile, "--format", form)
    page = Page(text if form == "html" else MarkdownIt().enable("table").render(text))
    assert {*NAMES, "\\x1b[2J"} <= {*page.all("td")}
    assert '"``` </code><img src=x>"' in "".join(text for _, text in page.texts)
    assert page.all("h1") == ["</title><script>"]
    assert "1. # <i> game." in page.all("p")
    assert not {"script", "b", "i", "em", "img", "ol"} & {*page.tags}


def test_names_stay_text_in_the_terminal_and_on_cards(hostile):
    text = rules(hostile)
    assert "\x1b" not in text
    assert all(name in text for name in NAMES[:3])
    page = Page(rules(hostile, "--cards"))
    assert all(name in " ".join(page.all("text")) for name in (*NAMES, "\\x1b[2J"))
    assert not {"script", "b"} & {*page.tags}


def test_each_copy_is_printed_nine_to_a_sheet():
    html = rules("cardtropolis", "--cards")
    names = Counter(re.findall(r'class="card-face" role="img" aria-label="([^,"]*)', html))
    assert (names.total(), names["Mega Twin"], names["Mutant Sidekick"]) == (65, 2, 6)
    assert [sheet.count("<article") for sheet in html.split("<section")[1:]] == [9] * 7 + [2]
    assert not re.search(r"https?:|src=|<link|<script", re.sub(r"base64,[^\"]*", "", html))


def test_a_page_holds_each_picture_once(tmp_path):
    Image.new("RGB", (900, 900), "red").save(tmp_path / "coin.png")
    html = rules(
        write(tmp_path, "a.rules", SMALL + '    face\n        picture: "coin.png"'), "--cards"
    )
    [name] = re.findall(r'<symbol id="([^"]+)"', html)
    assert (html.count("data:image/png"), html.count(f'<use href="#{name}"')) == (1, 3)


def test_a_table_too_wide_for_the_terminal_becomes_sentences(tmp_path):
    fields = ", ".join(f"f{number} = {number}" for number in range(12))
    game = load_text(tmp_path, SMALL.replace("Coin: value", f"Coin: value, {fields}"))
    assert "Penny: Copies 3; Value 1; F0 0; F1 1;" in "".join(manual_lines(game))


@pytest.mark.parametrize(("name", "start"), [("a.md", "# H"), ("a.HTML", "<!D"), ("a.txt", "Hea")])
def test_the_name_of_the_output_picks_the_form(name, start, tmp_path):
    assert rules("hearts", "--output", tmp_path / name).startswith("Wrote")
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--output game.rules", 2, "must end in .txt, .md, .html or .pdf"),
        ("--paper a4", 2, "is for a PDF"),
        ("--output cards.txt", 1, "part of the game"),
        ("--output nowhere/a.md", 1, "folder does not exist"),
        ("--output a.md --format html", 2, "--format says html"),
        ("--cards --format markdown", 2, "makes an HTML page"),
        ("--set sise=1 --output a.md", 1, 'did you mean "size"'),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(
    arguments, status, cause, tmp_path, monkeypatch
):
    write(tmp_path, "game.rules", SMALL + '    cards Coin in deck from "cards.txt"\n')
    write(tmp_path, "cards.txt", "name\tvalue\nDime\t10\n")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    monkeypatch.chdir(tmp_path)
    result = cli("rules", "game.rules", *arguments.split())
    assert result.exit_code == status
    assert cause in result.stderr
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
