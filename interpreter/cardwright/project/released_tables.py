"""How version 0.1.0 read a table. The rules in its saves must still give the cards that they gave.

Their text was stored after decoding, so its encoding and its line ends are settled already.
"""

from cardwright.project.titles import NAMES, REMARKS, ROLES, Meaning, Titles
from cardwright.syntax.tables import column_key


class ReleasedTitles(Titles):
    """A title had to be the very name of what its column held, and a tab always ended a cell."""

    rich_cells = False

    def meaning(self, title: str) -> Meaning | None:
        key = column_key(title)
        if key in NAMES:
            return Meaning("name", NAMES.index(key))
        return Meaning(key) if key in (*ROLES, *self.fields) and key not in REMARKS else None

    def likeness(self, titles: list[str], stated: dict[str, str]) -> tuple[int, ...]:
        has_name = any(column_key(title) in NAMES for title in titles)
        return (sum(map(bool, titles)),) if has_name else ()
