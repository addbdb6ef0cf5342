"""Asking the checker what would fit at the cursor.

The word there gives way to `GAP`, and the line is finished so that it parses. The checker then
finds a name that stands for nothing, and `gap_fillers` overhears what it holds against it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from attrs import frozen

from cardwright.diagnostics import Diagnostic, Report, RulebookError, Source
from cardwright.frontends.lsp.documents import Document, Place, is_rule_file
from cardwright.frontends.lsp.names import host_of
from cardwright.frontends.lsp.relatives import FileKind, kind_of
from cardwright.frontends.lsp.studies import game_of, scenario_file, study
from cardwright.frontends.lsp.workspace import Workspace
from cardwright.scenarios.running import ScenarioRun
from cardwright.syntax import nodes as n
from cardwright.syntax.parser import blocks, parse, parse_scenarios
from cardwright.syntax.reading_ahead import grammar
from cardwright.text import GAP, gap_fillers

#: One of these may be what a line lacks below it.
_BLOCKS = ("", "stop", "| name |", 'forbid no because ""', "colour: red")
_MOST_ENDINGS = 6
_MOST_CHECKS = 2


@frozen
class Gap:
    """The word that is being typed."""

    place: Place
    #: Its block, as far as the word.
    before: str
    #: What closes the text or the braces that it lies in.
    closing: str = ""


@frozen
class Answer:
    fillers: tuple[str, ...]
    #: What the checker says of the gap.
    message: str
    #: The workspace in which the gap's line parses.
    trial: Workspace


def block_at(document: Document, line: int) -> tuple[int, list[str]]:
    """A blank line is taken to start a block unless it is indented."""
    marked = [*document.lines]
    marked[line - 1] += GAP
    found = [block for block in blocks(Source("", "\n".join(marked))) if block[0] <= line]
    first, lines = found[-1] if found else (line, [""])
    return first, document.lines[first - 1 : max(first - 1 + len(lines), line)]


def ask(workspace: Workspace, gap: Gap) -> Answer:
    path, answer = gap.place.path, Answer((), "", workspace)
    host = host_of(workspace, path)
    for text in islice(_trials(workspace, gap), _MOST_CHECKS if host else 0):
        trial = workspace.with_texts({path: text})
        with gap_fillers() as fillers:
            assert host
            found = _check(trial, host, gap.place.line)
        message = next((each.message for each in found if GAP in each.message), "")
        answer = Answer(tuple(name for name in fillers if GAP not in name), message, trial)
        if answer.fillers:
            break
    return answer


def _check(trial: Workspace, host: Path, line: int) -> tuple[Diagnostic, ...]:
    if kind_of(trial, host) is not FileKind.SCENARIOS:
        return study(trial, host).analysis.diagnostics
    scenarios = scenario_file(trial, host).scenarios
    above = [each for each in scenarios if each.node.span.line <= line]
    try:
        for scenario in above[-1:] or scenarios[:1]:
            ScenarioRun(game_of(trial, scenario), scenario.node, scenario.seed)
    except RulebookError as error:
        return error.diagnostics
    return ()


def _trials(workspace: Workspace, gap: Gap) -> Iterator[str]:
    """The file's text, with each way of finishing the gap's line that parses."""
    document, place = workspace.document(gap.place.path), gap.place
    line = document.line(place.line)
    start, rest = line[: place.column - 1] + GAP, line[place.end - 1 :]
    above, below = document.lines[: place.line - 1], document.lines[place.line :]
    if not is_rule_file(place.path):
        yield "\n".join([*above, start + rest, *below])
        return
    first, block = block_at(document, place.line)
    scenarios = kind_of(workspace, place.path) is FileKind.SCENARIOS
    if line.lstrip().startswith("|"):
        widest = max(each.count("|") for each in block)
        yield "\n".join([*above, start + rest + " |" * (widest - line.count("|")), *below])
        return
    deeper = re.split(r"\S", line)[0] + ("\t" if line.startswith("\t") else "    ")
    for ending in dict.fromkeys(_endings(gap, rest, scenarios)):
        for stub in _BLOCKS:
            lines = [*above, start + ending, *([deeper + stub] if stub else []), *below]
            trial = lines[first - 1 : first - 1 + len(block) + bool(stub)]
            if _parses(trial, place.line - first + 1, scenarios):
                yield "\n".join(lines)
                break


def _endings(gap: Gap, rest: str, scenarios: bool) -> Iterator[str]:
    if not gap.before.rpartition("\n")[2].strip() and not rest.startswith("("):
        yield "()"
    yield rest
    whole = gap.before + GAP + gap.closing
    for ending in islice(grammar(scenarios).endings(whole), _MOST_ENDINGS):
        yield gap.closing + ending


def _parses(block: list[str], line: int, scenarios: bool) -> bool:
    """Mistakes in the other lines of a rule do not count, if the parser gets past them."""
    with suppress(RulebookError):
        source = Source("", "\n".join(block))
        tree = (parse_scenarios if scenarios else parse)(source, Report())
        lacking = [each for each in tree if isinstance(each, n.Broken)]
        return len(lacking) < len(tree) and not any(line in each.lines for each in lacking)
    return False
