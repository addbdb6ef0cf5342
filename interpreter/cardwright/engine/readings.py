"""Single facts about a state, for bots and tools that need less than a whole observation, or need
to know how the rules stand. These are the referee's facts: none is for showing to a seat."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cardwright.engine import chance, flow, log, move_parser, sight
from cardwright.engine.code import Function, Mark, stack_of
from cardwright.engine.faults import located
from cardwright.engine.layout import Layout, Per
from cardwright.engine.memory import Memory
from cardwright.engine.moves import Move, text_of
from cardwright.engine.observation import REFEREE, Outcome, SkippedTurn
from cardwright.engine.observer import Bookmark
from cardwright.engine.signals import IllegalMove, Refused, RuleFault
from cardwright.engine.state import State


def layout_of(state: State) -> Layout:
    return state._position.layout


def seed_of(state: State) -> int:
    return state._position.seed


def origin_of(state: State) -> object:
    """What the game was started from. A sample has None."""
    return state._position.origin


def has_measure(state: State, measure: str) -> bool:
    """Whether the rulebook defines `score` or `progress`."""
    return measure in state._position.code.entries


def measured(state: State, measure: str) -> dict[int, int]:
    """Each seat's `score` or `progress`. It is empty while the rulebook gives none."""
    s = state._position
    return sight.scores(s, REFEREE) if measure == "score" else flow.scores(s, measure) or {}


def counts(state: State) -> dict[str, dict[int, int]]:
    """The game's own counts as they stand: by label, and then by seat, or under 0 if there is one
    for the game. One whose `if` does not hold is left out. Raises RulebookError if one fails."""
    s, found = state._position, dict[str, dict[int, int]]()
    for label, count in s.layout.looks.counts.items():
        formula = s.code.formula(count.wording.formula)
        owners = range(1, s.layout.seats + 1) if count.is_per_player else [0]
        values = {owner: flow.evaluate(s, formula, owner) for owner in owners}
        found[label] = {owner: value[0] for owner, value in values.items() if value}
    return found


def prompt_of(state: State) -> str:
    """The question that is being asked. It is empty at the end."""
    return "" if state._position.result else sight.prompt(state._position)


def evaluate(state: State, function: Function, *values: Any) -> Any:
    """The value of a compiled expression."""
    return flow.evaluate(state._position, function, *values)


def broken_ban(state: State) -> tuple[str, Mark | None] | None:
    """The reason and the line of a ban that forbids this very position."""
    s = state._position
    try:
        if positions := s.code.entries.get("positions"):
            flow.evaluate(s, positions)
    except Refused as ban:
        return s.layout.say(ban.template, ban.values), ban.mark
    return None


def read_move(state: State, text: str, watch: Callable[[Mark], None] | None = None) -> Move:
    """The legal move that the text stands for, which is not made. Raises IllegalMove."""
    trial = state._position.copy()
    trial.watch = watch
    if trial.result:
        raise IllegalMove("The game is over.")
    try:
        return move_parser.read(trial, text)
    except RuleFault as fault:
        raise located(trial, trial.frame, fault) from None


def is_out_of_steps(state: State) -> bool:
    """Whether a rule that failed had run away."""
    return state._position.fuel <= 0


def is_mid_selection(state: State) -> bool:
    picking = state._position.picking
    return bool(picking and picking.moves)


def waiting_lines(state: State) -> list[Mark | None]:
    """The rules that wait for the pending decision, innermost first. The engine's own have None."""
    s = state._position
    blocks = (s.code.blocks.get(frame[0]) for frame in stack_of(s.frame))
    return [block.mark if block else None for block in blocks]


def held_values(state: State) -> set[str]:
    """What the waiting rules and the secret choices so far hold, in words."""
    s = state._position
    held = [(kind, value) for _, value, kind, _ in s.secrets]
    for frame in stack_of(s.frame):
        if block := s.code.blocks.get(frame[0]):
            held += zip(block.types, frame[2:], strict=False)
    return {s.layout.show(kind, value) for kind, value in held}


def outcomes(state: State, since: Bookmark | None = None) -> list[Outcome]:
    return chance.outcomes(state._position, since[0] if since else None)


def moves_made(state: State, since: Bookmark | None = None) -> list[tuple[int, Move]]:
    """Each with the seat that made it."""
    entries = log.entries(state._position.log, since[0] if since else None)
    return [(entry[1], entry[2]) for entry in entries if entry[0] == log.PLAYED]


def skipped_turns(state: State) -> list[SkippedTurn]:
    said = (entry[3] for entry in log.entries(state._position.log) if entry[0] == log.SAID)
    return [values[-1] for values in said if values and isinstance(values[-1], SkippedTurn)]


def has_seen_a_card(state: State, seat: int, since: Bookmark) -> bool:
    """Whether the seat has come to know a card, even one that was then shuffled away."""
    s = state._position
    memory = Memory(s.layout, seat)
    for entry in log.entries(since[0]):
        memory.apply(entry)
    for entry in log.entries(s.log, since[0]):
        cards = entry[2:] if entry[0] in (log.MOVED, log.SHOWN) else ()
        unknown = [card for card in cards if not memory.seen[card]]
        memory.apply(entry)
        if any(memory.seen[card] for card in unknown):
            return True
    return False


def has_secrets_from(state: State, seat: int) -> bool:
    """Whether another seat sees, or is choosing, something that this one does not see."""
    s = state._position
    zones = [sees for sees, cards in zip(s.layout.sees, s.zones, strict=True) if cards]
    masks = [*zones, *s.layout.slot_sees.values(), *s.known[1:]]
    return bool(s.secrets) or any(mask and not mask >> seat & 1 for mask in masks)


def outlook_hash(state: State, made: Sequence[tuple[int, Move]]) -> int:
    """A hash of what the deciding seat sees now, and saw of these moves. It is quick to make."""
    s = state._position
    layout, bit = s.layout, 1 << s.seat

    def moves() -> Iterator[str]:
        for mover, move in made:
            if mover == s.seat:
                yield text_of(move)
            elif not move._option.secret:
                yield text_of(move, lambda card: bool(s.known[card] & bit))

    places, zones = zip(layout.face_of, s.at, s.known, strict=True), len(s.zones)
    cards = sorted([face * zones + zone for face, zone, seats in places if seats & bit])
    values = [
        str(s.slots[variable.slot + owner])
        for variable in layout.variables
        if variable.per is not Per.CARD
        for owner in layout.owners_of(variable)
        if layout.slot_sees.get(variable.slot + owner, -1) & bit
    ]
    return hash((s.seat, len(s.legal), *moves(), *cards, *values))
