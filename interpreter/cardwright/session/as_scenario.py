"""A moment of a game as a scenario file, so that what went wrong in play becomes a test."""

from collections.abc import Iterator
from pathlib import PurePath

from cardwright.diagnostics import RulebookError
from cardwright.engine import readings
from cardwright.engine.observation import REFEREE, SeenZone
from cardwright.engine.observer import table_of
from cardwright.engine.state import State
from cardwright.engine.values import Kind, Type
from cardwright.game import Game, components_of, sources_of
from cardwright.project.deck_lists import as_source, seat_in
from cardwright.session.declined import Declined
from cardwright.session.saves.format import Gift
from cardwright.session.saves.record import Record
from cardwright.syntax.scenario_builder import move_text, quoted
from cardwright.text import printable

_ADVICE = "# Put this in the folder scenarios, beside the rulebook. Then: cardwright test --update"


def as_scenario(record: Record, last_step: int, title: str, remark: str = "") -> str:
    """It plays up to that step from the game's seed, and expects what then stood. It belongs in
    the folder `scenarios` beside the rulebook."""
    lines = [f"players {record.game.players}", f"seed {record.seed}", *_steps(record, last_step)]
    if record.failed and last_step == len(record.steps) - 1:
        lines += ["# A rule failed in this move.", f"play {move_text(record.failed)}"]
    else:
        lines += _expectations(record.state_after(last_step))
    remarks = [f"# {printable(line)}" for line in remark.splitlines()]
    body = [f"    {line}" for line in (*remarks, *lines)]
    return "\n".join([_ADVICE, *_heading(record.game), "", f"scenario {quoted(title)}", *body, ""])


def _heading(game: Game) -> Iterator[str]:
    sources, settings = sources_of(game)
    yield f"scenarios of {_reference(sources.game)}"
    if sources.variants:
        yield f"    variants {', '.join(map(_reference, sources.variants))}"
    components, values = components_of(game), game.options
    for name, setting in settings.items():
        if not (seat := seat_in(name)):
            yield f"    option {name} = {_written(components.options[name].type, values[name])}"
        elif as_source(str(setting)):
            raise Declined("A scenario can bring only a deck list that the rulebook declares.")
        else:
            yield f"    deck {seat} {quoted(str(setting))}"


def _reference(file: str) -> str:
    path = PurePath(file)
    if path.stem.isidentifier():
        return path.stem
    folder = "../variants" if path.parent.name == "variants" else ".."
    return quoted(f"{folder}/{path.name}")


def _written(kind: Type, value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(_written(kind.item, item) for item in value)}]"
    if value is None or isinstance(value, bool):
        return {None: "nothing", True: "yes", False: "no"}[value]
    return quoted(str(value)) if kind.kind in (Kind.TEXT, Kind.CARD, Kind.NAME) else str(value)


def _steps(record: Record, last_step: int) -> Iterator[str]:
    # A scenario arranges cards in its own way, so after a gift the seed no longer settles chance.
    is_arranged = False
    for number, step in enumerate(record.steps[1 : last_step + 1], 1):
        if isinstance(step.deed, Gift):
            if number == 1:
                yield "let opening = 1  # A given that has no step before it comes ahead of play."
            is_arranged = True
            zones = table_of(record.state_after(number), REFEREE).zones
            touched = (step.deed.source, step.deed.target)
            yield from (_given(each) for each in zones if each.zone.label in touched)
            if number < last_step and isinstance(record.steps[number + 1].deed, Gift):
                yield f"expect seat {record.steps[number + 1].seat} decides"
            continue
        for outcome in step.chance if is_arranged else ():
            yield f"force {outcome.kind}: {', '.join(map(quoted, outcome.result))}"
        yield f"play {move_text(str(step.deed))}"


def _given(seen: SeenZone) -> str:
    cards = [
        quoted(card.name) + (f" on {quoted(card.host.name)}" if card.host else "")
        for card in seen.cards
    ]
    listed = "[\n        " + ",\n        ".join(cards) + "]" if cards[20:] else ", ".join(cards)
    return f"given {seen.zone.label}: {listed or 'nothing'}"


def _expectations(state: State) -> Iterator[str]:
    try:
        scores = readings.measured(state, "score")
    except RulebookError:
        scores = {}
    if scores:
        yield f"expect scores: {', '.join(map(str, scores.values()))}"
    if state.result:
        yield f"expect winners: {', '.join(map(str, state.result.winners)) or 'nothing'}"
    else:
        yield f"expect seat {state.seat} decides"
