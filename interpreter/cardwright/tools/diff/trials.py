"""Running a few steps as a scenario, under one rulebook."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from cardwright.diagnostics import Report, RulebookError, Source
from cardwright.engine import readings
from cardwright.engine.code import MarkKind
from cardwright.engine.moves import question_of
from cardwright.game import Game
from cardwright.scenarios.running import ScenarioRun
from cardwright.syntax import scenario_nodes as sn
from cardwright.syntax.parser import parse_scenarios
from cardwright.syntax.scenario_builder import move_text


def failure_of(game: Game, steps: Sequence[str], seed: int, acting: str = "") -> str:
    """Why they fail. Nothing if they pass, and lead the `acting` card to do something."""
    try:
        run = ScenarioRun(game, _parsed(tuple(filter(None, steps))), seed)
        run.finish()
    except RulebookError as error:
        return error.diagnostics[0].message
    acted = (mark.rule for mark in run.marks.values() if mark.kind == MarkKind.LINE)
    return f"{acting} does not act" if acting and acting not in acted else ""


def questions_in(game: Game, steps: Sequence[str], seed: int) -> list[str]:
    """For each step: the question, if it plays a bare answer."""
    run = ScenarioRun(game, _parsed(tuple(steps)), seed)
    with suppress(RulebookError):
        run.finish()
    made, found = [move for _, move in readings.moves_made(run.state)], []
    # Moves that no step names come first, so the two are matched from the end.
    for step in reversed(steps):
        is_next = made and step == f"play {move_text(str(made[-1]))}"
        found.append(question_of(made.pop()) if is_next else "")
    return found[::-1]


@lru_cache(maxsize=4)
def _parsed(steps: tuple[str, ...]) -> sn.Scenario:
    body = "".join(f"    {step}\n" for step in steps or ("expect yes",))
    report = Report()
    scenario, *_ = parse_scenarios(Source("example", f'scenario "Example"\n{body}'), report)
    report.stop_on_errors()
    assert isinstance(scenario, sn.Scenario)
    return scenario
