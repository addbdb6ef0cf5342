"""Card games written as text rulebooks, played and judged by one interpreter."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwright.bots.decision import Decision
    from cardwright.bots.naming import make_bot
    from cardwright.diagnostics import Diagnostic, RulebookError
    from cardwright.engine.moves import Move
    from cardwright.engine.observation import Result
    from cardwright.engine.signals import IllegalMove
    from cardwright.engine.state import State
    from cardwright.game import Game, load
    from cardwright.session.saves import SaveError, replay, resume, save

__all__ = [
    "Decision",
    "Diagnostic",
    "Game",
    "IllegalMove",
    "Move",
    "Result",
    "RulebookError",
    "SaveError",
    "State",
    "load",
    "make_bot",
    "replay",
    "resume",
    "save",
]

# Each name is imported when it is first used, so that `cardwright --help` starts at once.
_HOMES = {
    "Diagnostic": "diagnostics",
    "RulebookError": "diagnostics",
    "Move": "engine.moves",
    "Result": "engine.observation",
    "IllegalMove": "engine.signals",
    "State": "engine.state",
    "Decision": "bots.decision",
    "make_bot": "bots.naming",
    "SaveError": "session.saves",
    "save": "session.saves",
    "resume": "session.saves",
    "replay": "session.saves",
    "Game": "game",
    "load": "game",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'cardwright' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"cardwright.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
