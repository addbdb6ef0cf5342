"""Computer players for any rulebook. They see the game through views and samples alone."""

from cardwright.bots.decision import Bot, Decision
from cardwright.bots.naming import LEVELS, make_bot

__all__ = ["LEVELS", "Bot", "Decision", "make_bot"]
