"""The blocks under cards and rules, and the zones in which a card's block is live."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import TypeVar

from cardwright.check.scope import Checker
from cardwright.check.symbols import Namespace
from cardwright.engine import values as t
from cardwright.syntax import nodes as n

_Member = TypeVar("_Member", n.Trigger, n.Change)
_Live = n.Trigger | n.Forbid | n.Change | n.Routine


def members(
    checker: Checker, kind: type[_Member], word: str
) -> Iterator[tuple[_Member, str, str, int]]:
    """The changes, or the triggers with that word for their timing. Each comes with the name and
    description of its rule or card, and the card's face or 0."""
    book = checker.components.book
    for rule in book.all(n.Rule):
        for node in rule.members:
            is_wanted = isinstance(node, kind) and getattr(node, "timing", word) == word
            if isinstance(node, kind) and is_wanted and is_free_of_zones(checker, node):
                yield node, name_of(rule, word), rule.doc, 0
    for face, card in enumerate(book.all(n.Card), 1):
        for member in card.members:
            if isinstance(member, kind) and getattr(member, "timing", word) == word:
                yield member, card.name.text, card.doc, face


def name_of(rule: n.Rule, heading: str) -> str:
    """A block outside any `rule` goes by its first words and its file."""
    if rule.name.text.isidentifier():
        return rule.name.text
    return f"{heading} ({PurePath(rule.span.source.name).stem})"


def is_free_of_zones(checker: Checker, node: n.Trigger | n.Forbid | n.Change) -> bool:
    """For a block that is under no card. Else it is reported."""
    if node.zones or (isinstance(node, n.Trigger) and node.timing.startswith("react")):
        hint = 'put it under a card; to offer a choice to any seat, use "may"'
        if isinstance(node, n.Change):
            hint = 'put it under a card, or start it with "always,"'
        checker.report.error("only a card can react, or be live in a zone", node.span, hint)
        return False
    return True


def zones_of(checker: Checker, node: _Live) -> frozenset[int]:
    known = checker.components.zones
    if not node.zones:
        hint = 'start the line with its zone, as in "in hand, after ..."'
        if isinstance(node, n.Change):
            hint = 'write "in ZONE," in place of "always,"'
        checker.report.error("a card must say where it lies for this to count", node.span, hint)
    for name in node.zones:
        checker.symbols.refer(Namespace.VALUE, name.text.partition(" ")[0], name.span, t.ZONE)
        if name.text not in known and name.text.removesuffix(n.FACE_DOWN) in known:
            hint = 'end its declaration with ", may be face down"'
            checker.report.error("no card can be face down in this zone", name.span, hint)
        elif name.text not in known:
            checker.constants.missing("no zone", name.text, name.span, known)
    return frozenset(
        zone for name in node.zones if name.text in known for zone in known[name.text][1]
    )


def listen(checker: Checker, node: _Live, face: int) -> frozenset[int]:
    """From now on the cards of that face are among the listeners while they lie in those zones."""
    layout, zones = checker.layout, zones_of(checker, node)
    live_zones = layout.abilities.live_zones
    live_zones[face] = live_zones.get(face, frozenset()) | zones
    layout.listeners |= dict.fromkeys(layout.faces[face].cards, live_zones[face])
    return zones
