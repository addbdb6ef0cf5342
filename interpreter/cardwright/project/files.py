"""The files of a game, in the order they apply: each one after those that it uses."""

from pathlib import PurePath

from attrs import Factory, define

from cardwright.diagnostics import Note, Report, RulebookError, Source, Span, failure
from cardwright.project.loader import Loader
from cardwright.syntax import nodes as n
from cardwright.syntax.parser import parse
from cardwright.syntax.tables import column_key
from cardwright.text import suggestion


@define(eq=False)
class File:
    source: Source
    declarations: list[n.Declaration]
    header: n.Header | None
    #: The files that it uses, directly or not. It may patch what they patched.
    builds_on: set["File"] = Factory(set)
    #: Part of the game itself, which every variant builds on.
    base: bool = False

    @property
    def stem(self) -> str:
        return PurePath(self.source.name).stem

    @property
    def title(self) -> str:
        return self.header.name.text if self.header else self.stem

    def stands_on(self, other: "File") -> bool:
        return other.base or other is self or other in self.builds_on


def gather(loader: Loader, report: Report, read: dict[Source, File]) -> tuple[File, list[File]]:
    """The game's own file, and all files in order. Each goes into `read` once it is parsed, so the
    caller has them even if a later one is missing."""
    gatherer = _Gatherer(loader, report, read)
    named = gatherer.read(loader.game())
    game, variants = named, []
    if named.header and named.header.base:
        base = named.header.base
        game = gatherer.read(loader.follow(f"game {column_key(base.text)}", base.span))
        variants.append(named)
    if not game.header or game.header.kind != "game":
        report.stop_on_errors()
        span = game.header.span if game.header else Span(game.source)
        hint = (
            'a rulebook starts with a line such as "game Snap", a variant with "variant ... of ..."'
        )
        if game.header and game.header.kind == "library":
            hint = "to check a library, check a game that uses it"
        raise failure("this file is not a game", span, hint)
    gatherer.game = game
    variants += map(gatherer.read, loader.variants(column_key(game.header.name.text)))
    gatherer.visit(game, [])
    for file in gatherer.order:
        file.base = True
    for file in variants:
        if file.header and file.header.kind == "variant":
            gatherer.visit(file, [])
            continue
        gatherer.incomplete = True
        if not any(isinstance(first, n.Broken) for first in file.declarations[:1]):
            hint = f'a variant starts with a line such as "variant house of {game.stem}"'
            span = file.header.span if file.header else Span(file.source)
            report.error("this file is not a variant", span, hint)
    if gatherer.incomplete:
        report.stop_on_errors()
    return game, gatherer.order


class _Gatherer:
    game: File

    def __init__(self, loader: Loader, report: Report, read: dict[Source, File]) -> None:
        self._loader, self._report, self._files = loader, report, read
        self.order: list[File] = []
        #: A file is missing or out of place, so going on would only report what it lacks.
        self.incomplete = False

    def read(self, source: Source) -> File:
        if source not in self._files:
            for doubt in self._loader.doubts(source):
                self._report.add(doubt)
            declarations = parse(source, self._report)
            headers = [each for each in declarations if isinstance(each, n.Header)]
            for header in headers:
                if header is not declarations[0]:
                    self._misplaced(header, headers[0], declarations[0])
            for broken in declarations:
                self.incomplete |= isinstance(broken, n.Broken) and "use" in broken.names[:1]
            self._files[source] = File(source, declarations, headers[0] if headers else None)
        return self._files[source]

    def _misplaced(self, header: n.Header, first: n.Header, top: n.Declaration) -> None:
        if header is not first:
            hint = "give it a file of its own"
            self._report.error("a file holds only one game, variant or library", header.span, hint)
        elif not isinstance(top, n.Broken):
            hint = "move it to the top of the file"
            self._report.error(f'"{header.kind}" belongs on the first line', header.span, hint)

    def visit(self, file: File, path: list[tuple[File, Span]]) -> None:
        if file in self.order or not self._belongs(file):
            return
        modules = [m for use in file.declarations if isinstance(use, n.Use) for m in use.modules]
        for module in modules:
            request = f"{'use' if isinstance(module, n.Name) else 'file'} {module.text}"
            try:
                used = self.read(self._loader.follow(request, module.span))
                self._refuse_cycle(used, [*path, (file, module.span)])
            except RulebookError as error:
                self.incomplete = True
                for diagnostic in error.diagnostics:
                    self._report.add(diagnostic)
                continue
            self.visit(used, [*path, (file, module.span)])
            file.builds_on |= {used, *used.builds_on}
        self.order.append(file)

    def _refuse_cycle(self, used: File, path: list[tuple[File, Span]]) -> None:
        files = [file for file, _ in path]
        if used in files:
            cycle = path[files.index(used) :]
            names = " uses ".join(file.source.name for file, _ in (*cycle, cycle[0]))
            notes = [Note("the circle goes through here", span) for _, span in cycle[:-1]]
            hint = "move what they share to a third file" if cycle[1:] else "leave this out"
            raise failure(f"files use each other in a circle: {names}", path[-1][1], hint, *notes)

    def _belongs(self, file: File) -> bool:
        header, game = file.header, self.game
        assert game.header
        if not header or file is game or header.kind == "library":
            return True
        names = (column_key(game.header.name.text), column_key(game.stem))
        if header.base and column_key(header.base.text) in names:
            return True
        self.incomplete = True
        note = Note("the game being loaded", game.header.span)
        if header.base:
            message = f"this is a variant of {header.base.text}, not of {game.header.name.text}"
            hint = suggestion(header.base.text, [game.stem])
            self._report.error(message, header.base.span, hint, note)
        else:
            hint = "move the shared rules to a file of their own"
            self._report.error("one game cannot use another", header.span, hint, note)
        return False
