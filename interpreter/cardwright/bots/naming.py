"""From a bot's name, as it is typed, to the bot."""

import re

from cardwright.bots.decision import Bot
from cardwright.bots.simple import RandomBot
from cardwright.text import fold, printable, suggestion

#: The bots that a table offers by how hard they are to beat.
LEVELS = {"easy": "search:8", "normal": "search", "hard": "search:1s"}

_BUILT_IN = ("random", "greedy", "search")
_BUDGET = re.compile(r"(?P<iterations>[0-9]{1,9})|(?P<seconds>[0-9]{0,5}\.?[0-9]{1,9}) ?s")


def make_bot(name: str, seed: int = 0) -> Bot:
    """Makes `random`, `greedy`, `search`, `search:500` (iterations), `search:1s` (time) or
    `module:Class`. Raises ValueError, with the reason, if the name is none of them."""
    kind, colon, detail = (part.strip() for part in name.partition(":"))
    if fold(kind) == "search":
        return _search(fold(detail) if colon else None, seed)
    if fold(kind) in _BUILT_IN:
        if colon:
            raise ValueError(f'the bot "{fold(kind)}" takes no budget: only "search" does')
        if fold(kind) == "random":
            return RandomBot(seed)
        from cardwright.bots.search import GreedyBot

        return GreedyBot(seed)
    if colon and not _BUDGET.fullmatch(detail):
        from cardwright.bots.own import OwnBot

        return OwnBot(kind, detail, seed)
    hint = suggestion(kind, _BUILT_IN) or (
        "the bots are random, greedy, search, and your own as module:Class"
    )
    raise ValueError(f'there is no bot called "{printable(name)}": {hint}')


def _search(budget: str | None, seed: int) -> Bot:
    from cardwright.bots.search import SearchBot

    if budget is None:
        return SearchBot(seed)
    found = _BUDGET.fullmatch(budget)
    if not found or not float(found["iterations"] or found["seconds"]):
        raise ValueError(
            f'"{printable(budget)}" is no budget for search: give iterations or seconds above 0, '
            "as in search:500 or search:1.5s"
        )
    if found["seconds"]:
        return SearchBot(seed, seconds=float(found["seconds"]))
    return SearchBot(seed, int(found["iterations"]))
