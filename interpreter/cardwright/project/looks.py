"""Patches to how a game looks. Play never goes by these, so two variants cannot clash over them."""

from attrs import evolve

from cardwright.diagnostics import Report
from cardwright.syntax import nodes as n

#: By subject: None for all cards, a Name for a type, a String for one card.
Faces = dict[n.Name | n.String | None, n.Face]


def add_face(faces: Faces, new: n.Face, report: Report) -> None:
    """A later line takes the place of one with the same words."""
    old = faces.get(new.subject)
    if new.verb == "wrap":
        report.error("a face cannot be wrapped", new.span, 'write "change" or "replace"')
    elif new.verb != "remove":
        kept = old.lines if old and new.verb != "replace" else ()
        lines = {(line.key, line.about): line for line in (*kept, *new.lines)}
        faces[new.subject] = evolve(new, lines=(*lines.values(),), verb="")
    elif faces.pop(new.subject, None) is None:
        report.error("there is no such face to remove", new.span, "take this line out")


def add_looks(lines: list[n.Figure | n.Look], new: n.TableLook, report: Report) -> None:
    if new.verb == "wrap":
        report.error("the table cannot be wrapped", new.span, 'write "change" or "replace"')
    elif new.verb == "replace":
        lines.clear()
    lines += new.lines
