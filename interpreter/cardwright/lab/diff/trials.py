"""Running a few steps as a scenario, under one rulebook."""

from collections.abc import Sequence
from functools import lru_cache

from cardwright.diagnostics import Report, RulebookError, Source
from cardwright.game import Game, from_sources, program_of, sources_of
from cardwright.lab.running import Run
from cardwright.syntax import scenario_nodes as sn
from cardwright.syntax.parser import parse_scenarios


class Trials:
    def __init__(self, game: Game) -> None:
        self._game, self._spoilt = game, False

    def failure(self, steps: Sequence[str], seed: int) -> str:
        """Why they fail. Nothing if they pass."""
        if self._spoilt:
            sources, options = sources_of(self._game)
            self._game, self._spoilt = from_sources(sources, self._game.players, options), False
        try:
            Run(self._game, _parsed(tuple(filter(None, steps))), seed).finish()
        except RulebookError as error:
            # A game's checker remembers a step that did not fit, and would report it again.
            self._spoilt = bool(program_of(self._game).report.errors)
            return error.diagnostics[0].message
        return ""


@lru_cache(maxsize=4)
def _parsed(steps: tuple[str, ...]) -> sn.Scenario:
    body = "".join(f"    {step}\n" for step in steps or ("expect yes",))
    report = Report()
    scenario, *_ = parse_scenarios(Source("example", f'scenario "Example"\n{body}'), report)
    report.stop_on_errors()
    assert isinstance(scenario, sn.Scenario)
    return scenario
