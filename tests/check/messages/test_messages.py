"""Every message, as a snapshot with its source beside it. The cases are in the folder `cases`."""

import ast
import json
import re

import pytest

import cardwright
from message_cases import FOLDER, TextFile, cases, lay_out, written_up
from support import ROOT, cli

PACKAGE = ROOT / "interpreter" / "cardwright"


def play_first_moves(in_a_sample=False):
    game = cardwright.load("house.rules")
    with pytest.raises(cardwright.RulebookError) as caught:
        state = game.start(seed=1)
        if in_a_sample:
            state = state.sample(1, seed=1)
        while state.result is None:
            state.play(state.moves()[0])
    return caught.value


def places(findings):
    repeats = [
        note
        for each in findings
        for note in each["notes"]
        if note["message"].endswith("the same here")
    ]
    return {(each["file"], each["line"]) for each in (*findings, *repeats)}


@pytest.mark.parametrize("case", [*cases()], ids=lambda case: case.name)
def test_says(case, snapshot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(case.files)
    if case.command in ("play", "sample"):
        error = play_first_moves(case.command == "sample")
        findings = [diagnostic.as_json() for diagnostic in error.diagnostics]
        command, output = "(the first move is made each time, from seed 1)", str(error)
    else:
        findings = json.loads(cli(*case.command.split(), "--json").stdout)["diagnostics"]
        done = cli(*case.command.split())
        assert done.exit_code == any(each["severity"] == "error" for each in findings)
        command, output = f"cardwright {case.command}", done.output
    assert findings
    assert {place for place in places(findings) if place[0] in case.files} == case.marked, output
    # The bundled games and the library grow, which is no change in a message.
    output = re.sub(r"(the library has|or one of) .*", r"\1 ...", output)
    output = re.sub(r"(stdlib/\w+\.rules):[\d:]+(.*)\n.*\n.*", r"\1:...:\2", output)
    assert written_up(case.files, command, output) == snapshot(extension_class=TextFile)


LOOP = """variant house of tiny
effect ping()
    add 1 to pot
effect pong()
    subtract 1 from pot
after ping()
    pong()
after pong()
    ping()
after setup
    ping()
"""


def test_triggers_that_feed_each_other_for_ever(snapshot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out({"house.rules": LOOP})
    [found] = play_first_moves().diagnostics
    # Just where in the loop the steps run out is of no account.
    assert 2 <= found.span.line <= 9
    said = written_up({"house.rules": LOOP}, "(at the start)", f"{found.message}\n{found.hint}")
    assert said == snapshot(extension_class=TextFile)


def test_the_game_that_the_cases_patch_is_sound():
    assert cardwright.load(FOLDER / "tiny.rules").warnings == []


#: Text in the checker that is for players, or for its own use.
NOT_MESSAGES = (
    *("Do you want to ", "The rule is: ", ": your move.", "is about to"),
    *('forbid _ because ""', "if yes then let _", "let _ = _", "turn of 1"),
    *(" has no legal move.", " becomes a copy of ", " loses its abilities", "the given deck\n"),
    *("That can be done only once", "once each turn", "as a cost", "aim or stop"),
    *("my next turn starts", "my next turn ends", "the turn ends", "it leaves the "),
    *("a deck must map card names to whole numbers, not ", "there is no such file"),
)
WORD_LISTS = r"_YES|_NO|_COMPOSITE|\w+_WORDS|IDIOMS|_FOR_THE_TURN"
PATTERN_MARKS = r"\\[wbs]|\(\?|\[\^|\) \+|\+\)"


def phrases(tree):
    """Each run of three or more plain words in the code's text, but for its docstrings."""
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and re.fullmatch(WORD_LISTS, ast.unparse(node.targets[0])):
            docstrings.update(ast.walk(node))
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        is_prose = is_text and re.search(r"\w \S+ \S*\w", node.value)
        if is_prose and node not in docstrings and not re.search(PATTERN_MARKS, node.value):
            yield node.value


def wording():
    front = [
        path for each in ("syntax", "project", "check") for path in PACKAGE.glob(f"{each}/*.py")
    ]
    for path in (*front, PACKAGE / "diagnostics.py", PACKAGE / "engine" / "faults.py"):
        if not path.name.startswith(("scenario", "formatter", "lines")):
            yield from phrases(ast.parse(path.read_text(encoding="utf-8")))
    for path in (*PACKAGE.glob("engine/*.py"), *PACKAGE.glob("compile/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(
                ("RuleFault", "failure")
            ):
                yield from phrases(node)


def test_every_message_and_hint_has_a_snapshot():
    snapshots = (FOLDER / "__snapshots__").rglob("*.txt")
    texts = (path.read_text(encoding="utf-8") for path in snapshots)
    said = "\n".join(f"\n{text}".partition("\n$ ")[2] for text in texts)
    written = set(wording())
    assert len(written) > 250
    unseen = [text for text in written if text not in said and text not in NOT_MESSAGES]
    assert sorted(unseen) == []
