"""`cardwright fmt`."""

import os
import random
import re

import pytest

from cardwright import limits
from cardwright.diagnostics import RulebookError, Source
from cardwright.syntax import formatter
from cardwright.syntax.formatter import formatted
from support import ROOT, cli, write

BUNDLED = sorted([*ROOT.glob("rulebooks/**/*.rules"), *ROOT.glob("stdlib/**/*.rules")])
MESSY, TIDY = 'card "Zoë" :Hero\n', 'card "Zoë": Hero\n'
LAYOUTS = {
    "indentation": (
        "play\n  if yes\n         act\n  stop\nsetup\n\tstop",
        "play\n    if yes\n        act\n    stop\n\nsetup\n    stop\n",
    ),
    "operators and signs": (
        "define f( a,b=- 1 )=a-1 - -b*(- a)>=-2\n",
        "define f(a, b = -1) = a - 1 - -b * (-a) >= -2\n",
    ),
    "calls and brackets": (
        "define f() = not(top (row [ 1 ]) . power in[1,2] [1])\n",
        "define f() = not (top(row[1]).power in [1, 2][1])\n",
    ),
    "a list after a field": (
        'card "A":Part,recipe["B"],(2*3)copies\nzone row [3]:open\n',
        'card "A": Part, recipe ["B"], (2 * 3) copies\nzone row[3]: open\n',
    ),
    "text": (
        'setup\n say “a  ,b #{1+1}” to  me\n say "\\"|“x”"\n',
        'setup\n    say "a  ,b #{1+1}" to me\n    say "\\"|“x”"\n',
    ),
    "blank lines": (
        "\n\nuse a\n\n\n\nuse b\n# Why.\nplay\n act\n\n\n act\nuse c   \n\n\n",
        "use a\n\nuse b\n\n# Why.\nplay\n    act\n\n    act\n\nuse c\n",
    ),
    "comments": (
        '  # Top\nplay#one\n# "two\n  if yes\n     act   # three  \n     # four\n  # five\n#six',
        '# Top\nplay  #one\n    # "two\n    if yes\n        act  # three\n        # four\n'
        "    # five\n\n#six\n",
    ),
    "lines that carry on": (
        'action a\n require x\n or y\n           else "No."\n if x\n  and y\n  stop\n',
        'action a\n    require x\n        or y\n        else "No."\n    if x\n            and y\n'
        "        stop\n",
    ),
    "open brackets": (
        "define f() = [\n 1, # one\n\n # two\n      [2,\n 3]\n  ]\n",
        "define f() = [\n    1,  # one\n\n    # two\n    [2,\n        3]\n]\n",
    ),
    "descriptions": (
        "game A\n  “““One  # two\n\n  | three\n    four\n  ”””\n  players 2\n",
        'game A\n    """One  # two\n\n    | three\n      four\n    """\n    players 2\n',
    ),
    "tables": (
        "cards A\n |name|text\n # c\n |龍王|a\\|b|# why\n\n |Zoë||\n |#1|x|y|\n",
        "cards A\n    | name | text |\n    # c\n    | 龍王 | a\\|b |  # why\n\n"
        "    | Zoë  |      |\n    | #1   | x    | y |\n",
    ),
    "one long cell": (
        f"cards A\n |name|\n |{'x' * 90}|\n",
        f"cards A\n    | name |\n    | {'x' * 90} |\n",
    ),
    "scenarios": (
        'scenarios of capek\n  seed   2\nscenario "A"\n  given hand [1] :2 "Bolt" ,"Gear"\n'
        '  play   flip mysteries #2\n  refuse take Zoë\'s (a,b) because "x"\n'
        "  expect scores:1,-1",
        'scenarios of capek\n    seed 2\n\nscenario "A"\n    given hand[1]: 2 "Bolt", "Gear"\n'
        '    play flip mysteries #2\n    refuse take Zoë\'s (a,b) because "x"\n'
        "    expect scores: 1, -1\n",
    ),
    "nothing": (" \n\n", ""),
}


def lay_out(text):
    return formatted(Source("test.rules", text))


@pytest.mark.parametrize(("messy", "tidy"), LAYOUTS.values(), ids=LAYOUTS)
def test_one_run_lays_a_file_out_and_a_second_changes_nothing(messy, tidy):
    assert lay_out(messy) == tidy
    assert lay_out(tidy) == tidy


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_the_bundled_files_are_laid_out(path):
    text = path.read_text(encoding="utf-8")
    assert lay_out(text) == text


@pytest.mark.parametrize("seed", range(12))
def test_a_file_that_is_roughed_up_comes_back_as_it_was(seed):
    rng = random.Random(seed)
    indent = rng.choice(["\t", " ", "  ", "       "])

    def roughed(line):
        content = line.lstrip(" ")
        if content.startswith("|"):
            content = re.sub(r" *\| *", "|", content)
        elif not re.search(r'["#]|^(play|allow|refuse) ', content):
            content = re.sub(" |$", lambda _: " " * rng.randint(1, 2), content)
        return indent * ((len(line) - len(line.lstrip(" "))) // 4) + content

    # The spaces inside a description are the writer's, so each is first cut down to one line.
    text = re.sub(r'(?s)""".*?"""', '"""Text."""', rng.choice(BUNDLED).read_text(encoding="utf-8"))
    rough = "\n".join(map(roughed, text.split("\n")))
    assert rough != text
    assert lay_out(rough) == lay_out(text)


def test_a_layout_that_would_change_the_meaning_is_refused(monkeypatch):
    monkeypatch.setattr(formatter, "_straight", lambda word: word.replace("1", "2"))
    with pytest.raises(RulebookError, match=r"test\.rules:2:1: .* without changing what it means"):
        lay_out("use a\noption size = 1\n")


def test_a_folder_is_searched_but_not_its_hidden_parts_or_links(tmp_path, monkeypatch):
    files = [write(tmp_path, name, MESSY) for name in ("g/a.rules", "g/sub/b.rules")]
    others = [write(tmp_path, name, MESSY) for name in ("g/.git/c.rules", "g/d.txt", "e.rules")]
    (tmp_path / "g/link.rules").symlink_to(others[-1])
    monkeypatch.chdir(tmp_path / "g")
    assert cli("fmt").output == "Changed a.rules\nChanged sub/b.rules\n2 files laid out.\n"
    assert [file.read_text() for file in files + others] == [TIDY] * 2 + [MESSY] * 3
    assert cli("fmt").output == "2 files already tidy.\n"


def test_check_fails_on_an_untidy_file_and_writes_nothing(tmp_path):
    file = write(tmp_path, "a.rules", MESSY)
    result = cli("fmt", "--check", file)
    assert (result.exit_code, file.read_text()) == (1, MESSY)
    assert f"Would change {file}" in result.stdout
    assert cli("fmt", "--check", write(tmp_path, "b.rules", TIDY)).exit_code == 0


def test_a_file_that_does_not_parse_is_left_and_the_others_are_done(tmp_path):
    broken = write(tmp_path, "a.rules", MESSY + "zone = 3\n")
    fine = write(tmp_path, "b.rules", MESSY)
    result = cli("fmt", tmp_path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{broken}:2:")
    assert (broken.read_text(), fine.read_text()) == (MESSY + "zone = 3\n", TIDY)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encoding_and_line_ends_are_kept(encoding, end, tmp_path):
    file = tmp_path / "a.rules"
    file.write_bytes(MESSY.replace("\n", end).encode(encoding))
    assert cli("fmt", file).exit_code == 0
    assert file.read_bytes() == TIDY.replace("\n", end).encode(encoding)


def test_a_named_link_stays_a_link_and_permissions_stay(tmp_path):
    file, link = write(tmp_path, "a.rules", MESSY), tmp_path / "link.rules"
    file.chmod(0o640)
    link.symlink_to(file)
    cli("fmt", link)
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, TIDY, 0o640)


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    file = write(tmp_path, "a.rules", MESSY)
    monkeypatch.setattr(os, "fsync", full)
    result = cli("fmt", file)
    assert (result.exit_code, file.read_text(), [*tmp_path.iterdir()]) == (1, MESSY, [file])
    assert "No space left" in result.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.rules", "no such file"),
        ("cards.csv", "not a rule file"),
        ("pipe.rules", "not a rule file"),
        ("locked.rules", "read-only"),
        ("empty", "no .rules file"),
    ],
)
def test_what_cannot_be_laid_out_names_the_cause(name, cause, tmp_path):
    write(tmp_path, "cards.csv", MESSY)
    write(tmp_path, "locked.rules", MESSY).chmod(0o444)
    os.mkfifo(tmp_path / "pipe.rules")
    (tmp_path / "empty").mkdir()
    result = cli("fmt", tmp_path / name)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_file_is_not_padded_past_the_size_limit(tmp_path, monkeypatch):
    text = f"cards A\n |{'x' * 80}|\n" + " |y|\n" * 20
    file = write(tmp_path, "a.rules", text)
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    assert "once laid out, this file is larger" in cli("fmt", file).stderr
    assert file.read_text() == text
