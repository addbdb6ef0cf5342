"""What to do about two cards that were given one name."""

from cardwright.syntax import nodes as n
from cardwright.syntax.tables import column_key
from cardwright.text import listing


def namesake_hint(first: n.Card, second: n.Card) -> str:
    if first.span == second.span:
        return 'two "cards" lines read this table: keep one, or give each its own "sheet"'
    one, other = _printed(first), _printed(second)
    if differences := [key for key in one | other if one.get(key) != other.get(key)]:
        example = f'"{first.name.text} 1" and "{first.name.text} 2"'
        return f"they differ in {listing(differences, most=3)}, so name them apart, as in {example}"
    if second.span.place or second.span.line_text.lstrip().startswith("|"):
        return 'for several of a card, keep one row, and say how many in a column titled "copies"'
    return 'for several of a card, write "2 copies"'


def _printed(card: n.Card) -> dict[str, object]:
    """What would be lost if it became a copy of another card."""
    values = {column_key(name.text): getattr(value, "text", value) for name, value in card.values}
    values = {key: value for key, value in values.items() if value != ""}
    return {"type": card.kind, "zone": card.zone, **values, "text": card.doc, "rules": card.members}
