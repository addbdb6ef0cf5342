"""Which cards `cards` makes, and what it refuses."""

import subprocess
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from cardwright.tools.printing.box import whole_box
from support import cli, load_text, write

NAMES = ("Ann", "Bob", "Zap", "New", "Gone")
LISTS = '''
    game Lists
        players 2
    type Hero
    zone deck per player: hidden pile
    zone table: open
    decks in deck
    deck "First"
        2 "Ann"
    deck "Second"
        1 "Ann"
        1 "Bob"
    deck "Third"
        1 "Witch"
    card "Board": Hero in table
    card "Ann": Hero
    card "New": Hero
    card "Bob": Hero
        """Makes a token."""
        in table, after turn
            create "Zap" in table
    card "Witch": Hero
        in table, after turn
            this becomes a copy of "Toad"
    card "Zap": Hero
    card "Toad": Hero
        in table, after turn
            create "Gone" in table
    card "Gone": Hero, 4 copies
    play
        turn of 1
            shuffle deck[1]
'''


def cards(*arguments):
    return cli("cards", "box.rules", "--output", "out.pdf", "--no-backs", *arguments)


def on_paper():
    text = " ".join(page.extract_text() for page in PdfReader("out.pdf").pages)
    return {name: text.count(name) for name in NAMES if name in text}


def commit():
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=no"]
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "Cards"]):
        subprocess.run(["git", *command], check=True, capture_output=True)


def test_one_type_with_progress_apart_from_the_result(box):
    result = cards("--type", "hero")
    assert on_paper() == {"Ann": 2, "Bob": 1}
    assert result.stdout.startswith("Wrote out.pdf: 3 cards on 1 sheet of A4.")
    assert "Drawing" in result.stderr


def test_only_what_looks_different_or_is_more_since_a_revision(box):
    Image.new("RGB", (800, 800), "red").save("zap.png")
    looks = ('face of "Zap"', '    picture: "zap.png"')
    box('card "Gone": Spell in deck', *looks)
    commit()
    result = cards("--changed-since", "HEAD")
    assert "No card is new or has changed" in result.stdout and not Path("out.pdf").exists()

    path = box('card "New": Spell in deck', *looks)
    edited = (
        path.read_text().replace("2 copies", "5 copies").replace("power 2", 'power 2, note "x"')
    )
    path.write_text(f"# Every line moves down.\n{edited}")
    assert "Take out of the old cards: 1 Gone." in cards("--changed-since", "HEAD").stdout
    assert on_paper() == {"Ann": 3, "New": 1}

    Image.new("RGB", (800, 800), "blue").save("zap.png")
    assert "1 Zap" in cards("--changed-since", "HEAD", "--type", "Spell").stdout
    assert on_paper() == {"Zap": 1, "New": 1}


def test_one_deck_list_from_the_game_or_a_file(box):
    write(".", "box.rules", LISTS)
    write(".", "mine.txt", "3 New\n")
    assert cards("--deck", "second").exit_code == 0
    assert on_paper() == {"Ann": 1, "Bob": 1, "Zap": 6}
    assert cards("--deck", "1=First", "--deck", "mine.txt").exit_code == 0
    assert on_paper() == {"Ann": 2, "New": 3}
    assert 'did you mean "First"?' in cards("--deck", "Frist").stderr


def test_the_box_has_every_list_each_other_card_and_a_few_tokens(tmp_path):
    assert whole_box(load_text(tmp_path, LISTS)) == {
        "table": {"Board": 1},
        "First": {"Ann": 2},
        "Second": {"Ann": 1, "Bob": 1},
        "Third": {"Witch": 1},
        "In no deck": {"New": 1},
        "Made in play": {"Zap": 6, "Toad": 2, "Gone": 4},
    }


def test_a_revision_that_cannot_be_used_is_named(box, monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert "cannot be read as a git revision" in cards("--changed-since", "HEAD").stderr
    box("nonsense")
    commit()
    box()
    assert cards("--changed-since", "HEAD").stderr.startswith("HEAD:./box.rules:12:")
    result = cards("--changed-since", "--all")
    assert result.exit_code == 1 and "no such git revision" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--output box.rules", 2, "must end in .pdf"),
        ("--output a.pdf --format png", 2, "writes a folder"),
        ("--output box.rules --format png", 1, "a folder is needed"),
        ("--output box.rules/a --format tts", 1, "was not written"),
        ("--output nowhere/a.pdf", 1, "folder does not exist"),
        ("--output kept.pdf", 1, "read-only"),
        ("--output a.pdf --type Heros", 2, 'did you mean "Hero"?'),
        ("--output a --format png --paper letter", 2, "are for a PDF"),
        ("--output a.pdf --url https://example.org", 2, "--url is for"),
        ("--output a --format tts --url example.org", 2, "such as https://"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(arguments, status, cause, box, tmp_path):
    write(".", "kept.pdf", "mine").chmod(0o444)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    result = cli("cards", "box.rules", *arguments.split())
    assert result.exit_code == status and cause in result.stderr
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
