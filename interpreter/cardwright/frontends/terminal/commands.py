"""The words that are no moves: what each is called, and what it does."""

import os
from collections.abc import Callable
from typing import NamedTuple

from cardwright.frontends.terminal import practice
from cardwright.frontends.terminal.display import Display
from cardwright.present import lookups
from cardwright.present.arrangement import with_bookkeeping
from cardwright.present.news_rows import log_rows
from cardwright.present.styled_text import StyledLine, paragraph, styled
from cardwright.session.declined import Declined
from cardwright.session.saves import SaveError, disk
from cardwright.session.saves.format import Gift
from cardwright.session.saves.record import described
from cardwright.session.seats import usual_bot

Rows = list[StyledLine]


class Command(NamedTuple):
    run: Callable[[Display, str], Rows]
    #: What follows the word.
    takes: str
    text: str
    practice: bool = False


def _help(display: Display, _: str) -> Rows:
    entries = {
        f"{display.spelling(word)} {command.takes}".strip(): command.text
        for word, command in COMMANDS.items()
        if display.session.practice or not command.practice
    }
    return lookups.help_rows(display.moves, entries, display.width)


def _hint(display: Display, _: str) -> Rows:
    move = display.session.hint(usual_bot(display.console.attended))
    return paragraph(f"Hint: {move}", display.width)


def _rules(display: Display, _: str) -> Rows:
    from cardwright.tools.manual.terminal import manual_lines

    lines = manual_lines(display.session.game, width=display.width, brief=True)
    return [styled(line) for line in lines]


def _back(display: Display, _: str) -> Rows:
    if not display.menu.parent:
        raise Declined('This is the whole list. To take a move back, type "undo".')
    display.open(display.menu.parent)
    return []


def _undo(display: Display, _: str) -> Rows:
    step = display.session.undo(display.viewer)
    display.changed()
    # Another player's move may have been a secret one.
    what = ": the last move"
    if step.seat == display.viewer:
        what = f": {described(step)}" if isinstance(step.deed, Gift) else f": {step.deed}"
    return paragraph(f"Taken back{what}.", display.width)


def _save(display: Display, name: str) -> Rows:
    autosave = display.autosave
    path = os.path.expanduser(name.strip("\"'")) or autosave.path
    if not path:
        raise Declined('Say where, as in "save game.json".')
    if disk.is_taken(path) and not autosave.is_at(path):
        raise Declined(f"There is a file {path} already. Pick another name.")
    try:
        autosave.move_to(path, display.session.saved())
    except SaveError as error:
        raise Declined(str(error)) from None
    return paragraph(f"Saved in {path}, and again after every move.", display.width)


def _quit(display: Display, _: str) -> Rows:
    raise EOFError


def _give(display: Display, text: str) -> Rows:
    if display.session.result:
        raise Declined("The game is over.")
    gift = display.session.give(*practice.read_gift(display.seen.table, text))
    display.changed()
    return paragraph(f"{gift.card} goes from {gift.source} to {gift.target}.", display.width)


def _card(display: Display, name: str) -> Rows:
    return lookups.card_rows(display.seen, display.palette, name, display.width)


def _look(display: Display, name: str) -> Rows:
    return lookups.look_rows(display.seen, display.palette, name, display.width)


def _log(display: Display, _: str) -> Rows:
    seen = display.session.observe(display.viewer, since=0)
    return log_rows(seen.table, seen.events)


def _peek(display: Display, name: str) -> Rows:
    seen = with_bookkeeping(display.session.peek())
    return lookups.look_rows(seen, display.palette, name, display.width)


def _why(display: Display, name: str) -> Rows:
    if name:
        return lookups.change_rows(display.seen, name, display.width)
    if not display.session.practice:
        raise Declined('"why" is for trying cards out: start with --practice. "why NAME" is not.')
    return practice.why_rows(display.session, display.refused, display.width)


COMMANDS = {
    "help": Command(_help, "", "This list."),
    "hint": Command(_hint, "", "What the search bot would do."),
    "rules": Command(_rules, "", "The rules."),
    "card": Command(_card, "NAME", "Read a card."),
    "look": Command(_look, "[ZONE]", "One zone in full, or the whole table."),
    "why": Command(_why, "[NAME]", "What changes a card. With --practice: which rules just ran."),
    "log": Command(_log, "", "All that you have seen happen."),
    "back": Command(_back, "", "Return to the list before this one."),
    "undo": Command(_undo, "", "Take back a move, if nothing hidden has been seen."),
    "save": Command(_save, "[FILE]", "Keep the game in this file from now on."),
    "quit": Command(_quit, "", "Leave. Ctrl-C and Ctrl-D do the same."),
    "give": Command(_give, "CARD", 'Put it in your hand. Add "to 2" or "to ZONE".', True),
    "peek": Command(_peek, "[ZONE]", "Look, with nothing hidden.", True),
}
