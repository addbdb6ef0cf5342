"""Scenarios as pytest items, with their snapshots kept by syrupy. Where syrupy is turned off, they
are still compared, and cannot be recorded."""

import sys
from collections.abc import Iterator
from inspect import unwrap
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import pytest
import syrupy
from attrs import Factory, define
from syrupy.assertion import SnapshotAssertion
from syrupy.data import SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.location import PyTestLocation

from cardwright.diagnostics import RulebookError, failure
from cardwright.disk import insist_on_replaceable
from cardwright.scenarios import snapshots
from cardwright.scenarios.files import Scenario, is_scenario_file, read, read_source, shown
from cardwright.scenarios.testing import Failed, Tester
from cardwright.text import printable


@define
class SharedState:
    """What the scenarios of one pytest run share."""

    tester: Tester = Factory(Tester)
    #: The command that records snapshots.
    update: str = "pytest --snapshot-update"
    recorded: int = 0
    rewritten: int = 0
    stale: set[Path] = Factory(set)


SHARED_STATE = pytest.StashKey[SharedState]()


def collector(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return ScenarioFile.from_parent(parent, path=path) if is_scenario_file(path) else None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        self._file = read(self.path)
        if self._file.error:
            yield Unreadable.from_parent(self, name="the file can be read", error=self._file.error)
        for scenario in self._file.scenarios:
            item = ScenarioItem.from_parent(self, name=_name(scenario), callobj=_run_scenario)
            item.scenario = scenario
            if _has_syrupy(self.config):
                item.add_marker("syrupy_snapshot")
            yield item

    def setup(self) -> None:
        stale = snapshots.stale(self._file)
        self.config.stash.setdefault(SHARED_STATE, SharedState()).stale.update(stale)
        option = self.config.option
        if _has_syrupy(self.config) and option.update_snapshots and not option.no_cleanup:
            snapshots.remove(stale)


def _has_syrupy(config: pytest.Config) -> bool:
    return config.pluginmanager.is_registered(syrupy)


def _name(scenario: Scenario) -> str:
    # pytest puts the name in an environment variable, which not every locale lets hold any letter.
    encoding = sys.getfilesystemencoding()
    name = printable(scenario.title).replace("::", ":") or "untitled"
    return name.encode(encoding, "backslashreplace").decode(encoding)


class Unreadable(pytest.Item):
    """The mistakes of a file fail as a test, since an error in collecting would stop the run."""

    def __init__(self, *, error: RulebookError, **node: Any) -> None:
        super().__init__(**node)
        self._error = error

    def runtest(self) -> None:
        pytest.fail(str(self._error), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class ScenarioItem(pytest.Function):
    scenario: Scenario

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.scenario.node.span.line - 1, self.name


def _run_scenario(request: pytest.FixtureRequest) -> None:
    session = request.config.stash.setdefault(SHARED_STATE, SharedState())
    scenario = request.node.scenario
    if _has_syrupy(request.config):
        # Asked for by its name, `snapshot` might be the fixture of a project or another plugin.
        snapshot = unwrap(syrupy.snapshot)(request)
        report = _verdict(session, scenario, snapshot.use_extension(_Transcripts))
    else:
        report = session.tester.failure(scenario) or ""
    if report:
        pytest.fail(report, pytrace=False)


def _verdict(session: SharedState, scenario: Scenario, snapshot: SnapshotAssertion) -> str:
    try:
        old, new = session.tester.transcribe(scenario, snapshot.update_snapshots)
    except Failed as failed:
        return str(failed)
    path = snapshots.location(scenario)
    try:
        if snapshot.update_snapshots and not (old and snapshots.matches(old, new)):
            # Syrupy meets a folder that cannot be written only at the end, and stops the run.
            path.parent.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=path.parent).close()
            insist_on_replaceable(path)
        agreed = snapshot == new
        result = snapshot.executions[0]
        if result.exception:
            raise result.exception
    except OSError as error:
        message = f"{shown(path)} cannot be written: {error.strerror}"
        return str(failure(message, scenario.node.title.span))
    session.recorded += result.created
    session.rewritten += result.updated and not result.created
    return "" if agreed else snapshots.mismatch(scenario, old, new, session.update)


class _Transcripts(SingleFileSnapshotExtension):
    _write_mode = WriteMode.BINARY
    file_extension = "txt"

    @classmethod
    def get_location(cls, *, test_location: PyTestLocation, index: Any) -> str:
        assert isinstance(test_location.item, ScenarioItem)
        return str(snapshots.location(test_location.item.scenario))

    @classmethod
    def get_snapshot_name(cls, *, test_location: PyTestLocation, index: Any = 0) -> str:
        return test_location.snapshot_name

    @classmethod
    def matches_test_location(cls, **_: Any) -> bool:
        return True

    def discover_snapshots(self, **_: Any) -> SnapshotCollections:
        # Syrupy would take a failed scenario's snapshot, or any foreign file, for an unused one.
        return SnapshotCollections()

    def serialize(self, data: Any, **_: Any) -> bytes:
        # As bytes, a file has the same line ends on every system.
        return str(data).encode()

    def read_snapshot_data_from_location(self, *, snapshot_location: str, **_: Any) -> Any:
        try:
            return read_source(Path(snapshot_location)).text.encode()
        except RulebookError:
            return None

    def matches(self, *, serialized_data: Any, snapshot_data: Any) -> bool:
        return snapshots.matches(snapshot_data.decode(), serialized_data.decode())
