"""Blocks about looks are patched line by line, and are no part of play."""

from cardwright.diagnostics import Source
from cardwright.game import components_of
from cardwright.syntax.formatter import formatted
from support import load_text

FACES = """
    game Looks
        players 1
    type Hero: face
    zone deck: open pile
    card "Ace": Hero in deck, face 3
    play
        let face = top(deck).face
        say "{face}"
    face
        size: poker
    face of Hero
        top left: face
        back: dark red, "back.png"
        label "face": -2
    face of "Ace"
        picture: "ace.png"
"""


def faces(tmp_path, more=""):
    book = components_of(load_text(tmp_path, FACES + more)).book
    return {
        subject and subject.text: {
            line.key.text: [getattr(value, "text", None) or value.value for value in line.values]
            for line in face.lines
        }
        for subject, face in book.faces.items()
    }


def test_a_face_is_read_as_words_and_values(tmp_path):
    assert faces(tmp_path)["Hero"] == {
        "top left": ["face"],
        "back": ["dark red", "back.png"],
        "label": [-2],
    }


def test_faces_are_patched(tmp_path):
    found = faces(
        tmp_path,
        """
    change face of Hero
        colour: blue
    replace face of "Ace"
        colour: green
    remove face
    """,
    )
    assert found["Hero"]["colour"] == ["blue"]
    assert found["Hero"]["top left"] == ["face"]
    assert found["Ace"] == {"colour": ["green"]}
    assert None not in found


def test_a_face_is_laid_out():
    written = 'face  of Hero\n  top  left :power ,- 2\n  icon  "a" :"b"\n'
    tidy = 'face of Hero\n    top left: power, -2\n    icon "a": "b"\n'
    assert formatted(Source("a.rules", written)) == tidy
