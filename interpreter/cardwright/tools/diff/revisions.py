"""A game's files as they were at a git revision.

They are written to a temporary folder and loaded from there like any others, then renamed to
`REVISION:PATH`. Git is asked only to list and print stored files, which runs no hook or filter.
"""

import os
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from cardwright import limits
from cardwright.check.analysis import analyse
from cardwright.diagnostics import Diagnostic, RulebookError, Source, Span, failure
from cardwright.project.bundled import RULEBOOKS
from cardwright.project.loader import DiskLoader, Sources

_SUFFIXES = (".rules", ".csv", ".tsv", ".txt")


def exists(revision: str, game: str) -> bool:
    """Whether the repository that holds the game has such a revision."""
    file = _file_of(game)
    return bool(file and _tree(revision, file.parent))


def sources_at(revision: str, game: str, variants: Sequence[str], players: int | None) -> Sources:
    file = _file_of(game)
    assert file
    top = Path(os.fsdecode(_git(file.parent, "rev-parse", "--show-toplevel")).rstrip("\n"))
    named = {
        name: path for name in variants if (path := _file_of(name)) and path.is_relative_to(top)
    }
    with TemporaryDirectory() as temporary:
        copy = Path(temporary).resolve() / top.name
        _export(_tree(revision, top), top, [file, *named.values()], copy)
        then = {name: copy / path.relative_to(top) for name, path in named.items()}
        if not (old := copy / file.relative_to(top)).is_file():
            hint = "if it had another name then, save that version to a file and give the file"
            raise failure(f"this file is not in {revision}", Span(Source(game, "")), hint)
        loader = DiskLoader(
            str(old), [str(then[v]) if v in then and then[v].is_file() else v for v in variants]
        )

        def renamed(name: str) -> str:
            if not Path(name).is_relative_to(copy):
                return name
            # A variant may know its game by the file's name, so that must stay a part of its own.
            inner = Path(name).relative_to(copy).as_posix()
            return f"{revision}:{inner if '/' in inner else f'./{inner}'}"

        analysis = analyse(loader, players)
        if analysis.program is None:
            raise RulebookError(_moved(each, renamed) for each in analysis.diagnostics)
    found = loader.sources
    return Sources(
        renamed(found.game),
        [*map(renamed, found.variants)],
        {renamed(name): text for name, text in found.files.items()},
        {
            renamed(name): {request: renamed(target) for request, target in links.items()}
            for name, links in found.links.items()
        },
    )


def _file_of(game: str) -> Path | None:
    name = os.path.basename(os.path.abspath(game))
    places = (game, f"{game}/{name}.rules", RULEBOOKS / game / f"{name}.rules", f"{game}.rules")
    return next((Path(place).resolve() for place in places if os.path.isfile(place)), None)


def _tree(revision: str, folder: Path) -> str:
    asked = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    return _git(folder, *asked).decode().strip()


def _export(tree: str, top: Path, files: Sequence[Path], copy: Path) -> None:
    """Writes out what those files could read: their folders, or their game's."""
    roots = [file.parents[file.parent.name == "variants" and file.parent != top] for file in files]
    folders = [f"./{root.relative_to(top).as_posix()}" for root in roots]
    wanted = []
    for entry in _git(top, "ls-tree", "-rlz", tree, "--", *folders).split(b"\0")[:-1]:
        details, _, name = os.fsdecode(entry).partition("\t")
        mode, _, blob, size = details.split()
        plain = mode.startswith("100") and name.lower().endswith(_SUFFIXES)
        if (
            plain
            and int(size) <= limits.FILE_BYTES
            and (copy / name).resolve().is_relative_to(copy)
        ):
            wanted.append((copy / name, blob, int(size)))
    asked = "".join(f"{blob}\n" for _, blob, _ in wanted).encode()
    printed, at = _git(top, "cat-file", "--batch", given=asked), 0
    for path, _, length in wanted if printed else ():
        at = printed.index(b"\n", at) + 1
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(printed[at : at + length])
        at += length + 1


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    """What it prints. Nothing if it fails, or is not installed."""
    try:
        command = ["git", "--literal-pathspecs", *arguments]
        done = subprocess.run(command, cwd=folder, input=given, capture_output=True)
    except (OSError, ValueError):
        return b""
    return done.stdout if done.returncode == 0 else b""


def _moved(diagnostic: Diagnostic, renamed: Callable[[str], str]) -> Diagnostic:
    def moved(span: Span) -> Span:
        return evolve(span, source=Source(renamed(span.source.name), span.source.text))

    notes = tuple(evolve(note, span=note.span and moved(note.span)) for note in diagnostic.notes)
    return evolve(diagnostic, span=moved(diagnostic.span), notes=notes)
