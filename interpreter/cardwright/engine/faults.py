"""A rule that failed in play, as a diagnostic: its line, what led there, and how to repeat it."""

from traceback import walk_tb

from cardwright import limits
from cardwright.diagnostics import Note, RulebookError, failure
from cardwright.engine import log
from cardwright.engine.code import GENERATED, Frame, Mark
from cardwright.engine.position import Position
from cardwright.engine.signals import OutOfSteps
from cardwright.text import listing

_FRAMES_READ = 200
_CALLERS_SHOWN = 8
_MOVES_SHOWN = 40


def located(s: Position, frame: Frame | None, fault: Exception) -> RulebookError:
    chain = _chain(s, frame, fault)
    message, hint = (*fault.args, "", "")[:2]
    if isinstance(fault, OutOfSteps | RecursionError):
        message = f"the rules took more than {limits.STEPS:,} steps without reaching a decision"
        hint = "a loop must end, or ask somebody something"
        if looping := sorted({mark.rule for mark in chain if chain.count(mark) > 2}):
            hint = f"{listing(looping)} {'keep' if looping[1:] else 'keeps'} coming round"
            # Where the steps happened to run out is of no account: the loop is what needs mending.
            chain = chain[next(i for i, mark in enumerate(chain) if chain.count(mark) > 2) :]
    marks = list(dict.fromkeys(chain))
    # A designer can mend only their own lines, so the error stands at the innermost of those.
    first = next((mark for mark in marks if not mark.span.source.library), marks[0])
    notes = [
        Note(
            f"{'in' if marks.index(mark) < marks.index(first) else 'by way of'} {mark.rule}",
            mark.span,
        )
        for mark in marks
        if mark.span != first.span and mark.span.column > 1
    ]
    return failure(message, first.span, hint, *notes[:_CALLERS_SHOWN], _how_to_repeat(s))


def _chain(s: Position, frame: Frame | None, fault: Exception) -> list[Mark]:
    """The lines being carried out, innermost first."""
    calls = walk_tb(fault.__traceback__)
    chain = [s.code.marks[line - 1] for call, line in calls if call.f_code.co_filename == GENERATED]
    chain = [outer for mark in reversed(chain) for outer in _with_callers(mark)]
    frame = frame[1] if frame and chain else frame
    while frame and len(chain) < _FRAMES_READ:
        if block := s.code.blocks.get(frame[0]):
            chain.append(block.mark)
        frame = frame[1]
    return [mark for mark in chain[:_FRAMES_READ] if mark.rule] or chain or s.code.marks[:1]


def _with_callers(mark: Mark) -> list[Mark]:
    return [mark, *_with_callers(mark.caller)] if mark.caller else [mark]


def _how_to_repeat(s: Position) -> Note:
    entries = log.entries(s.log)
    if entries and entries[0][0] == log.SAMPLED:
        return Note("this was in a sample, which is a guess at the hidden cards such as bots make")
    moves = [str(entry[2]) for entry in entries if entry[0] == log.PLAYED]
    start = f"to repeat it, play the same rules with --players {s.layout.seats} --seed {s.seed}"
    if len(moves) > _MOVES_SHOWN:
        start += f", and make the same {len(moves)} moves; the last was: {moves[-1]}"
    elif moves:
        start += f", and these moves: {'; '.join(moves)}"
    return Note(start, is_recipe=True)
