"""The terminal's loop: asking people and bots in turn, until the game ends or is left."""

import time

from attrs import evolve

from cardwright.engine.observation import ONLOOKER, Pause
from cardwright.frontends.terminal import move_input
from cardwright.frontends.terminal.commands import COMMANDS
from cardwright.frontends.terminal.console import Interrupted
from cardwright.frontends.terminal.display import SLASH, Display
from cardwright.frontends.terminal.rule_watch import RuleWatch
from cardwright.present.menu import Menu
from cardwright.present.scene import outcome
from cardwright.present.shorthand import nearest
from cardwright.session.declined import Declined
from cardwright.session.session import Session
from cardwright.text import fold, listing

_FOOTER = ("help", "hint", "rules", "card", "look", "log", "undo", "quit")
_PRACTICE_FOOTER = ("help", "give", "peek", "why", "undo", "card", "look", "quit")
_WHILE_PAUSED = ("card", "look", "log", "quit")
_WHILE_HIDDEN = ("undo", "save", "quit")


class GameLoop:
    def __init__(self, display: Display, watch: RuleWatch | None = None) -> None:
        self._display, self._console, self._watch = display, display.console, watch
        self._console.has_news = watch.were_saved if watch else None

    @property
    def _session(self) -> Session:
        return self._display.session

    def run(self) -> None:
        """Raises EOFError if the players leave."""
        while self._session.deciding or self._session.practice or self._watch:
            try:
                self._go_on(self._session.deciding)
            except Interrupted:
                assert self._watch
                self._watch.reload(self._display)
        self._show_pauses()

    def _go_on(self, seat: int | None) -> None:
        if self._display.viewer in (seat, self._session.shared_viewer):
            self._show_pauses()
        if seat and self._session.due_bot:
            if self._watch and self._watch.were_saved():
                raise Interrupted
            self._wait_for_bot(seat)
        elif seat and seat != self._display.viewer:
            self._hand_over(seat)
        else:
            self._ask_person()

    def _show_pauses(self) -> None:
        """A script is never kept waiting, and nor is a screen that anybody may be looking at."""
        display = self._display
        if not self._console.attended or display.viewer == ONLOOKER:
            return
        now = display.seen
        for pause, read in display.pauses.take(now):
            # The last table of a game stays on the screen anyway.
            if not now.table.result or len(pause.seen.events) < len(now.events):
                self._pause(pause, read)

    def _pause(self, pause: Pause, read: int) -> None:
        display, words = self._display, _WHILE_PAUSED
        scene = display.scene(pause.seen, f"{pause.text} Press Enter to go on.")
        scene = evolve(scene, footer=f"Or: {' '.join(words)}", read=read)
        with display.showing(pause.seen):
            while line := self._console.ask(scene, lambda text: []):
                word, _, rest = line.removeprefix(SLASH).partition(" ")
                if found := [each for each in words if word and each.startswith(fold(word))]:
                    self._command(found[0], rest.strip())
                else:
                    display.decline(f"Press Enter to go on, or type {listing(words, 'or')}.")

    def _wait_for_bot(self, seat: int) -> None:
        session, waiting = self._session, f"Seat {seat} is thinking..."
        # With the keyboard about to change hands, anybody may be looking.
        viewer = session.shared_viewer
        self._console.show(lambda: self._display.scene(session.observe(viewer), waiting))
        due = time.monotonic() + session.seats.least_seconds(seat)
        session.play_bot()
        if self._console.attended:
            time.sleep(max(due - time.monotonic(), 0))
        self._display.changed()

    def _hand_over(self, seat: int) -> None:
        self._display.turn_to(ONLOOKER)
        word, _, rest = self._console.hand_over(seat).removeprefix(SLASH).partition(" ")
        if fold(word) in _WHILE_HIDDEN:
            self._command(fold(word), rest.strip())
        elif word:
            self._display.decline(f"Press Enter, or type {listing(_WHILE_HIDDEN, 'or')}.")
        else:
            self._display.turn_to(seat)

    def _ask_person(self) -> None:
        display, seen = self._display, self._display.seen
        if seen.table.result:
            asked = outcome(seen.table.layout, seen.table.result)
        else:
            assert seen.question
            asked = seen.question.prompt
            if seen.table.layout.seats > 1:
                asked = f"Seat {seen.table.deciding}: {asked}"
        in_use = {item.zone.label for move in display.moves for item in move.items if item.zone}
        words = _PRACTICE_FOOTER if self._session.practice else _FOOTER
        spelt = map(display.spelling, ("back", *words) if display.menu.parent else words)
        is_forced = self._console.attended and len(display.moves) == 1
        how = "Enter makes this move. Or" if is_forced else "A number or a move, or"
        footer = f"{how}: {' '.join(spelt)}"
        scene = evolve(display.scene(seen, asked), menu=display.menu, in_use=in_use, footer=footer)
        if line := self._console.ask(scene, self._complete):
            self._obey(" ".join(line.split(None, 1)))
        elif is_forced:
            self._make(display.moves[0].text)

    def _obey(self, line: str) -> None:
        """A move comes first: a game may have an action called `help` or `give`."""
        word, _, rest = ("help" if line == "?" else line).partition(" ")
        forced = word.startswith(SLASH)
        word = fold(word.removeprefix(SLASH))
        begun = [name for name in self._commands_starting(word) if COMMANDS[name].takes or not rest]
        commands = [word] if word in COMMANDS else begun
        if not forced and (word not in COMMANDS or self._display.is_verb(word)):
            try:
                meant = move_input.read_move(
                    line, self._display.seen, self._display.menu, self._session.refusal
                )
            except move_input.Refusal as refusal:
                if self._display.is_verb(word) or not commands:
                    self._display.refused = refusal.move
                    shadowed = word in self._commands_starting(word)
                    advice = f" (The command is /{word}.)" if shadowed else ""
                    self._display.decline(f"{refusal}{advice}")
                    return
            else:
                if rest or not commands or self._display.is_verb(word) or self._is_whole(line):
                    self._make(meant)
                    return
                commands.insert(0, meant if isinstance(meant, str) else "a move")
        if len(commands) == 1:
            self._command(commands[0], rest)
        elif commands:
            self._display.decline(
                f'"{word}" could be {listing(commands, "or")}. Type a little more.'
            )
        else:
            self._display.decline(f'There is no command "{word[:60]}". Type /help for the list.')

    def _make(self, meant: str | Menu) -> None:
        if isinstance(meant, Menu):
            self._display.open(meant)
        else:
            seen = self._display.seen
            self._session.submit(seen.table.seat, seen.step, meant)
            self._display.changed()

    def _command(self, word: str, rest: str) -> None:
        command = COMMANDS[word]
        try:
            if command.practice and not self._session.practice:
                raise Declined(f'"{word}" is for trying cards out: start with --practice.')
            if rest and not command.takes:
                raise Declined(f'"{word}" takes nothing after it.')
            self._console.tell(command.run(self._display, rest))
        except Declined as reason:
            self._display.decline(str(reason))

    def _commands_starting(self, word: str) -> list[str]:
        usable = (
            name for name, each in COMMANDS.items() if self._session.practice or not each.practice
        )
        return [name for name in usable if word and name.startswith(word)]

    def _is_whole(self, line: str) -> bool:
        """It names a card in full, as `Q` does in a game with a card of that name."""
        return any(
            fold(name) == fold(line) for name in move_input.names_in_sight(self._display.seen.table)
        )

    def _complete(self, text: str) -> list[str]:
        layout = self._display.seen.table.layout
        word, space, rest = text.lstrip().partition(" ")
        name = fold(word.removeprefix(SLASH))
        moves = move_input.completions(text, self._display.menu, layout.names[1:])
        if not space:
            return [*moves, *map(self._display.spelling, self._commands_starting(name))]
        if name not in COMMANDS or (self._display.is_verb(name) and not word.startswith(SLASH)):
            return moves
        cards = [face.name for face in layout.faces[1:] if face.cards]
        zones = [zone.label for zone in layout.zones[1:]]
        takes = COMMANDS[name].takes.strip("[]")
        known = {"NAME": cards, "CARD": cards, "ZONE": zones}.get(takes, [])
        return [f"{word} {each}" for each in (nearest(rest, known) if rest else known)]
