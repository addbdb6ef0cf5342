"""From a session to the last line printed: shared by `play` and `resume`."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from cardwright.bots.own import BotError
from cardwright.diagnostics import RulebookError
from cardwright.engine.observation import REFEREE
from cardwright.frontends.terminal.console import Plain, echo
from cardwright.frontends.terminal.display import Display
from cardwright.frontends.terminal.game_loop import GameLoop
from cardwright.frontends.terminal.rule_watch import RuleWatch
from cardwright.frontends.terminal.screens import open_console
from cardwright.present.news_rows import log_rows
from cardwright.present.scene import ending, printed, standstill
from cardwright.present.styled_text import styled
from cardwright.session.autosave import Autosave
from cardwright.session.saves import SaveError
from cardwright.session.seats import Endless
from cardwright.session.session import Session
from cardwright.text import printable


@contextmanager
def save_errors() -> Iterator[None]:
    try:
        yield
    except SaveError as error:
        click.echo(str(error), err=True)
        raise SystemExit(1) from None


def host(session: Session, autosave: Autosave, follows_rules: bool = False) -> None:
    watch = RuleWatch(session) if follows_rules else None
    try:
        try:
            if session.seats.humans:
                _seat_people(session, autosave, watch)
            else:
                _watch_bots(session, autosave)
        except (EOFError, KeyboardInterrupt):
            pass
        finally:
            session = watch.session if watch else session
    except Endless as reason:
        click.echo(str(reason), err=True)
    except (RulebookError, BotError) as error:
        autosave.keep_fault(save := session.saved())
        click.echo(f"error: {error}" if isinstance(error, BotError) else str(error), err=True)
        repeat = autosave.command("resume" if save.failed is None else "replay")
        click.echo(str(autosave.trouble or printable(f"To see it again: {repeat}")), err=True)
        raise SystemExit(1) from None
    # Ctrl-C may have come between a move and its write.
    if autosave.written or autosave.trouble:
        autosave.keep(session.saved)
    lines = [
        f"The game's seed was {session.seed}." if session.result else "The game is unfinished."
    ]
    if autosave.written and not autosave.trouble:
        verb, name = ("see it again", "replay") if session.result else ("go on", "resume")
        lines += [
            f"It is saved in {autosave.path}",
            f"To {verb}: {autosave.shortest_command(name)}",
        ]
    if watch and watch.way_back:
        lines.append(watch.way_back)
    echo([*map(styled, lines)])
    if autosave.trouble and autosave.named:
        raise autosave.trouble
    if autosave.trouble:
        click.echo(str(autosave.trouble), err=True)
    if autosave.displaced:
        raise autosave.displaced


def _seat_people(session: Session, autosave: Autosave, watch: RuleWatch | None) -> None:
    if session.practice or watch or not session.result:
        with open_console() as console:
            GameLoop(Display(session, autosave, console), watch).run()
    scene = standstill(session.game, session.observe(session.shared_viewer))
    echo([[], *printed(scene, Plain.width, 20)])


def _watch_bots(session: Session, autosave: Autosave) -> None:
    """Prints the game as the referee sees it, a move at a time."""
    seen = session.observe(REFEREE, since=0)
    echo(log_rows(seen.table, seen.events))
    while session.due_bot:
        session.play_bot()
        autosave.keep(session.saved)
        seen = session.observe(REFEREE, since=seen.step + 1)
        echo(log_rows(seen.table, seen.events))
    echo(ending(standstill(session.game, seen), Plain.width))
