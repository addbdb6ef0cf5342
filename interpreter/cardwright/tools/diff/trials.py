"""Running a few steps as a scenario, under one rulebook."""

from collections.abc import Sequence
from functools import lru_cache

from cardwright.diagnostics import Report, RulebookError, Source
from cardwright.engine.code import MarkKind
from cardwright.game import Game
from cardwright.scenarios.running import ScenarioRun
from cardwright.syntax import scenario_nodes as sn
from cardwright.syntax.parser import parse_scenarios


def failure_of(game: Game, steps: Sequence[str], seed: int, acting: str = "") -> str:
    """Why they fail. Nothing if they pass, and lead the `acting` card to do something."""
    try:
        run = ScenarioRun(game, _parsed(tuple(filter(None, steps))), seed)
        run.finish()
    except RulebookError as error:
        return error.diagnostics[0].message
    acted = (mark.rule for mark in run.marks.values() if mark.kind == MarkKind.LINE)
    return f"{acting} does not act" if acting and acting not in acted else ""


@lru_cache(maxsize=4)
def _parsed(steps: tuple[str, ...]) -> sn.Scenario:
    body = "".join(f"    {step}\n" for step in steps or ("expect yes",))
    report = Report()
    scenario, *_ = parse_scenarios(Source("example", f'scenario "Example"\n{body}'), report)
    report.stop_on_errors()
    assert isinstance(scenario, sn.Scenario)
    return scenario
