"""Where rule files come from: the disk, within bounds, or a stored copy of an earlier reading."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from attrs import Factory, define, field

from cardwright import limits
from cardwright.diagnostics import Diagnostic, RulebookError, Source, Span, failure
from cardwright.project.bundled import (
    HOME,
    LIBRARY,
    PREFIX,
    RULEBOOKS,
    bundled_games,
    bundled_variants,
    files_called,
    is_reserved,
    rule_names,
)
from cardwright.project.file_system import FileSystem
from cardwright.syntax import nodes as n
from cardwright.syntax import workbooks
from cardwright.syntax.decoding import decode_with_doubts
from cardwright.text import listing, suggestion

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", *workbooks.SUFFIXES)
#: A table's file is stored once for each sheet or encoding that is read, the second as `NAME#2`.
_FURTHER_READING = re.compile(rf"({'|'.join(map(re.escape, TABLE_SUFFIXES))})#\d+$", re.IGNORECASE)


@define
class Sources:
    """Every file that a game was loaded from, which is all it takes to load it again."""

    game: str = ""
    variants: list[str] = Factory(list)
    #: Text by file name. A sheet of a workbook is stored as the text of a CSV file.
    files: dict[str, str] = Factory(dict)
    #: For each file, the file that each thing it asked for turned out to be.
    links: dict[str, dict[str, str]] = Factory(dict)
    #: Whether they came from a save of version 1, whose tables must give the cards that they gave.
    as_released: bool = False
    #: For each file that was read from a disk: its folder, and the one that it may not reach out
    #: of. Pictures and fonts are found by these. They are never saved.
    folders: dict[str, tuple[Path, Path]] = field(factory=dict, eq=False)


class Loader(Protocol):
    sources: Sources

    def game(self) -> Source: ...

    def variants(self, game_name: str) -> list[Source]: ...

    def follow(self, request: str, span: Span) -> Source:
        """What a file asks for: `use NAME`, `file PATH` or `game NAME`."""

    def table(self, file: n.String, reading: n.Reading) -> Source:
        """The text of the table that a `cards` line names."""

    def doubts(self, source: Source) -> Sequence[Diagnostic]:
        """Warnings about what had to be guessed to make this text of its file."""


def _source(name: str, text: str) -> Source:
    library = name.startswith(f"{PREFIX}stdlib/")
    return Source(_FURTHER_READING.sub(r"\1", name), text, library=library)


def _choices(reading: n.Reading | None) -> str:
    """The part of a request that says which text is wanted of a file."""
    stated = {"sheet": reading.sheet, "encoding": reading.encoding} if reading else {}
    return "".join(f"\n{word} {value.text}" for word, value in stated.items() if value)


class StoredLoader:
    """Reads nothing from the disk, whatever the stored names say."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._files = {name: _source(name, text) for name, text in sources.files.items()}

    def game(self) -> Source:
        return self._file(self.sources.game)

    def variants(self, game_name: str) -> list[Source]:
        return [self._file(name) for name in self.sources.variants]

    def follow(self, request: str, span: Span) -> Source:
        name = self.sources.links.get(span.source.name, {}).get(request)
        if name is None:
            raise failure(f'the stored rules do not hold "{request.partition(" ")[2]}"', span)
        return self._file(name)

    def table(self, file: n.String, reading: n.Reading) -> Source:
        return self.follow(f"table {file.text}{_choices(reading)}", file.span)

    def doubts(self, source: Source) -> Sequence[Diagnostic]:
        return ()

    def _file(self, name: str) -> Source:
        file = self._files.get(name)
        if file is None:
            raise _unplaced(name, "the stored rules do not hold this file")
        if len(file.text) > limits.FILE_BYTES:
            raise _unplaced(name, f"this file is larger than {limits.FILE_BYTES:,} bytes")
        return file


class DiskLoader:
    """A file reaches only its own folder tree, the library and the bundled games."""

    def __init__(self, game: str, variants: list[str], disk: FileSystem | None = None) -> None:
        self.sources, self._disk = Sources(), disk or FileSystem()
        self._game, self._variants = game, variants
        self._read: dict[tuple[Path, str], Source] = {}
        self._stored_as: dict[Source, str] = {}
        self._doubts: dict[Source, list[Diagnostic]] = {}
        #: For each file: its path as given, and the folder that it may not reach out of.
        self._places: dict[Source, tuple[Path, Path]] = {}
        self._variant_folders: list[Path] = []

    def game(self) -> Source:
        path = _game_file(self._game, self._disk)
        if path is None:
            hint = suggestion(self._game, bundled_games())
            if os.path.isdir(Path(self._game)):
                hint = f"a game's folder must hold {Path(self._game).resolve().name}.rules"
            if self._disk.is_file(Path(f"{self._game}.txt")):
                hint = f"it was saved as {Path(self._game).name}.txt: rename it without the .txt"
            hint = hint or f"give a .rules file, or one of {listing(bundled_games(), 'or', 20)}"
            raise _unplaced(self._game, "there is no such game", hint)
        if path.suffix.lower() in (".csv", ".tsv", *workbooks.SUFFIXES):
            hint = (
                f'a rule file reads it with a line such as: cards Hero in deck from "{path.name}"'
            )
            raise _unplaced(self._game, "this is a table, not a rulebook", hint)
        source = self._open_named(path, by_path=path.name == Path(self._game).name)
        self._variant_folders.append(path.parent / "variants")
        self.sources.game = self._stored_as[source]
        return source

    def variants(self, game_name: str) -> list[Source]:
        if game_name in bundled_games():
            self._variant_folders.append(RULEBOOKS / game_name / "variants")
        found = [self._open_variant(name) for name in self._variants]
        self.sources.variants = [self._stored_as[source] for source in found]
        return found

    def follow(self, request: str, span: Span) -> Source:
        kind, _, name = request.partition(" ")
        if kind in ("use", "game"):
            return self._linked(request, span, self._module(kind, name, span))
        if not name.lower().endswith(".rules"):
            hint = "its name must end in .rules"
            if name.isidentifier():
                hint = f'write "use {name}", with no quotes'
            elif name.lower().endswith(TABLE_SUFFIXES):
                hint = f'a table is read by a line such as: cards Hero in deck from "{name}"'
            raise failure(f'"{name}" is not a rule file', span, hint)
        return self._linked(request, span, self._open_beside(name, span))

    def table(self, file: n.String, reading: n.Reading) -> Source:
        name, span = file.text, file.span
        if not name.lower().endswith(TABLE_SUFFIXES):
            hint = f"its name must end in {listing(TABLE_SUFFIXES, 'or')}"
            if name.lower().endswith((".xls", ".xlsm", ".xlsb", ".fods", ".numbers")):
                hint = 'in the spreadsheet, save or export it as ".xlsx" or "CSV"'
            raise failure(f'"{name}" is no kind of table that can be read', span, hint)
        unfit = reading.encoding if workbooks.is_workbook(name) else reading.sheet
        if unfit:
            message = "only a workbook has sheets, and only a text file has an encoding"
            raise failure(message, unfit.span, "leave this line out")
        request = f"table {name}{_choices(reading)}"
        return self._linked(request, span, self._open_beside(name, span, reading))

    def doubts(self, source: Source) -> Sequence[Diagnostic]:
        return self._doubts[source]

    def _linked(self, request: str, span: Span, source: Source) -> Source:
        self.sources.links.setdefault(span.source.name, {})[request] = self._stored_as[source]
        return source

    def _open_beside(self, name: str, span: Span, table: n.Reading | None = None) -> Source:
        path, root = self._places[span.source]
        return self._open(path.parent / name.replace("\\", "/"), root, span, table)

    def _module(self, kind: str, name: str, span: Span) -> Source:
        path, root = self._places[span.source]
        if kind == "game":
            folders = [path.parent, root, path.parent / name, RULEBOOKS / name]
        elif is_reserved(name, LIBRARY) or path.is_relative_to(RULEBOOKS):
            folders = [path.parent, LIBRARY, *self._variant_folders]
        else:
            folders = [path.parent, *self._variant_folders, LIBRARY]
        for folder in folders if name.isidentifier() else ():
            file = folder / f"{name}.rules"
            if self._disk.is_file(file) and file.resolve() != path.resolve():
                if kind == "game":
                    self._variant_folders.append(folder / "variants")
                return self._open(file, self._root_for(folder, root), span)
        known = [found for folder in folders for found in rule_names(folder)]
        if kind == "game":
            hint = suggestion(name, known + bundled_games()) or (
                f"put {name}.rules beside this file, or give the game and then --variant"
            )
            raise failure(f'there is no game called "{name}"', span, hint)
        hint = suggestion(name, known) or f"the library has {listing(rule_names(LIBRARY), most=30)}"
        raise failure(f'there is no library module or rule file called "{name}"', span, hint)

    def _root_for(self, folder: Path, root: Path) -> Path:
        """What a file found in this folder may reach. The folder itself may be a link."""
        if folder in self._variant_folders:
            return folder.parent
        return folder if folder == LIBRARY or folder.parent == RULEBOOKS else root

    def _open_variant(self, name: str) -> Source:
        if self._disk.is_file(Path(name)):
            return self._open_named(Path(name), by_path=True)
        for folder in self._variant_folders:
            if self._disk.is_file(folder / f"{name}.rules"):
                return self._open(folder / f"{name}.rules", folder.parent, None)
        if self._disk.is_file(Path(f"{name}.rules")):
            return self._open_named(Path(f"{name}.rules"), by_path=False)
        known = sorted({found for folder in self._variant_folders for found in rule_names(folder)})
        hint = suggestion(name, known) or (known and f"this game has {listing(known)}") or ""
        if owners := [game for game in bundled_games() if name in bundled_variants(game)]:
            raise _unplaced(name, f"this is a variant of {listing(owners)}, not of this game", hint)
        raise _unplaced(name, "there is no such variant", hint)

    def _open_named(self, path: Path, by_path: bool) -> Source:
        """A file that the user asked for, which may lie anywhere. A link to it is followed out of
        its folder only if the user gave that very file, and it leads to a rule file."""
        target = Path(os.path.realpath(path))
        if by_path and path.is_symlink() and target.suffix.lower() == ".rules":
            path = target
        folder = Path(os.path.abspath(path.parent))
        in_game = folder.name == "variants" and rule_names(folder.parent)
        return self._open(
            path, Path(os.path.normpath(path.parent / "..")) if in_game else path.parent, None
        )

    def _open(
        self, path: Path, root: Path, span: Span | None, table: n.Reading | None = None
    ) -> Source:
        def refusal(message: str, hint: str = "") -> RulebookError:
            return failure(message, span, hint) if span else _unplaced(str(path), message, hint)

        try:
            real = path.resolve()
            if not real.is_relative_to(root.resolve()):
                hint = "copy it into the folder, in place of any link to it"
                raise refusal("a rule file can read only files in its own folder, or below", hint)
            if (key := (real, _choices(table))) in self._read:
                return self._read[key]
            if not self._disk.is_file(real):
                near = suggestion(real.name, [file.name for file in real.parent.glob("*.*")])
                raise refusal(f'there is no file "{real.name}"', near or "save it beside this one")
            if path.is_symlink() and real.suffix.lower() not in (".rules", *TABLE_SUFFIXES):
                raise refusal(f'"{path.name}" is a link to another kind of file')
            data = self._disk.read(real)
        except (OSError, ValueError, RuntimeError) as error:
            raise refusal(
                f"this file cannot be read: {getattr(error, 'strerror', error)}"
            ) from None
        if len(self._read) >= limits.FILES:
            raise refusal(f"a game can be made of at most {limits.FILES} files")
        name = os.path.normpath(path)
        if real.is_relative_to(LIBRARY) or (path.is_absolute() and real.is_relative_to(RULEBOOKS)):
            name = PREFIX + real.relative_to(HOME).as_posix()
        elif name.startswith(PREFIX):
            name = f"./{name}"
        if table and workbooks.is_workbook(path.name):
            text, doubts = workbooks.sheet_text(data, name, table)
        else:
            text, doubts = decode_with_doubts(data, name, table)
        readings = sum(other.name == name for other in self._read.values())
        stored_as = f"{name}#{readings + 1}" if table and readings else name
        source = self._read[key] = _source(stored_as, text)
        self._places[source], self._doubts[source] = (path, root), doubts
        self._stored_as[source], self.sources.files[stored_as] = stored_as, text
        self.sources.folders[source.name] = path.parent.absolute(), root.absolute()
        return source


def _game_file(game: str, disk: FileSystem) -> Path | None:
    path = Path(game)
    if disk.is_file(path):
        return path
    places = [path / f"{path.resolve().name}.rules"] if os.path.isdir(path) else []
    return next((file for file in (*places, *files_called(game)) if disk.is_file(file)), None)


def _unplaced(name: str, message: str, hint: str = "") -> RulebookError:
    return failure(message, Span(Source(name, "")), hint)
