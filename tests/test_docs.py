"""Runs every example in the docs. Each page has its own folder, and its blocks run in order."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import cardwright
from support import ROOT, cli, decisions

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NOT_RUN = ("text", "sh", "json")
PLAIN_COMMAND = re.compile(
    r"(?:(?P<feed>(?:echo|printf) [^|]*)\| *)?cardwright "
    r"(?P<arguments>(?:cards|check|diff|fmt|list|new|play|profile|replay|resume|rules|simulate|test)"
    r"[^|&;<>*$#~]*)"
)


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/").removesuffix(".md")


def shows(expected, actual):
    """The expected lines stand in the text in order. `...` skips lines, or part of one."""
    lines = iter(line.rstrip() for line in actual.splitlines())
    for wanted in filter(str.strip, expected.splitlines()):
        if wanted.strip() != "...":
            pattern = ".*".join(map(re.escape, wanted.rstrip().split("...")))
            assert any(re.fullmatch(pattern, line) for line in lines), f"{wanted!r} in:\n{actual}"


def in_shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    plain = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST")}
    done = subprocess.run(
        ["bash", "-c", command],
        env=plain | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, done.stdout


def in_this_process(command):
    """A plain `cardwright` command is spared the start of Python. Any other goes to the shell."""
    plain = PLAIN_COMMAND.fullmatch(command)
    if not plain:
        return in_shell(command)
    typed = in_shell(plain["feed"])[1] if plain["feed"] else ""
    done = cli(*shlex.split(plain["arguments"]), typed=typed)
    return done.exit_code, done.output


def run_console(text, run):
    for step in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        status, output = run(command)
        assert "Traceback" not in output, output
        assert expected.strip() or status == 0, output
        shows(expected, output)


def run_rules(path, faulty):
    if not re.search(r"^(game|variant) ", path.read_text(encoding="utf-8"), re.MULTILINE):
        return
    if faulty:
        with pytest.raises(cardwright.RulebookError):
            cardwright.load(path)
        return
    game = cardwright.load(path)
    assert not game.warnings, "\n".join(map(str, game.warnings))
    for seed in range(3):
        assert all(state.moves() for state in decisions(game.start(seed), seed, most=100))


def run_block(language, words, text, namespace, run):
    said = dict(word.partition("=")[::2] for word in words.split())
    assert said.keys() <= {"file", "append", "from", "faulty", "unplayed"}, (
        f"unknown fence: {words}"
    )
    target = said.get("file") or said.get("append")
    if "from" in said:
        shows(text, (ROOT / said["from"]).read_text(encoding="utf-8"))
    elif target or language == "rules":
        assert target or re.match(r"(game|variant) ", text), f"no whole game or variant:\n{text}"
        path = Path(target or "example.rules")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a" if "append" in said else "w", encoding="utf-8") as file:
            file.write("\n" * ("append" in said and language == "rules") + text)
        if language == "rules" and "unplayed" not in said:
            run_rules(path, "faulty" in said)
    elif language == "python":
        exec(text, namespace)
    elif language == "console":
        run_console(text, run)
    else:
        assert language in NOT_RUN, f"a block of unknown kind {language!r}:\n{text}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_example_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.syspath_prepend(tmp_path)
    namespace = {"__name__": "example"}
    for block in FENCE.findall(page.read_text(encoding="utf-8")):
        run_block(*block, namespace, in_shell if page == README else in_this_process)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
