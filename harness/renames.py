"""Whether a game plays as it did before a rename."""

from collections.abc import Iterator
from pathlib import Path

from cardwright.engine import readings
from cardwright.engine.observation import REFEREE
from cardwright.engine.observer import table_of
from cardwright.scenarios import snapshots, transcript
from cardwright.scenarios.files import Games, read, scenario_files
from cardwright.scenarios.running import ScenarioRun


def endings(folder: Path) -> Iterator[tuple[str, object]]:
    """How each scenario ends, given its recorded chance, told in numbers and by no name."""
    games = Games()
    for file in map(read, scenario_files(folder)):
        assert not file.error, file.error
        for scenario in file.scenarios:
            recording = transcript.read(snapshots.stored(scenario) or "")
            run = ScenarioRun(games.of(scenario), scenario.node, scenario.seed, recording)
            run.finish()
            table = table_of(run.state, REFEREE)
            faces = [[card.face.number for card in each.cards] for each in table.zones]
            counts = len(run.state.history()), len(readings.outcomes(run.state))
            yield scenario.title, (faces, counts, table.turn, table.deciding, table.result)
