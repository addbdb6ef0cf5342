"""`cards` as a PDF. Sizes and places are measured in the file."""

import pytest
import typst
from PIL import Image, ImageChops
from pypdf import PdfReader

from support import cli

MILLIMETRE = 72 / 25.4
RED, BLUE, GREEN, YELLOW = "#ff0000", "#0000ff", "#00ff00", "#ffff00"
SCALE = 2


def printed(*arguments):
    result = cli("cards", "box.rules", "--output", "out.pdf", *arguments)
    assert result.exit_code == 0, result.output
    return PdfReader("out.pdf").pages


def pictured(folder, number):
    """A page of out.pdf, at two pixels to the point."""
    source = f'#set page(width: auto, height: auto, margin: 0pt)\n#image("out.pdf", page: {number})'
    typst.compile(source.encode(), "page.png", folder, ignore_system_fonts=True, ppi=72 * SCALE)
    return Image.open("page.png").convert("RGB")


def extent(image, colour):
    """The box round all that has this very colour, in points."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, colour))
    alike = ImageChops.lighter(ImageChops.lighter(*difference.split()[:2]), difference.split()[2])
    return [edge / SCALE for edge in alike.point(lambda level: 255 * (level < 3)).getbbox()]


def cut_marks(page):
    """The straight black strokes, as pairs of points."""
    found, state = [], {}

    def visit(operator, operands, matrix, _):
        def placed(x, y):
            a, b, c, d, e, f = matrix
            return a * x + c * y + e, b * x + d * y + f

        if operator == b"w":
            state["width"] = operands[0]
        elif operator in (b"m", b"l"):
            state[operator] = placed(*operands)
        elif operator == b"S" and state.get("width") == pytest.approx(0.4):
            found.append((state[b"m"], state[b"l"]))

    page.extract_text(visitor_operand_before=visit)
    return found


@pytest.mark.parametrize(
    ("paper", "size", "sheet", "card", "grid"),
    [
        ("a4", "poker", (210, 297), (63, 88), (3, 3)),
        ("letter", "poker", (215.9, 279.4), (63.5, 88.9), (3, 3)),
        ("a4", "bridge", (210, 297), (57, 88), (3, 3)),
        ("letter", "mini", (215.9, 279.4), (44.45, 63.5), (4, 4)),
        ("a4", "tarot", (210, 297), (70, 120), (2, 2)),
        ("letter", "square", (215.9, 279.4), (63.5, 63.5), (3, 4)),
    ],
)
def test_the_cut_marks_are_a_card_apart(paper, size, sheet, card, grid, box):
    box('card "Many": Spell in deck, 12 copies', "face", f"    size: {size}", '    rank: "1"')
    page = printed("--paper", paper, "--no-backs")[0]
    width, height = float(page.mediabox.width), float(page.mediabox.height)
    assert (width / MILLIMETRE, height / MILLIMETRE) == pytest.approx(sheet, abs=0.01)
    marks = cut_marks(page)
    for axis, length in enumerate((width, height)):
        cuts = sorted({round(a[axis], 2) for a, b in marks if abs(a[axis] - b[axis]) < 0.01})
        margin = (sheet[axis] - grid[axis] * card[axis]) / 2
        expected = [margin + step * card[axis] for step in range(grid[axis] + 1)]
        assert [cut / MILLIMETRE for cut in cuts] == pytest.approx(expected, abs=0.02)
        ends = [end[axis] for mark in marks for end in mark]
        assert min(min(ends), length - max(ends)) > 2.9 * MILLIMETRE


@pytest.mark.parametrize(("paper", "card"), [("a4", (63, 88)), ("letter", (63.5, 88.9))])
def test_each_back_lies_behind_its_own_front(paper, card, box, tmp_path):
    box(
        'card "Many": Hero in deck, 2 copies, power 3',
        *('face of "Bob"', f'    colour: "{RED}"', f'    back: "{BLUE}"'),
        *('face of "Zap"', f'    colour: "{GREEN}"', f'    back: "{YELLOW}"'),
        'card "Last": Spell in deck',
    )
    pages = printed("--paper", paper)
    assert len(pages) == 2
    width, fronts, backs = float(pages[0].mediabox.width), *(pictured(tmp_path, n) for n in (1, 2))
    # Bob is the third card and Zap the sixth, so both lie at the right edge, and Bob at the top.
    for front, back, row in ((RED, BLUE, 0), (GREEN, YELLOW, 1)):
        left, top, right, bottom = extent(fronts, front)
        assert left == pytest.approx(width / 2 + card[0] * MILLIMETRE / 2, abs=1)
        assert right - left == pytest.approx((card[0] + 1) * MILLIMETRE, abs=1.5)
        assert bottom - top == pytest.approx((card[1] + 1) * MILLIMETRE, abs=2)
        back_left, back_top, back_right, back_bottom = extent(backs, back)
        assert width - back_right == pytest.approx(left, abs=1)
        assert width - back_left > right
        assert (back_top if row else back_bottom) == pytest.approx(top if row else bottom, abs=1)


def test_every_copy_is_printed_and_each_size_has_its_own_sheets(box):
    box('card "Many": Hero in deck, 8 copies, power 3', "face of Spell", "    size: tarot")
    pages = [page.extract_text() for page in printed()]
    names = [[page.count(name) for name in ("Ann", "Bob", "Many", "Zap")] for page in pages[::2]]
    assert names == [[2, 1, 6, 0], [0, 0, 2, 0], [0, 0, 0, 1]]
    assert not any(name in page for name in ("Ann", "Many", "Zap") for page in pages[1::2])


def test_text_is_never_taken_for_markup(box):
    text = '#panic("x") *a* $b$ <c>&amp; @d'
    box('card "#read(1) ]": Spell in deck', f'    """{text}"""')
    found = " ".join(printed("--no-backs")[0].extract_text().split())
    assert "#read(1) ]" in found and text in found
