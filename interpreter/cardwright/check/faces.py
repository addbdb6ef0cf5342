"""Checks the blocks that say how cards look."""

from cardwright.check.components import Components
from cardwright.diagnostics import Report
from cardwright.syntax import nodes as n


def check_faces(components: Components, report: Report) -> None:
    """Runs once the types, cards and variables are known."""
    layout = components.layout
    cards = {face.name for face in layout.faces[1:]}
    for subject in filter(None, components.book.faces):
        is_card = isinstance(subject, n.String)
        what, known = ("no card", cards) if is_card else ("no type", layout.kinds[1:])
        if subject.text not in known and subject.text not in components.book.removed:
            components.constants.missing(what, subject.text, subject.span, known)
