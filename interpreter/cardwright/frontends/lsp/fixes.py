"""Hints as quick fixes.

A hint is a sentence for a person. Each way of reading it as an edit is tried on a copy, and offered
only if the checker then takes the line. So no fix is wrong, and a new hint needs no line here.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from attrs import frozen

from cardwright.diagnostics import Diagnostic, Source
from cardwright.frontends.lsp.documents import Document, Place, is_rule_file
from cardwright.frontends.lsp.names import host_of
from cardwright.frontends.lsp.studies import findings, study
from cardwright.frontends.lsp.workspace import Workspace, path_of
from cardwright.syntax import nodes as n
from cardwright.syntax.parser import blocks
from cardwright.syntax.scenario_builder import quoted

_MOST_TRIALS = 8
_MEANT = re.compile(r'did you mean "(.*?)"\?')
_DECLARATION = re.compile(r'(?:add|declare it(?:, as in| with)) "((?:use|zone|type|variable) .*?)"')
_BELOW = re.compile(r"(?:indented, write:|add the line:|, or:) ((?:column|ignore) .*?)(?=, or:|$)")
_UNQUOTED = re.compile(r"(?:^write:?|^say [^:]*:) ([^\"].*?)(?:, or |, with |$)")


@frozen
class Fix:
    title: str
    place: Place
    text: str


def fixes(workspace: Workspace, root: Path, mistake: Diagnostic) -> list[Fix]:
    """`root` is the file whose check found the mistake."""
    before = findings(workspace, root).diagnostics
    found: dict[str, Fix] = {}
    for fix in islice(_readings(workspace, mistake), _MOST_TRIALS):
        if fix.title in found:
            continue
        document = workspace.document(fix.place.path)
        trial = workspace.with_texts({document.path: document.edited([(fix.place, fix.text)])})
        if _mends(fix, mistake, before, findings(trial, root).diagnostics):
            found[fix.title] = fix
    return [*found.values()]


def _mends(
    fix: Fix, mistake: Diagnostic, before: Sequence[Diagnostic], after: Sequence[Diagnostic]
) -> bool:
    """The mistake must go, and leave no new one on the line. Mending may bring others to light."""
    path, added = path_of(mistake.span.source), fix.text.count("\n")
    line = mistake.span.line + (added if fix.place[:2] < (path, mistake.span.line) else 0)
    touched = range(fix.place.line, fix.place.line + added + 1)
    known = {each.message for each in before} - {mistake.message}
    for each in after:
        at, number = path_of(each.span.source), each.span.line
        is_there = (at, number) == (path, line) or (at == fix.place.path and number in touched)
        if is_there and each.message == mistake.message:
            # The same slip may be made twice in a line.
            if each.span.column <= mistake.span.column or added:
                return False
        elif is_there and each.severity == "error" and each.message not in known:
            return bool(_MEANT.match(mistake.hint)) and fix.text not in each.message
    return True


def _readings(workspace: Workspace, mistake: Diagnostic) -> Iterator[Fix]:
    span, hint = mistake.span, mistake.hint
    document = workspace.document(path_of(span.source))
    line = document.line(span.line)
    place = Place(document.path, span.line, span.column, max(span.end, span.column + 1))
    written = line[place.column - 1 : place.end - 1]
    if meant := _MEANT.match(hint):
        yield _respelling(place, written, meant[1], mistake.message)
    if declaration := _DECLARATION.search(hint):
        yield _declaring(document, span.line, declaration[1])
    for reading in _BELOW.findall(hint):
        yield from _below_table(workspace, document.path, reading)
    if hint in ("put quotes round it", 'write it "like this"'):
        yield Fix("Put quotes round it", place, quoted(written))
    if hint == "leave out the quotes":
        yield Fix("Leave out the quotes", place, written[1:-1])
    if re.match(r"leave (it|this) out|leave out the (colon|full stop)", hint):
        start = place.column - (line[place.column - 2 : place.column - 1] == " ")
        yield Fix(f'Leave out "{written}"', place._replace(column=start), "")
    if "start it at the left edge" in hint:
        yield Fix("Start it at the left edge", place._replace(column=1, end=place.column), "")
    if not (meant or declaration):
        yield from _rewritings(place, line, hint)


def _respelling(place: Place, written: str, meant: str, message: str) -> Fix:
    title = f'Change to "{meant}"'
    # In a phrase, a list or a path, the message quotes the part that is at fault.
    for part in re.findall(r'"(.+?)"', message):
        if found := re.search(rf"(?<!\w){re.escape(part)}(?!\w)", written):
            start, is_text = (
                place.column + found.start(),
                written[0] in '"“„' and is_rule_file(place.path),
            )
            new = quoted(meant)[1:-1] if is_text else meant
            return Fix(title, place._replace(column=start, end=start + len(part)), new)
    return Fix(title, place, quoted(meant) if written[:1] in '"“„' else meant)


def _rewritings(place: Place, line: str, hint: str) -> Iterator[Fix]:
    texts = [*_UNQUOTED.findall(hint), *re.findall(r'"([^"]+)"', hint)]
    indent, end = len(line) - len(line.lstrip()), len(line.rstrip()) + 1
    for text in (
        each for each in texts if "..." not in each and not re.search(r"NAME|FIELD", each)
    ):
        if hint.startswith(("add ", "close it", "end it")):
            gap = "" if text[0] in ',)]"' else " "
            yield Fix(f'Add "{text}"', place._replace(column=end, end=end), gap + text)
        elif re.match(r"(write|say|a card's name goes in quotes)\b", hint):
            if "in quotes" in hint or hint == f'write "{line[place.column - 1 : place.end - 1]}"':
                text = quoted(text)
            before, after = line[: place.column - 1][-1:], line[place.end - 1 :][:1]
            spaced = " " * before.isalnum() + text + " " * after.isalnum()
            yield Fix(f"Change to {_shown(text)}", place, spaced)
            if " " in text:
                whole = place._replace(column=indent + 1, end=end)
                yield Fix(f"Change to {_shown(text)}", whole, text)
    if "..." in hint and (start := re.match(r'write "(\w+ )\w[\w.]* = \.\.\."', hint)):
        before_line = place._replace(column=indent + 1, end=indent + 1)
        for word in (start[1], *re.findall(r'or "(\w+)', hint)):
            yield Fix(f'Start the line with "{word.strip()}"', before_line, f"{word.strip()} ")


def _shown(text: str) -> str:
    return text if text.startswith('"') else f'"{text}"'


def _declaring(document: Document, line: int, declaration: str) -> Fix:
    """Below the last of its kind, or else above the block that needs it."""
    starts = [*blocks(Source("", document.text))]
    word = declaration.split()[0]
    alike = [(first, lines) for first, lines in starts if lines[0].startswith(f"{word} ")]
    title = f'Add "{declaration}"'
    if alike or word == "use":
        first, lines = alike[-1] if alike else starts[0]
        last = first + max(at for at, text in enumerate(lines) if text.strip()[:1] not in "#")
        end = len(document.line(last)) + 1
        return Fix(
            title, Place(document.path, last, end, end), "\n" * (2 - bool(alike)) + declaration
        )
    first = max(first for first, _ in starts if first <= line)
    return Fix(title, Place(document.path, first, 1, 1), f"{declaration}\n\n")


def _below_table(workspace: Workspace, sheet: Path, reading: str) -> Iterator[Fix]:
    host = host_of(workspace, sheet)
    for file in study(workspace, host).analysis.files if host else ():
        for table in (each for each in n.walk((*file.declarations,)) if isinstance(each, n.Table)):
            if table.file and table.file.text.endswith(sheet.name):
                span = table.file.span
                end = len(span.line_text) + 1
                below = file.source.lines[span.line : span.line + 1]
                indent = re.findall(r"^[ \t]+(?=\S)", "".join(below)) or ["    "]
                place = Place(path_of(file.source), span.line, end, end)
                yield Fix(f"Add the line: {reading}", place, f"\n{indent[0]}{reading}")
