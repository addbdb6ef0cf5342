"""Scenario files: finding and reading them, and loading the game that each scenario is about."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from unicodedata import combining, normalize
from zlib import crc32

from attrs import Factory, define, evolve, frozen

from cardwright.diagnostics import Note, Report, RulebookError, Source, Span, failure
from cardwright.game import Build, Game, rebuilt
from cardwright.project.bundled import RULEBOOKS, bundled_games
from cardwright.project.deck_lists import deck_key
from cardwright.project.file_system import FileSystem
from cardwright.project.loader import DiskLoader
from cardwright.scenarios.file_kind import may_hold_scenarios
from cardwright.syntax import nodes as n
from cardwright.syntax import scenario_nodes as sn
from cardwright.syntax.decoding import decode
from cardwright.syntax.parser import parse_scenarios
from cardwright.text import fold, listing, suggestion

_DEFAULT_SEED = 1
_NOT_SEARCHED = ("node_modules", "site-packages", "snapshots")


@frozen
class Scenario:
    path: Path
    node: sn.Scenario
    game: Path
    #: The file's, and then its own.
    settings: tuple[sn.Setting, ...]
    #: The number of the line after its last.
    _end: int

    @property
    def text(self) -> str:
        """Its own lines, after as many blank ones as keep their numbers."""
        span = self.node.span
        lines = span.source.lines[span.line - 1 : self._end - 1]
        return "\n" * (span.line - 1) + "\n".join(lines).rstrip() + "\n"

    @property
    def title(self) -> str:
        return self.node.title.text

    @property
    def seed(self) -> int:
        seeds = [_plain(each.values[0]) for each in self.settings if each.word == "seed"]
        return int(seeds[-1]) if seeds else _DEFAULT_SEED


@frozen
class ScenarioFile:
    path: Path
    scenarios: tuple[Scenario, ...]
    #: The mistakes that kept scenarios from being read. Those that were read can still run.
    error: RulebookError | None


def shown(path: Path) -> Path:
    """A path as messages give it: from the current folder, when it lies there."""
    whole = Path(os.path.abspath(path))
    return whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole


def read_source(path: Path, disk: FileSystem | None = None) -> Source:
    name, disk = str(shown(path)), disk or FileSystem()
    try:
        if not disk.is_file(path):
            raise failure("there is no such file", Span(Source(name, "")))
        return Source(name, decode(disk.read(path), name))
    except OSError as error:
        message = f"this file cannot be read: {error.strerror}"
        raise failure(message, Span(Source(name, ""))) from None


def is_scenario_file(path: Path) -> bool:
    """One that cannot be read counts if it may be one, so that it gets its message."""
    if path.suffix.lower() != ".rules" or path.name.startswith(".") or not os.path.isfile(path):
        return False
    try:
        return sn.holds_scenarios(read_source(path))
    except RulebookError:
        return may_hold_scenarios(path)


def scenario_files(path: Path) -> list[Path]:
    """The file itself, or all in a folder and below. Links that lead out of it are left alone."""
    if not os.path.isdir(path):
        return [path] if is_scenario_file(path) else []
    found = []
    for folder, below, names in os.walk(path):
        below[:] = sorted(name for name in below if name[0] != "." and name not in _NOT_SEARCHED)
        files = [Path(folder, name) for name in sorted(names) if name.lower().endswith(".rules")]
        found += [file for file in files if lies_in(file, path) and is_scenario_file(file)]
    return found


def lies_in(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def game_folder(path: Path) -> Path:
    """The folder that a scenario file may not reach out of."""
    folder = Path(os.path.abspath(path)).parent
    return next((f.parent for f in (folder, folder.parent) if f.name == "scenarios"), folder)


def read(path: Path, disk: FileSystem | None = None) -> ScenarioFile:
    report = Report()
    try:
        scenarios = tuple(_scenarios(path, read_source(path, disk), report))
    except RulebookError as error:
        found = dict.fromkeys([*report.diagnostics(), *error.diagnostics])
        return ScenarioFile(path, (), RulebookError(found))
    return ScenarioFile(
        path, scenarios, RulebookError(report.diagnostics()) if report.errors else None
    )


def find(path: str | os.PathLike[str], title: str | None = None) -> Scenario:
    """The scenario with this title or a part of it. A file's only scenario needs none."""
    file = read(Path(path))
    if file.error:
        raise file.error
    wanted = fold(title or "")
    found = [each for each in file.scenarios if fold(each.title) == wanted]
    found = found or [each for each in file.scenarios if wanted in fold(each.title)]
    if len(found) == 1:
        return found[0]
    titles = listing((f'"{each.title}"' for each in found or file.scenarios), "or")
    message = "say which scenario" if found else f'there is no scenario called "{title}"'
    raise failure(message, Span(Source(str(path), "")), f"it can be {titles}")


def game_of(scenario: Scenario) -> Game:
    return Games().of(scenario)


def _scenarios(path: Path, source: Source, report: Report) -> Iterator[Scenario]:
    if not sn.holds_scenarios(source):
        hint = 'a scenario file starts with a line such as "scenarios of capek"'
        raise failure("this file holds no scenarios", Span(source), hint)
    parts = parse_scenarios(source, report)
    if not parts or isinstance(parts[0], n.Broken):
        return
    suite = parts[0] if isinstance(parts[0], sn.Suite) else _implied_suite(path, parts[0].span)
    game = _game_file(path, suite.game)
    if len(parts) == 1 and parts[0] is suite:
        report.error("this file has no scenario yet", suite.span, 'add one: scenario "Title"')
    ends = [part.span.line for part in parts[1:]] + [len(source.lines) + 1]
    titles: dict[str, Span] = {}
    for part, end in zip(parts, ends, strict=True):
        if isinstance(part, sn.Suite) and part is not suite:
            report.error('"scenarios of" stands once, on the first line', part.span)
        if not isinstance(part, sn.Scenario):
            continue
        span = part.title.span
        if (first := titles.setdefault(slug(part.title.text), span)) is not span:
            hint = "titles must differ in their letters or digits"
            report.error("another scenario has this title", span, hint, Note("the other", first))
            continue
        yield Scenario(path, part, game, suite.settings + part.settings, end)


def slug(title: str) -> str:
    """A title as the name of a file. It is ASCII, which every system stores in the same way."""
    letters = [c for c in normalize("NFKD", fold(title)) if not combining(c) and c != "'"]
    whole = "-".join("".join(c if c.isalnum() else " " for c in letters).split())
    if whole and whole.isascii() and len(whole) <= 100:
        return whole
    return "-".join([*re.findall("[a-z0-9]+", whole[:90]), f"{crc32(whole.encode()):08x}"])


def _implied_suite(path: Path, span: Span) -> sn.Suite:
    """In a game's own folder, the first line may be left out."""
    folder = game_folder(path)
    if not os.path.isfile(folder / f"{folder.name}.rules"):
        hint = 'start it with a line such as "scenarios of capek"'
        raise failure("this file does not say which game it tests", span, hint)
    return sn.Suite(n.Name(folder.name, span=span), "", (), span=span)


def _near(path: Path, name: n.Name | n.String) -> Path | None:
    """The rule file that a scenario file means by a name or a path, within the game's folder."""
    folder, root = Path(os.path.abspath(path)).parent, game_folder(path)
    written = name.text.replace("\\", "/").replace("\0", "")
    if written.lower().endswith(".rules"):
        places = [folder / written, root / written]
    else:
        stems = dict.fromkeys([written, written.lower().replace(" ", "_")])
        folders = (folder, root, root / "variants")
        places = [each / f"{stem}.rules" for stem in stems for each in folders]
        places += [root / stem / f"{stem}.rules" for stem in stems]
    for place in places:
        if os.path.isfile(place) and lies_in(place, root) and not is_scenario_file(place):
            return shown(place)
    if "/" in written or written.lower().endswith(".rules"):
        hint = "a scenario reads only within its game's folder"
        raise failure(f'there is no rule file "{name.text}" in {shown(root)}', name.span, hint)
    return None


def _game_file(path: Path, name: n.Name | n.String) -> Path:
    if found := _near(path, name):
        return found
    if (bundled := name.text.lower()) in bundled_games():
        return RULEBOOKS / bundled / f"{bundled}.rules"
    known = [*bundled_games(), *(file.stem for file in game_folder(path).glob("*.rules"))]
    hint = suggestion(name.text, known) or "give a rule file's name, without .rules"
    raise failure(f'there is no game called "{name.text}"', name.span, hint)


def _plain(literal: n.Expr) -> str:
    match literal:
        case n.Number(number):
            return str(number)
        case n.Operation(_, items):
            return ", ".join(map(_plain, items))
    assert isinstance(literal, n.Name | n.String)
    return literal.text


_Key = tuple[Path, int | None, tuple[str, ...], tuple[tuple[str, str], ...]]


@define
class Games:
    """The games of one run, each loaded once."""

    tracing: bool = False
    disk: FileSystem = Factory(FileSystem)
    _loaded: dict[_Key, Game | RulebookError] = Factory(dict)

    def of(self, scenario: Scenario) -> Game:
        found = self._with(scenario, scenario.settings)
        if isinstance(found, RulebookError):
            raise self._blamed(scenario, found)
        return found

    def _with(self, scenario: Scenario, settings: tuple[sn.Setting, ...]) -> Game | RulebookError:
        players, variants, options = None, list[str](), dict[str, str]()
        for setting in settings:
            if setting.word == "players":
                players = int(_plain(setting.values[0]))
            elif setting.word == "option":
                options[_plain(setting.values[0])] = _plain(setting.values[1])
            elif setting.word == "deck":
                options[deck_key(_plain(setting.values[0]))] = _plain(setting.values[1])
            elif setting.word == "variants":
                names = [each for each in setting.values if isinstance(each, n.Name | n.String)]
                variants += [str(_near(scenario.path, name) or name.text) for name in names]
        key = scenario.game, players, tuple(variants), tuple(sorted(options.items()))
        if key not in self._loaded:
            try:
                game = Game(DiskLoader(str(scenario.game), variants, self.disk), players, options)
                self._loaded[key] = rebuilt(game, Build.TRACED) if self.tracing else game
            except RulebookError as error:
                self._loaded[key] = error
        return self._loaded[key]

    def _blamed(self, scenario: Scenario, error: RulebookError) -> RulebookError:
        """The error, moved to the setting that brings it about, if one does."""
        settings = sorted(scenario.settings, key=lambda setting: setting.word != "variants")
        for count in range(len(settings) + 1):
            if isinstance(found := self._with(scenario, (*settings[:count],)), RulebookError):
                break
        else:
            return RulebookError(error.diagnostics)
        setting, first = settings[count - 1] if count else None, found.diagnostics[0]
        if not setting or (setting.word == "variants" and first.span.source.text):
            return RulebookError(found.diagnostics)
        if not first.span.source.text:
            message = f"{first.span.source.name}: {first.message}"
            return RulebookError([evolve(first, message=message, span=setting.span)])
        notes = (Note("in the game", first.span), *first.notes)
        return RulebookError([evolve(first, span=setting.span, notes=notes)])
