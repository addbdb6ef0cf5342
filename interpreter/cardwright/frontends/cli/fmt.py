"""`cardwright fmt`."""

import codecs
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from cardwright import limits
from cardwright.diagnostics import RulebookError, Source, Span, failure
from cardwright.disk import Protected, replace_file
from cardwright.syntax.decoding import decode
from cardwright.syntax.formatter import formatted
from cardwright.text import counted, printable

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@click.command("fmt")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
def fmt_command(paths: tuple[Path, ...], check: bool) -> None:
    """Lay out rule and scenario files: those named, or all in a folder (this one by default)."""
    files = dict.fromkeys(file for path in paths or [Path()] for file in _rule_files(path))
    if not files:
        raise _refusal(paths[0] if paths else Path(), "there is no .rules file in this folder")
    changed = faulty = 0
    for file in files:
        try:
            if _lay_out(file, check):
                changed += 1
                verb = "Would change" if check else "Changed"
                click.echo(f"{verb} {printable(str(file))}")
        except RulebookError as error:
            faulty += 1
            click.echo(f"{error}\n", err=True)
    counts = {
        "to lay out" if check else "laid out": changed,
        "already tidy": len(files) - changed - faulty,
        "with errors, left untouched": faulty,
    }
    said = [f"{counted(count, 'file')} {state}." for state, count in counts.items() if count]
    click.echo(" ".join(said))
    raise SystemExit(1 if faulty or (check and changed) else 0)


def _rule_files(path: Path) -> Iterator[Path]:
    """A search passes over hidden names, and links, which could lead out of the folder."""
    if not os.path.isdir(path):
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            file = Path(folder, name)
            if name.endswith(".rules") and not name.startswith(".") and not file.is_symlink():
                yield file


def _lay_out(path: Path, check: bool) -> bool:
    """Whether the file needed it."""
    try:
        mode = path.stat().st_mode
        if path.suffix.lower() != ".rules" or not stat.S_ISREG(mode):
            raise _refusal(path, "this is not a rule file", "fmt lays out files that end in .rules")
        with path.open("rb") as file:
            old = file.read(limits.FILE_BYTES + 1)
        new = _saved_like(old, formatted(Source(str(path), decode(old, str(path)))))
        _insist_on_limits(path, new)
        if new != old and not check:
            replace_file(path, new, expected=[old])
    except Protected as error:
        raise _refusal(path, str(error.strerror)) from None
    except FileNotFoundError:
        raise _refusal(path, "there is no such file or folder") from None
    except OSError as error:
        raise _refusal(path, f"this file cannot be laid out: {error.strerror}") from None
    return new != old


def _insist_on_limits(path: Path, content: bytes) -> None:
    try:
        decode(content, str(path))
    except RulebookError as error:
        message = f"once laid out, {error.diagnostics[0].message}"
        raise _refusal(path, message, "move its cards to a CSV file") from None


def _saved_like(old: bytes, text: str) -> bytes:
    """In the old file's encoding and line ends, which its owner's editor and git expect."""
    if b"\r\n" in old.replace(b"\0", b""):
        text = text.replace("\n", "\r\n")
    for mark, encoding in _MARKS.items():
        if old.startswith(mark):
            return mark + text.encode(encoding)
    # Without a mark, an encoding is kept only where it is sure to be read back as the same text.
    if old.decode("utf-8", "ignore").encode() != old:
        with suppress(UnicodeError, RulebookError):
            if decode(western := text.encode("cp1252"), "") == text.replace("\r\n", "\n"):
                return western
    return text.encode()


def _refusal(path: Path, message: str, hint: str = "") -> RulebookError:
    return failure(message, Span(Source(str(path), "")), hint)
