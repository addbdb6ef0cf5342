"""Running a few steps as a scenario, under one rulebook."""

from collections.abc import Sequence
from functools import lru_cache

from cardwright.diagnostics import Report, RulebookError, Source
from cardwright.game import Game, program_of, traced
from cardwright.scenarios.running import ScenarioRun
from cardwright.syntax import scenario_nodes as sn
from cardwright.syntax.parser import parse_scenarios


class Trials:
    def __init__(self, game: Game) -> None:
        self._game, self._spoilt = game, False

    def failure(self, steps: Sequence[str], seed: int, acting: str = "") -> str:
        """Why they fail. Nothing if they pass, and lead the `acting` card to do something."""
        if self._spoilt:
            self._game, self._spoilt = traced(self._game), False
        try:
            run = ScenarioRun(self._game, _parsed(tuple(filter(None, steps))), seed)
            run.finish()
        except RulebookError as error:
            # A game's checker remembers a step that did not fit, and would report it again.
            self._spoilt = bool(program_of(self._game).report.errors)
            return error.diagnostics[0].message
        acted = (mark.rule for mark in run.marks.values() if mark.kind == "line")
        return f"{acting} does not act" if acting and acting not in acted else ""


@lru_cache(maxsize=4)
def _parsed(steps: tuple[str, ...]) -> sn.Scenario:
    body = "".join(f"    {step}\n" for step in steps or ("expect yes",))
    report = Report()
    scenario, *_ = parse_scenarios(Source("example", f'scenario "Example"\n{body}'), report)
    report.stop_on_errors()
    assert isinstance(scenario, sn.Scenario)
    return scenario
