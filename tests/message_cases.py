"""Faulty rulebooks for the tests of messages: reading them, running them and writing them up."""

import re
import shutil
from pathlib import Path

from attrs import frozen
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

FOLDER = Path(__file__).parent / "check" / "messages"
_MARK = " <-"
_LINES_SHOWN = 24
_WIDTH_SHOWN = 120


class TextFile(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    _file_extension = file_extension = "txt"


@frozen
class Case:
    name: str
    command: str
    files: dict[str, str]
    #: The file and line of every finding that should be made in those files.
    marked: set[tuple[str, int]]


def cases():
    """A case starts at `=== name`, or `=== name | command`, and each of its files at `--- name`.

    Lines before any file are house.rules, a variant of tiny.rules unless they start a game. A line
    that ends in `<-` is one at which something should be found.
    """
    for path in sorted((FOLDER / "cases").glob("*.txt")):
        for text in re.split(r"^=== ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            title, _, body = text.partition("\n")
            name, _, command = title.partition(" | ")
            house, *rest = re.split(r"^--- (.*)\n", body, flags=re.MULTILINE)
            header = "" if house.startswith("game ") else "variant house of tiny\n"
            files = {"house.rules": header + house} if house else {}
            files |= dict(zip(rest[::2], rest[1::2], strict=True))
            marked = {
                (file, number)
                for file, content in files.items()
                for number, line in enumerate(content.split("\n"), 1)
                if line.endswith(_MARK)
            }
            files = {file: content.replace(f"{_MARK}\n", "\n") for file, content in files.items()}
            yield Case(name.replace(" ", "_"), command or "check house.rules", files, marked)


def lay_out(files):
    """Writes the files into the current folder, beside tiny.rules."""
    shutil.copy(FOLDER / "tiny.rules", ".")
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def written_up(files, command, output):
    """The sources, cut short where they are long, and then what was said of them."""
    parts = [f"--- {name}\n{_shortened(content)}\n" for name, content in [*files.items()][:4]]
    return "\n".join([*parts, f"$ {command}\n{output.rstrip()}\n"])


def _shortened(content):
    lines = repr(content).split("\n") if isinstance(content, bytes) else content.splitlines()
    if len(lines) > _LINES_SHOWN:
        lines[6:-3] = [f"... {len(lines) - 9:,} more lines ..."]
    return "\n".join(line[:_WIDTH_SHOWN] + " ..." * (len(line) > _WIDTH_SHOWN) for line in lines)
