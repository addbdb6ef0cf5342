"""One sitting at the table: asking people and bots in turn, until the game ends or is left."""

from cardwright.engine import view
from cardwright.engine.moves import picked_cards
from cardwright.engine.state import position_of
from cardwright.frontends.terminal import move_input
from cardwright.frontends.terminal.commands import COMMANDS
from cardwright.frontends.terminal.console import Console
from cardwright.present.lookups import Declined
from cardwright.present.menu import Menu, whole_menu
from cardwright.present.scene import Scene, outcome, title_of
from cardwright.present.shorthand import nearest
from cardwright.present.sight import ONLOOKER, Sight, sight_of
from cardwright.present.styled_text import paragraph
from cardwright.session.autosave import Autosave
from cardwright.session.saves.format import Save
from cardwright.session.saves.record import Record
from cardwright.session.seats import Seats
from cardwright.text import fold, listing

#: In front of a command, this keeps it from being taken for a move of the same name.
_SLASH = "/"
_FOOTER = ("help", "hint", "rules", "card", "look", "log", "undo", "quit")
_PRACTICE_FOOTER = ("help", "give", "peek", "why", "undo", "card", "look", "quit")
_WHILE_HIDDEN = ("undo", "save", "quit")


class Sitting:
    record: Record
    sight: Sight
    menu: Menu

    def __init__(
        self, record: Record, seats: Seats, autosave: Autosave, console: Console, practice: bool
    ) -> None:
        self.record, self.seats, self.autosave, self.practice = record, seats, autosave, practice
        self._console = console
        #: Whose cards are on the screen.
        self.viewer = ONLOOKER if seats.humans[1:] else seats.humans[0]
        #: The move that was just turned down.
        self.refused: str | None = None
        self._stale = True

    @property
    def width(self) -> int:
        return self._console.width

    def run(self) -> None:
        """Raises EOFError if the players leave."""
        while (seat := self.record.state.seat) or self.practice:
            if seat and seat not in self.seats.humans:
                self._ask_bot(seat)
            elif seat and seat != self.viewer:
                self._hand_over(seat)
            else:
                self._ask_person()

    def saved(self) -> Save:
        return self.record.saved(self.seats.names, self.practice)

    def changed(self) -> None:
        self._stale, self.refused, known = True, None, self.autosave.trouble
        self.autosave.keep(self.saved())
        if self.autosave.trouble and not known:
            self._decline(f'{self.autosave.trouble}. Play goes on; try "save FILE".')

    def last_human_step(self) -> int:
        steps = reversed([*enumerate(self.record.steps)])
        return next((number for number, step in steps if step.seat in self.seats.humans), 0)

    def spelling(self, command: str) -> str:
        return _SLASH * self._is_verb(command) + command

    def _ask_bot(self, seat: int) -> None:
        record = self.record
        # With the keyboard about to change hands, anybody may be looking.
        viewer = ONLOOKER if self.seats.humans[1:] else self.viewer
        self._console.show(
            lambda: Scene(
                title_of(record.game), sight_of(record.state, viewer), f"Seat {seat} is thinking..."
            )
        )
        record.add(self.seats.answer(record.state, len(record.steps), self._console.attended))
        self.changed()

    def _hand_over(self, seat: int) -> None:
        self.viewer, self._stale = ONLOOKER, True
        word, _, rest = self._console.hand_over(seat).removeprefix(_SLASH).partition(" ")
        if fold(word) in _WHILE_HIDDEN:
            self._command(fold(word), rest.strip())
        elif word:
            self._decline(f"Press Enter, or type {listing(_WHILE_HIDDEN, 'or')}.")
        else:
            self.viewer = seat

    def _ask_person(self) -> None:
        state = self.record.state
        s = position_of(state)
        if self._stale:
            self.sight, self._stale = sight_of(state, self.viewer), False
            self.menu = whole_menu(state.moves())
        asked = outcome(state.result) if state.result else f"Seat {state.seat}: {view.prompt(s)}"
        named = (
            card for move in state.moves() for card, label in picked_cards(move) if label.named
        )
        in_use = {s.layout.zones[s.at[card]].label for card in named}
        words = ("back",) * bool(self.menu.parent) + (
            _PRACTICE_FOOTER if self.practice else _FOOTER
        )
        footer = f"A number or a move, or: {' '.join(map(self.spelling, words))}"
        scene = Scene(title_of(self.record.game), self.sight, asked, self.menu, in_use, footer)
        if line := self._console.ask(scene, self._complete):
            self._obey(" ".join(line.split(None, 1)))

    def _obey(self, line: str) -> None:
        """A move comes first: a game may have an action called `help` or `give`."""
        word, _, rest = ("help" if line == "?" else line).partition(" ")
        forced = word.startswith(_SLASH)
        word = fold(word.removeprefix(_SLASH))
        begun = [name for name in self._commands_starting(word) if COMMANDS[name].takes or not rest]
        commands = [word] if word in COMMANDS else begun
        if not forced and (word not in COMMANDS or self._is_verb(word)):
            try:
                meant = move_input.read_move(line, self.record.state, self.menu, self._in_sight())
            except move_input.Refusal as refusal:
                if self._is_verb(word) or not commands:
                    self.refused = refusal.move
                    shadowed = word in self._commands_starting(word)
                    self._decline(f"{refusal}" + f" (The command is /{word}.)" * shadowed)
                    return
            else:
                if rest or not commands or self._is_verb(word) or self._is_whole(line):
                    self._make(meant)
                    return
                commands.insert(0, meant if isinstance(meant, str) else "a move")
        if len(commands) == 1:
            self._command(commands[0], rest)
        elif commands:
            self._decline(f'"{word}" could be {listing(commands, "or")}. Type a little more.')
        else:
            self._decline(f'There is no command "{word[:60]}". Type /help for the list.')

    def _make(self, meant: str | Menu) -> None:
        if isinstance(meant, Menu):
            self.menu = meant
        else:
            self.record.add(meant)
            self.changed()

    def _command(self, word: str, rest: str) -> None:
        command = COMMANDS[word]
        try:
            if command.practice and not self.practice:
                raise Declined(f'"{word}" is for trying cards out: start with --practice.')
            if rest and not command.takes:
                raise Declined(f'"{word}" takes nothing after it.')
            self._console.tell(command.run(self, rest))
        except Declined as reason:
            self._decline(str(reason))

    def _decline(self, reason: str) -> None:
        width = self.width if self._console.attended else len(reason) * 6
        self._console.tell(paragraph(reason, width), refusal=True)

    def _commands_starting(self, word: str) -> list[str]:
        usable = (name for name, each in COMMANDS.items() if self.practice or not each.practice)
        return [name for name in usable if word and name.startswith(word)]

    def _is_verb(self, word: str) -> bool:
        return move_input.opens_with_verb(word, self.menu)

    def _is_whole(self, line: str) -> bool:
        """It names a card in full, as `Q` does in a game with a card of that name."""
        return any(fold(name) == fold(line) for name in self._in_sight())

    def _in_sight(self) -> list[str]:
        faces = (card.face for place in self.sight.places for card in place.cards)
        return [*dict.fromkeys(face.name for face in faces if face)]

    def _complete(self, text: str) -> list[str]:
        layout = self.sight.layout
        word, space, rest = text.lstrip().partition(" ")
        name = fold(word.removeprefix(_SLASH))
        moves = move_input.completions(text, self.menu, layout.names[1:])
        if not space:
            return [*moves, *map(self.spelling, self._commands_starting(name))]
        if name not in COMMANDS or (self._is_verb(name) and not word.startswith(_SLASH)):
            return moves
        cards = [face.name for face in layout.faces[1:] if face.cards]
        zones = [zone.label for zone in layout.zones[1:]]
        known = {"NAME": cards, "CARD": cards, "[ZONE]": zones}.get(COMMANDS[name].takes, [])
        return [f"{word} {each}" for each in (nearest(rest, known) if rest else known)]
