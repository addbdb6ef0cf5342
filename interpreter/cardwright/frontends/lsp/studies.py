"""Checking one game, variant or scenario file as the workspace has it."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from attrs import evolve, frozen

from cardwright import limits
from cardwright.check.analysis import Analysis, analyse
from cardwright.check.deck_rules import broken_deck_rules
from cardwright.compile.backend import Backend
from cardwright.diagnostics import Diagnostic, Report, RulebookError, Source
from cardwright.frontends.lsp.relatives import FileKind, kind_of
from cardwright.frontends.lsp.workspace import Workspace, path_of, real
from cardwright.game import Build, Game
from cardwright.project.loader import DiskLoader, Sources
from cardwright.project.watching import StampingFileSystem, stamp_of
from cardwright.scenarios import files
from cardwright.scenarios.files import Games, Scenario, ScenarioFile
from cardwright.scenarios.running import ScenarioRun
from cardwright.syntax import nodes as n
from cardwright.syntax.parser import parse

#: After so long in the set-ups of one file's scenarios, the rest are checked without theirs.
_SET_UP_SECONDS = 5


@frozen(eq=False)
class Study:
    """A game or a variant, with further variants laid over it."""

    root: Path
    variants: tuple[str, ...]
    analysis: Analysis
    sources: Sources
    #: The files that it is made of.
    paths: frozenset[Path]
    #: If checking ended before the cards were known: the last study that got further.
    fuller: "Study | None"

    @property
    def has_errors(self) -> bool:
        return any(each.severity == "error" for each in self.analysis.diagnostics)


@frozen
class Findings:
    diagnostics: tuple[Diagnostic, ...]
    #: The files that they depend on, those that were missed included.
    paths: frozenset[Path]


def study(
    workspace: Workspace,
    root: Path,
    variants: tuple[str, ...] = (),
    within: StampingFileSystem | None = None,
) -> Study:
    key = "study", root, variants

    def make(disk: StampingFileSystem) -> Study:
        loader = DiskLoader(str(root), [*variants], disk)
        analysis, fuller = analyse(loader), None
        if analysis.components is None and (earlier := workspace.earlier(key)):
            fuller = earlier if earlier.analysis.components else earlier.fuller
        analysis = _with_deck_rules(analysis)
        paths = frozenset(path_of(Source(name, "")) for name in loader.sources.folders)
        return Study(root, variants, analysis, loader.sources, paths, fuller)

    return workspace.remembered(key, make, within)


def _with_deck_rules(analysis: Analysis) -> Analysis:
    """Those are judged only once they are compiled."""
    checker = analysis.checker
    if not (checker and checker.deck_rules):
        return analysis
    try:
        judge = Backend(checker.program, Build.FAST).refusal
        broken = tuple(islice(broken_deck_rules(checker, judge), limits.ERRORS))
    except RulebookError as error:
        broken = error.diagnostics
    return evolve(analysis, diagnostics=analysis.diagnostics + broken)


def scenario_file(
    workspace: Workspace, path: Path, within: StampingFileSystem | None = None
) -> ScenarioFile:
    return workspace.remembered(("scenarios", path), partial(files.read, path), within)


def study_of(
    workspace: Workspace, scenario: Scenario, within: StampingFileSystem | None = None
) -> Study:
    """The rules that a scenario tests."""
    return study(workspace, real(scenario.game), tuple(_variants(scenario)), within)


def _variants(scenario: Scenario) -> Iterator[str]:
    root = files.game_folder(scenario.path)
    for setting in (each for each in scenario.settings if each.word == "variants"):
        for name in (each.text for each in setting.values if isinstance(each, n.Name | n.String)):
            file = name if name.lower().endswith(".rules") else f"{name}.rules"
            places = (folder / file for folder in (scenario.path.parent, root, root / "variants"))
            near = (p for p in places if files.lies_in(p, root) and not files.is_scenario_file(p))
            if found := next((str(place) for place in near if stamp_of(place)), None):
                yield found
            elif name.isidentifier():
                yield name


def game_of(
    workspace: Workspace, scenario: Scenario, within: StampingFileSystem | None = None
) -> Game:
    """Raises RulebookError."""
    settings = tuple(each for each in scenario.settings if each.word != "seed")
    key = "game", scenario.game, scenario.path.parent, settings

    def make(disk: StampingFileSystem) -> Game:
        try:
            return Games(disk=disk).of(scenario)
        finally:
            if within:
                within.stamps.update(disk.stamps)

    return workspace.remembered(key, make, within)


def findings(workspace: Workspace, root: Path) -> Findings:
    """What `check` says of the file. A library that no game uses is only parsed."""

    def make(disk: StampingFileSystem) -> Findings:
        disk.is_file(root)
        match kind_of(workspace, root):
            case FileKind.SCENARIOS:
                found = tuple(_of_scenarios(workspace, root, disk))
            case FileKind.LIBRARY:
                found = _of_syntax(root, disk)
            case _:
                found = study(workspace, root, within=disk).analysis.diagnostics
        return Findings(found, frozenset(map(real, disk.stamps)))

    return workspace.remembered(("findings", root), make)


def mistakes_short_of_play(workspace: Workspace, root: Path) -> Iterator[Diagnostic]:
    """Quicker than `findings` for a scenario file, whose steps are only parsed."""
    if kind_of(workspace, root) is not FileKind.SCENARIOS:
        yield from findings(workspace, root).diagnostics
        return
    file = scenario_file(workspace, root)
    yield from file.error.diagnostics if file.error else ()
    for rules in dict.fromkeys(study_of(workspace, each) for each in file.scenarios):
        yield from rules.analysis.diagnostics


def _of_syntax(path: Path, disk: StampingFileSystem) -> tuple[Diagnostic, ...]:
    report = Report()
    try:
        parse(files.read_source(path, disk), report)
    except RulebookError as error:
        return report.ended_by(error).diagnostics
    return tuple(report.diagnostics())


def _of_scenarios(
    workspace: Workspace, path: Path, disk: StampingFileSystem
) -> Iterator[Diagnostic]:
    file = scenario_file(workspace, path, disk)
    yield from file.error.diagnostics if file.error else ()
    if not file.scenarios:
        return
    rules = study(workspace, real(file.scenarios[0].game), within=disk)
    if rules.has_errors:
        yield from (each for each in rules.analysis.diagnostics if each.severity == "error")
        return
    spent, unloadable = 0.0, set()
    for scenario in (each for each in file.scenarios if each.settings not in unloadable):
        try:
            game = game_of(workspace, scenario, disk)
        except RulebookError as error:
            unloadable.add(scenario.settings)
            yield from error.diagnostics
            continue
        start = time.monotonic()
        try:
            run = ScenarioRun(game, scenario.node, scenario.seed)
            if spent < _SET_UP_SECONDS:
                run.start()
        except RulebookError as error:
            yield from error.diagnostics
        spent += time.monotonic() - start
