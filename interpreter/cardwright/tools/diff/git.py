"""Asking git about stored files. It only lists and prints them, which runs no hook or filter."""

import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

#: Git sets these for its hooks, often as paths from a folder that the hook has since left.
_PLACES = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_IMPLICIT_WORK_TREE"),
)


class GitError(Exception):
    """Its text is git's own reason, if git ran at all."""


@frozen
class Entry:
    """A stored file. The content of a link is its target."""

    name: str
    blob: str
    is_link: bool


@frozen
class Repository:
    top: Path
    #: Where git is run, and with what.
    _folder: Path
    _environment: Mapping[str, str]

    def tree(self, revision: str) -> str:
        """Empty if there is no such revision."""
        asked = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
        return self._git(*asked, may_lack=True).decode().strip()

    def entries(self, tree: str) -> Iterator[Entry]:
        for line in self._git("ls-tree", "-rz", "--full-tree", tree).split(b"\0")[:-1]:
            details, _, name = os.fsdecode(line).partition("\t")
            mode, kind, blob = details.split()
            if kind == "blob":
                yield Entry(name, blob, mode == "120000")

    def contents(self, entries: Sequence[Entry], most: int) -> Iterator[tuple[Entry, bytes]]:
        """Of those that have no more than `most` bytes."""
        sizes = self._about(entries, "--batch-check").splitlines()
        small = []
        for entry, line in zip(entries, sizes, strict=True):
            if not (size := line.split()[-1]).isdigit():
                raise GitError(f"the repository has lost its copy of {entry.name}")
            if int(size) <= most:
                small.append((entry, int(size)))
        printed, at = self._about([entry for entry, _ in small], "--batch"), 0
        for entry, length in small:
            at = printed.index(b"\n", at) + 1
            yield entry, printed[at : at + length]
            at += length + 1

    def _about(self, entries: Sequence[Entry], form: str) -> bytes:
        asked = "".join(f"{entry.blob}\n" for entry in entries).encode()
        return self._git("cat-file", form, given=asked) if entries else b""

    def _git(self, *arguments: str, given: bytes = b"", may_lack: bool = False) -> bytes:
        return _run(self._folder, self._environment, arguments, given, may_lack)


def repository_of(file: Path) -> Repository:
    """The one that the file lies in, or else one that GIT_DIR names and that covers the file."""
    plain = {name: value for name, value in os.environ.items() if name not in _PLACES}
    try:
        return _found_from(file.parent, plain)
    except GitError:
        if "GIT_DIR" in os.environ:
            named = _found_from(Path.cwd(), os.environ)
            if file.is_relative_to(named.top):
                return named
        raise


def _found_from(folder: Path, environment: Mapping[str, str]) -> Repository:
    top = os.fsdecode(_run(folder, environment, ("rev-parse", "--show-toplevel")))
    return Repository(Path(top.removesuffix("\n")).resolve(), folder, environment)


def _run(
    folder: Path,
    environment: Mapping[str, str],
    arguments: Sequence[str],
    given: bytes = b"",
    may_lack: bool = False,
) -> bytes:
    """What it prints. With `may_lack`, a failure that has no reason is an empty answer."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, env=environment, input=given, capture_output=True
        )
    except FileNotFoundError:
        raise GitError("git is not installed, or is not on the PATH") from None
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from None
    reason = done.stderr.decode(errors="replace").strip()
    if done.returncode and (reason or not may_lack):
        raise GitError(reason or f"git {arguments[0]} ended with status {done.returncode}")
    return b"" if done.returncode else done.stdout
