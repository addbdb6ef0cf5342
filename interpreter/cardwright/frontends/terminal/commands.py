"""The words that are no moves: what each is called, and what it does."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cardwright.frontends.terminal import practice
from cardwright.present import lookups
from cardwright.present.lookups import Declined
from cardwright.present.news import log_rows
from cardwright.present.sight import REFEREE, sight_of
from cardwright.present.styled_text import StyledLine, paragraph, styled
from cardwright.session import undo_policy
from cardwright.session.saves import SaveError, disk
from cardwright.session.saves.record import described

if TYPE_CHECKING:
    from cardwright.frontends.terminal.game_loop import Sitting

Rows = list[StyledLine]


class Command(NamedTuple):
    run: Callable[[Sitting, str], Rows]
    #: What follows the word.
    takes: str
    text: str
    practice: bool = False


def _help(sitting: Sitting, _: str) -> Rows:
    entries = {
        f"{sitting.spelling(word)} {command.takes}".strip(): command.text
        for word, command in COMMANDS.items()
        if sitting.practice or not command.practice
    }
    return lookups.help_rows(sitting.record.state.moves(), entries, sitting.width)


def _hint(sitting: Sitting, _: str) -> Rows:
    record = sitting.record
    if record.state.result:
        raise Declined("The game is over.")
    move = sitting.seats.hint(record.state, len(record.steps))
    return paragraph(f"Hint: {move}", sitting.width)


def _rules(sitting: Sitting, _: str) -> Rows:
    from cardwright.tools.manual.terminal import manual_lines

    lines = manual_lines(sitting.record.game, width=sitting.width, brief=True)
    return [styled(line) for line in lines]


def _back(sitting: Sitting, _: str) -> Rows:
    if not sitting.menu.parent:
        raise Declined('This is the whole list. To take a move back, type "undo".')
    sitting.menu = sitting.menu.parent
    return []


def _undo(sitting: Sitting, _: str) -> Rows:
    record, number = sitting.record, sitting.last_human_step()
    if not number:
        raise Declined("There is no move to take back.")
    steps = record.steps[number:]
    if not sitting.practice:
        before = record.state_after(number - 1)
        for seat in sorted({steps[0].seat, sitting.viewer or steps[0].seat}):
            if reason := undo_policy.learnt(before, steps, record.state, seat):
                raise Declined(f"No undo: since that move, {reason}. (--practice allows it.)")
    record.take_back(number)
    sitting.changed()
    # Another player's move may have been a secret one.
    what = f" {described(steps[0])}" if steps[0].seat == sitting.viewer else " the last move"
    return paragraph(f"Taken back:{what.removeprefix(f' seat {steps[0].seat}:')}.", sitting.width)


def _save(sitting: Sitting, name: str) -> Rows:
    autosave = sitting.autosave
    path = os.path.expanduser(name.strip("\"'")) or autosave.path
    if not path:
        raise Declined('Say where, as in "save game.json".')
    if disk.is_taken(path) and not autosave.is_at(path):
        raise Declined(f"There is a file {path} already. Pick another name.")
    try:
        autosave.move_to(path, sitting.saved())
    except SaveError as error:
        raise Declined(str(error)) from None
    return paragraph(f"Saved in {path}, and again after every move.", sitting.width)


def _quit(sitting: Sitting, _: str) -> Rows:
    raise EOFError


def _give(sitting: Sitting, text: str) -> Rows:
    record = sitting.record
    if not record.state.seat:
        raise Declined("The game is over.")
    gift = practice.gift(record.state, sitting.sight, text)
    record.add(gift)
    sitting.changed()
    return paragraph(f"{gift.card} goes from {gift.source} to {gift.target}.", sitting.width)


def _peek(sitting: Sitting, name: str) -> Rows:
    return lookups.look_rows(sight_of(sitting.record.state, REFEREE), name, sitting.width)


def _why(sitting: Sitting, _: str) -> Rows:
    since = sitting.last_human_step()
    return practice.why_rows(sitting.record, since, sitting.refused, sitting.width)


COMMANDS = {
    "help": Command(_help, "", "This list."),
    "hint": Command(_hint, "", "What the search bot would do."),
    "rules": Command(_rules, "", "The rules."),
    "card": Command(
        lambda s, name: lookups.card_rows(s.sight.layout, name, s.width), "NAME", "Read a card."
    ),
    "look": Command(
        lambda s, name: lookups.look_rows(s.sight, name, s.width),
        "[ZONE]",
        "One zone in full, or the whole table.",
    ),
    "log": Command(lambda s, _: log_rows(s.sight.log), "", "All that you have seen happen."),
    "back": Command(_back, "", "Return to the list before this one."),
    "undo": Command(_undo, "", "Take back a move, if nothing hidden has been seen."),
    "save": Command(_save, "[FILE]", "Keep the game in this file from now on."),
    "quit": Command(_quit, "", "Leave. Ctrl-C and Ctrl-D do the same."),
    "give": Command(_give, "CARD", 'Put it in your hand. Add "to 2" or "to ZONE".', True),
    "peek": Command(_peek, "[ZONE]", "Look, with nothing hidden.", True),
    "why": Command(_why, "", "The rules that just fired or refused, with their lines.", True),
}
