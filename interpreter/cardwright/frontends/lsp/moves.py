"""Playing a scenario for an editor: as far as a line, or to its end."""

from pathlib import Path

from attrs import evolve

from cardwright.diagnostics import RulebookError, Source, Span, failure
from cardwright.frontends.lsp.gaps import block_at
from cardwright.frontends.lsp.studies import game_of, scenario_file
from cardwright.frontends.lsp.workspace import Workspace, real
from cardwright.scenarios import snapshots, transcript
from cardwright.scenarios.files import Scenario
from cardwright.scenarios.running import ScenarioRun
from cardwright.syntax import scenario_nodes as sn

_MOST_MOVES = 500


def moves_at(workspace: Workspace, path: Path, line: int) -> list[str]:
    """The legal moves once the steps above that line are done. Raises RulebookError."""
    document = workspace.document(path)
    first, _ = block_at(document, line)
    indent = document.line(line).removesuffix(document.line(line).lstrip())
    # The lines below may be half typed. One step is needed, for the scenario to parse.
    text = "\n".join([*document.lines[: line - 1], f"{indent}expect yes"])
    trial = workspace.with_texts({path: text})
    for scenario in scenario_file(trial, path).scenarios:
        if scenario.node.span.line == first:
            doing = (x for x in scenario.node.steps if not isinstance(x, _LOOKING))
            run = run_of(workspace, evolve(scenario, node=evolve(scenario.node, steps=(*doing,))))
            try:
                run.finish()
            except RulebookError as error:
                # A `force` just above is still waiting for the move that is to be typed.
                if not error.diagnostics[0].span.line_text.lstrip().startswith("force"):
                    raise
            return [str(move) for move in run.state.moves()[:_MOST_MOVES]]
    raise failure("this scenario has a mistake above", Span(Source(str(path), "")))


_LOOKING = sn.Expect | sn.ExpectOfSeat


def run_of(workspace: Workspace, scenario: Scenario) -> ScenarioRun:
    """With the chance that its snapshot has recorded. Raises RulebookError."""
    recording = transcript.read(workspace.document(real(snapshots.location(scenario))).text)
    game = game_of(workspace, scenario)
    return ScenarioRun(game, scenario.node, scenario.seed, recording, play_on=True)
