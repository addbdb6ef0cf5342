"""A user's own bot: finding its class, and holding it to the rules."""

import os
import sys
from importlib import import_module
from inspect import signature
from traceback import extract_tb
from typing import Any

from cardwright.bots.decision import Decision
from cardwright.diagnostics import RulebookError
from cardwright.engine.moves import Move
from cardwright.text import fold, listing, printable, suggestion


class BotError(ValueError):
    """A user's bot cannot be made, or failed at a decision. The text gives its line."""

    def __init__(self, message: str, cause: BaseException | None = None) -> None:
        #: The last line of the user's own code that the cause passed through.
        self.place = _place(cause) if cause else ""
        parts = (message, self.place, cause and f"{type(cause).__name__}: {cause}")
        super().__init__(printable(": ".join(part for part in parts if part)))


class OwnBot:
    def __init__(self, module: str, name: str, seed: int) -> None:
        self._name = printable(f"{module}:{name}")
        made = own_class(module, name)
        try:
            self._bot = made(seed=seed) if "seed" in signature(made).parameters else made()
        except Exception as error:
            raise BotError(f"the bot {self._name} cannot be made", error) from error

    def choose(self, decision: Decision) -> Move:
        moves = decision.moves
        try:
            answer: object = self._bot.choose(decision)
        except RulebookError:
            raise
        except (Exception, SystemExit) as error:
            raise BotError(f"the bot {self._name} failed", error) from error
        # A move from a sample, or a move's text, stands for the real move that reads the same.
        for move in moves:
            if move is answer:
                return move
        for move in moves if isinstance(answer, Move | str) else ():
            if fold(str(move)) == fold(str(answer)):
                return move
        offered = listing(map(str, moves), "or", most=5)
        raise BotError(f"the bot {self._name} chose {answer!r:.200}, and not {offered}")


def own_class(module: str, name: str) -> Any:
    """Imports from the current folder too, as `python -m` would."""
    module = module.removesuffix(".py")
    if not all(part.isidentifier() for part in (*module.split("."), name)):
        raise BotError(
            f'"{printable(module)}:{printable(name)}" names no bot: for the class Mine in '
            "mine.py, in the current folder, write mine:Mine"
        )
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise BotError(f'there is no module "{module}", here or installed') from None
        raise BotError(f'the module "{module}" cannot be loaded', error) from error
    made = getattr(found, name, None)
    if not isinstance(made, type):
        hint = suggestion(name, dir(found))
        home = printable(getattr(found, "__file__", None) or module)
        fault = f'{home} has no class "{name}"'
        raise BotError(f"{fault}: {hint}" if hint else fault)
    if not callable(getattr(made, "choose", None)):
        raise BotError(f"the class {name} needs a method choose(self, decision)")
    return made


def _place(error: BaseException) -> str:
    ours = os.path.dirname(os.path.dirname(__file__))
    calls = [
        call
        for call in extract_tb(error.__traceback__)
        if not call.filename.startswith((ours, "<", sys.base_prefix, sys.prefix))
    ]
    return f"{calls[-1].filename}:{calls[-1].lineno}" if calls else ""
