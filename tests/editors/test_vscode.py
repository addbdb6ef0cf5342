"""The VS Code extension agrees with the grammar and the command line."""

import json
import re
import shutil
import subprocess

import click
import pytest

from cardwright.frontends.cli.main import main
from cardwright.syntax.parser import shared_parser
from support import ROOT

EXTENSION = ROOT / "editors" / "vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
COMMANDS = json.loads((EXTENSION / "commands.json").read_text(encoding="utf-8"))


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_its_keywords_are_those_of_the_grammar(tmp_path):
    subprocess.run(["node", EXTENSION / "grammar.mjs", tmp_path / "grammar.json"], check=True)
    patterns = json.loads((tmp_path / "grammar.json").read_text(encoding="utf-8"))["patterns"]
    (pattern,) = (x["match"] for x in patterns if x.get("name") == "keyword.control.cardwright")
    terminals = (each for kind in (False, True) for each in shared_parser(kind).terminals)
    spelt = {each.pattern.value for each in terminals if each.pattern.type == "str"}
    assert {*re.search(r"\(([\w|]+)\)", pattern)[1].split("|")} == {*filter(str.isalpha, spelt)}
    assert re.findall(pattern, "move mover to me.play") == ["move", "to"]


def test_each_of_its_commands_is_one_that_cardwright_takes():
    assert [each["command"] for each in MANIFEST["contributes"]["commands"]] == [*COMMANDS]
    for name, *flags in COMMANDS.values():
        context = main.get_command(click.Context(main), name).make_context(name, [*flags, "x"])
        assert all(context.params[flag.removeprefix("--")] for flag in flags)


def test_a_folders_own_settings_choose_nothing_to_run():
    settings = MANIFEST["contributes"]["configuration"]["properties"].values()
    assert {each["scope"] for each in settings} == {"machine"}
