"""A run of many scenarios, with no pytest: the plugin and the tools are built on this."""

import os
from pathlib import Path

from attrs import Factory, define

from cardwright.diagnostics import Diagnostic, RulebookError
from cardwright.disk import replace_file
from cardwright.scenarios import snapshots, transcript
from cardwright.scenarios.coverage import Coverage
from cardwright.scenarios.files import Games, Scenario, read, scenario_files
from cardwright.scenarios.running import ScenarioRun

_LINES_BEFORE = 10


class Failed(Exception):
    """A scenario failed. The text is the whole report."""


@define
class Tester:
    games: Games = Factory(Games)
    coverage: Coverage | None = None

    def transcribe(self, scenario: Scenario, update: bool) -> tuple[str | None, str]:
        """The stored snapshot and the new transcript. Raises Failed if a step fails."""
        run = None
        try:
            game = self.games.of(scenario)
            old = _stored(scenario, update)
            recording = transcript.read(old) if old else None
            run = ScenarioRun(game, scenario.node, scenario.seed, recording, update)
            return old, run.finish()
        except RulebookError as error:
            raise Failed(_with_story(error, run)) from None
        finally:
            if self.coverage and run:
                self.coverage.add(scenario, game, run)

    def failure(self, scenario: Scenario) -> str | None:
        """The report, if a step fails or the snapshot does not match. It writes nothing."""
        try:
            old, new = self.transcribe(scenario, update=False)
        except Failed as failed:
            return str(failed)
        if old is None or not snapshots.matches(old, new):
            return snapshots.mismatch(scenario, old, new, "cardwright test --update")
        return None


def _stored(scenario: Scenario, update: bool) -> str | None:
    path = snapshots.location(scenario)
    try:
        return snapshots.stored(scenario)
    except RulebookError:
        if update and path.is_file():
            return None
        raise


def _with_story(error: RulebookError, run: ScenarioRun | None) -> str:
    lines = run.transcript.lines[3:] if run else []
    if len(lines) < 2:
        return str(error)
    lines[:-_LINES_BEFORE] = ["..."] if len(lines) > _LINES_BEFORE else []
    return "\n".join([str(error), "note: what led there:", *(f"    {line}" for line in lines)])


def first_failure(path: str | os.PathLike[str]) -> str | None:
    """Runs the scenarios and snapshots of a file or folder, up to the first that fails."""
    tester = Tester()
    for file in map(read, scenario_files(Path(path))):
        if file.error:
            return str(file.error)
        for scenario in file.scenarios:
            if report := tester.failure(scenario):
                return report
    return None


def record(path: str | os.PathLike[str]) -> list[Path]:
    """Writes the snapshots that a file or folder lacks. Raises Failed if a scenario fails."""
    tester, written = Tester(), []
    for file in map(read, scenario_files(Path(path))):
        if file.error:
            raise file.error
        for scenario in file.scenarios:
            old, new = tester.transcribe(scenario, update=False)
            if old is None:
                written.append(target := snapshots.location(scenario))
                target.parent.mkdir(parents=True, exist_ok=True)
                replace_file(target, new.encode())
    return written


def mistakes(path: str | os.PathLike[str]) -> tuple[int, list[Diagnostic]]:
    """For `check`: how many scenarios a file has, and what is wrong short of playing them."""
    file, games = read(Path(path)), Games()
    found = [*file.error.diagnostics] if file.error else []
    for scenario in file.scenarios:
        try:
            ScenarioRun(games.of(scenario), scenario.node, scenario.seed).start()
        except RulebookError as error:
            found += error.diagnostics
    return len(file.scenarios), [*{str(each): each for each in found}.values()]
