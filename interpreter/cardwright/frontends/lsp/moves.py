"""Playing a scenario for an editor, to see what is asked at one of its lines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from cardwright.check.symbols import Symbol, SymbolKind
from cardwright.diagnostics import RulebookError, Source, Span, failure
from cardwright.engine import pending
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State
from cardwright.frontends.lsp.binding import VERBS
from cardwright.frontends.lsp.gaps import block_at
from cardwright.frontends.lsp.mentions import Mention
from cardwright.frontends.lsp.names import Uses
from cardwright.frontends.lsp.studies import game_of, scenario_file
from cardwright.frontends.lsp.workspace import Workspace, real
from cardwright.scenarios import snapshots, transcript
from cardwright.scenarios.files import Scenario
from cardwright.scenarios.running import ScenarioRun
from cardwright.syntax import scenario_nodes as sn
from cardwright.text import fold

_MOST_MOVES = 500


def moves_at(workspace: Workspace, path: Path, line: int) -> list[str]:
    """The legal moves once the steps above that line are done. Raises RulebookError."""
    document = workspace.document(path)
    first, _ = block_at(document, line)
    indent = document.line(line).removesuffix(document.line(line).lstrip())
    # The lines below may be half typed. One step is needed, for the scenario to parse.
    text = "\n".join([*document.lines[: line - 1], f"{indent}expect yes"])
    for scenario in scenario_file(workspace.with_texts({path: text}), path).scenarios:
        if scenario.node.span.line == first:
            return [*map(str, _state_before(workspace, scenario, line).moves()[:_MOST_MOVES])]
    raise failure("this scenario has a mistake above", Span(Source(str(path), "")))


def run_of(workspace: Workspace, scenario: Scenario) -> ScenarioRun:
    """With the chance that its snapshot has recorded. Raises RulebookError."""
    game, recording = game_of(workspace, scenario), _recording(workspace, scenario)
    return ScenarioRun(game, scenario.node, scenario.seed, recording, play_on=True)


def _recording(workspace: Workspace, scenario: Scenario) -> transcript.Recording:
    return transcript.read(workspace.document(real(snapshots.location(scenario))).text)


def _state_before(workspace: Workspace, scenario: Scenario, line: int) -> State:
    """Raises RulebookError. What the scenario expects on the way need not hold."""
    steps = tuple(
        step
        for step in scenario.node.steps
        if step.span.line < line and not isinstance(step, sn.Expect | sn.ExpectOfSeat)
    )
    run = run_of(workspace, evolve(scenario, node=evolve(scenario.node, steps=steps)))
    try:
        run.finish()
    except RulebookError as error:
        # A `force`, or a `given` while the set-up asks, may still be waiting for a later move.
        waiting = (step.span for step in steps if isinstance(step, sn.Force | sn.Given))
        if error.diagnostics[0].span not in waiting:
            raise
    return run.state


def without_other_verbs(workspace: Workspace, uses: Uses, action: Symbol) -> Uses:
    """A move may start like an action and be something else: a reaction, or a pick with `as`."""

    def is_other(mention: Mention) -> bool:
        path, line = mention.place[:2]
        above = [x for x in scenario_file(workspace, path).scenarios if x.node.span.line < line]
        start = max(step.span.line for step in above[-1].node.steps if step.span.line <= line)
        move = workspace.document(path).line(line)[mention.place.column - 1 :]
        try:
            return _has_other_verb(_state_before(workspace, above[-1], start), action, move)
        except RulebookError:
            return False

    if action.kind not in VERBS:
        return uses
    return evolve(
        uses, mentions=tuple(x for x in uses.mentions if not (x.is_spoken and is_other(x)))
    )


def autoplayed_others(workspace: Workspace, scenario: Scenario, action: Symbol) -> Iterator[bool]:
    """The same for each move that a snapshot has recorded, as far as they can be played."""
    autoplays = (step for step in scenario.node.steps if isinstance(step, sn.Autoplay))
    with suppress(RulebookError, IllegalMove):
        for step, moves in zip(autoplays, _recording(workspace, scenario).moves, strict=False):
            state = _state_before(workspace, scenario, step.span.line)
            for move in moves:
                yield _has_other_verb(state, action, move)
                state.play(move)


def _has_other_verb(state: State, action: Symbol, move: str) -> bool:
    typed = fold(move.replace("_", " "))
    fitting = [
        option
        for option in pending.options_of(state)
        if re.match(rf"{re.escape(fold(option.verb))}(?!\w)", typed)
    ]
    longest = max((len(option.verb) for option in fitting), default=0)
    # An action's chance is recorded under its own name, and a card's action's under the card's.
    is_own = (
        option.action == action.name
        and (option.luck[0] == action.name or action.kind is SymbolKind.BLOCK)
        for option in fitting
        if len(option.verb) == longest
    )
    return bool(fitting) and not any(is_own)
