"""Snapshot files: where they lie, and how one differs from a new transcript."""

import os
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from cardwright.diagnostics import Diagnostic, RulebookError, Source, Span, failure
from cardwright.scenarios import transcript
from cardwright.scenarios.files import Scenario, ScenarioFile, lies_in, read_source, shown, slug
from cardwright.text import counted, printable

_FOLDER = "snapshots"
_CONTEXT = 8
_CHANGES = 12


def location(scenario: Scenario) -> Path:
    path = scenario.path.parent / _FOLDER / scenario.path.stem / f"{slug(scenario.title)}.txt"
    if not lies_in(path, scenario.path.parent / _FOLDER) or path.parent.parent.is_symlink():
        message = f"its snapshot, {shown(path)}, is behind a link that leads elsewhere"
        raise failure(message, scenario.node.span, "remove the link")
    return path


def stored(scenario: Scenario) -> str | None:
    path = location(scenario)
    return read_source(path).text if os.path.lexists(path) else None


def matches(old: str, new: str) -> bool:
    return transcript.read(old).lines == transcript.read(new).lines


def mismatch(scenario: Scenario, old: str | None, new: str, update: str) -> str:
    """The failure of a snapshot that is missing or differs. `update` is the command to mend it."""
    span = scenario.node.title.span
    if old is None:
        return str(failure("this scenario has no snapshot", span, f"record it with: {update}"))
    before, after = transcript.read(old).lines, transcript.read(new).lines
    place = transcript.first_difference(before, after) or 0
    where = Span(Source(str(shown(location(scenario))), ""), place + 1)
    head = Diagnostic("play differs from this scenario's snapshot", span)
    lines = [
        f"{where}: note: the first difference (- recorded, + now)",
        *_diff(before, after, place),
    ]
    ending = f"If the change is meant, accept it with: {update}"
    return "\n".join([str(head), *map(printable, [*lines, ending])])


def _diff(before: list[str], after: list[str], place: int) -> Iterator[str]:
    """The step in which the two part, and the first of the changes."""
    step = next((n for n in range(place - 1, -1, -1) if before[n][:1] != " "), 0)
    yield from (f"    {line}" for line in before[max(step, place - _CONTEXT) : place])
    old, new = before[place:], after[place:]
    # Once two games have parted, matching all their later lines takes long and tells nothing.
    near = SequenceMatcher(None, old[: 4 * _CHANGES], new[: 4 * _CHANGES], autojunk=False)
    _, _, old_end, _, new_end = near.get_opcodes()[0]
    for sign, lines, end in (("-", old, old_end), ("+", new, new_end)):
        yield from (f"  {sign} {line}" for line in lines[: min(end, _CHANGES)])
        if end > _CHANGES:
            yield f"  {sign} ..."
    if old[old_end:] != new[new_end:]:
        yield f"    (there are more differences in the next {counted(len(old) - old_end, 'line')})"


def stale(file: ScenarioFile) -> list[Path]:
    """Snapshots beside this file whose scenario, or whose whole scenario file, is gone."""
    folder = file.path.parent / _FOLDER
    if file.error or folder.is_symlink():
        return []
    live = {slug(scenario.title) for scenario in file.scenarios}
    stems = {each.stem for each in file.path.parent.iterdir() if each.suffix.lower() == ".rules"}
    return [
        path
        for path in sorted(folder.glob("*/*.txt"))
        if path.parent.name not in stems
        or (path.parent.name == file.path.stem and path.stem not in live)
        if lies_in(path, folder) and _is_snapshot(path)
    ]


def _is_snapshot(path: Path) -> bool:
    try:
        return read_source(path).text.startswith(transcript.TITLE)
    except RulebookError:
        return False


def remove(paths: list[Path]) -> None:
    for path in paths:
        # Under xdist another worker may get there first.
        with suppress(OSError):
            path.unlink()
            path.parent.rmdir()
