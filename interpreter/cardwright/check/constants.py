"""Values that are settled before play: options, fields, table cells and numbers of copies."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardwright import limits
from cardwright.check import ir
from cardwright.check.patches import Rulebook
from cardwright.diagnostics import Note, Report, Span
from cardwright.engine import values as t
from cardwright.engine.layout import Layout
from cardwright.engine.values import Type
from cardwright.syntax import nodes as n
from cardwright.syntax.tables import column_key
from cardwright.text import fold, listing, suggestion

_TYPE_NAMES = {
    kind.kind: kind for kind in (t.NUMBER, t.TEXT, t.CARD, t.NAME, t.KIND, t.SEAT, t.ZONE)
}
_TYPE_NAMES["yes_no"] = t.TRUTH
_TRUTHS = {"yes": True, "true": True, "y": True, "x": True, "1": True}
_TRUTHS |= {"no": False, "false": False, "n": False, "0": False}
#: A spreadsheet may show 5 as 5.0 or 5,00. With three zeros it may mean thousands.
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,15})(?:[.,]00?)?")
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "is": operator.eq,
    "is not": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": operator.and_,
    "or": operator.or_,
}


class Constants:
    def __init__(self, book: Rulebook, layout: Layout, report: Report) -> None:
        self._book, self._layout, self._report = book, layout, report
        self.named: dict[str, ir.Const] = {
            "yes": ir.YES,
            "no": ir.NO,
            "nothing": ir.blank(t.NOTHING),
            "players": ir.Const(layout.seats, t.NUMBER),
        }
        self.faces = {card.name.text: face for face, card in enumerate(book.all(n.Card), 1)}
        self._folded_faces = {fold(name): face for name, face in self.faces.items()}

    def missing(
        self, what: str, name: str, span: Span, known: Iterable[str], hint: str = ""
    ) -> None:
        """Reports a name that stands for nothing, unless its block has an error already."""
        if name not in self._book.broken:
            removal = self._book.removed.get(name)
            notes = [Note("it was removed here", removal)] if removal else []
            message = f'there is {what} called "{name}"'
            self._report.error(
                message, span, "" if notes else suggestion(name, known) or hint, *notes
            )

    def type(self, written: n.TypeName) -> Type:
        enums = self._layout.enums
        kind = (
            Type("enum", written.name) if written.name in enums else _TYPE_NAMES.get(written.name)
        )
        if kind is None:
            hint = f"it can be {listing([*_TYPE_NAMES, *enums], 'or')}"
            self.missing(
                "no kind of value", written.name, written.span, [*_TYPE_NAMES, *enums], hint
            )
        elif written.depth > limits.LIST_DEPTH:
            self._report.error(f"lists go at most {limits.LIST_DEPTH} deep", written.span)
        else:
            return kind._replace(depth=written.depth)
        return t.UNKNOWN

    def face(self, name: str, span: Span) -> int:
        if name not in self.faces:
            self.missing("no card", name, span, self.faces)
        return self.faces.get(name, 0)

    def value(
        self, node: n.Expr, wanted: Type | None = None, card: Mapping[str, ir.Const] | None = None
    ) -> ir.Const:
        """`card` holds the fields of `it`, for a table's `where`."""
        found = self._evaluate(node, wanted, card)
        if wanted is None or found.type == wanted or "unknown" in (found.type.kind, wanted.kind):
            return found
        if found.type.kind == "nothing" and found.type.depth <= wanted.depth:
            return ir.blank(wanted)
        if (found.type, wanted) == (t.NUMBER, t.SEAT) and 0 < found.value <= self._layout.seats:
            return ir.Const(found.value, wanted)
        self._report.error(f"this must be {wanted}, but it is {found.type}", node.span)
        return ir.Const(wanted.blank, t.UNKNOWN)

    def _evaluate(
        self, node: n.Expr, wanted: Type | None, card: Mapping[str, ir.Const] | None
    ) -> ir.Const:
        match node:
            case n.Number(number):
                return ir.Const(number, t.NUMBER)
            case n.String(text) if wanted == t.NAME:
                return ir.Const(self.face(text, node.span), t.NAME)
            case n.String(text):
                return ir.Const(text, t.TEXT)
            case n.Name(name) if name in self.named:
                return self.named[name]
            case n.Name(name):
                hint = "put quotes round it" if wanted in (t.TEXT, t.NAME) else ""
                self.missing("no option or enum value", name, node.span, self.named, hint)
            case n.Member(n.Name("it"), name) if card is not None:
                if name.text in card:
                    return card[name.text]
                self.missing("no field", name.text, name.span, card)
            case n.Operation("list", operands):
                kind = wanted.item if wanted and wanted.depth else None
                kind = kind or (self.value(operands[0]).type if operands else t.NOTHING)
                return ir.Const(tuple(self.value(x, kind).value for x in operands), kind.listed)
            case n.Operation("not", (operand,)):
                return ir.Const(not self.value(operand, t.TRUTH, card).value, t.TRUTH)
            case n.Operation("if", (test, one, other)):
                return self.value(
                    one if self.value(test, t.TRUTH, card).value else other, wanted, card
                )
            case n.Operation(name, (left, right)) if name in _OPERATORS:
                return self._operate(name, left, right, card)
            case _:
                hint = "use numbers, options and plain sums"
                self._report.error("this must be known before the game starts", node.span, hint)
        return ir.BAD

    def _operate(
        self, name: str, left: n.Expr, right: n.Expr, card: Mapping[str, ir.Const] | None
    ) -> ir.Const:
        needs = t.NUMBER if name in "+-*" else t.TRUTH if name in ("and", "or") else None
        one = self.value(left, needs, card)
        other = self.value(right, one.type, card)
        if "unknown" in (one.type.kind, other.type.kind):
            return ir.BAD
        result = _OPERATORS[name](one.value, other.value)
        return ir.Const(max(-limits.NUMBER, min(result, limits.NUMBER)), needs or t.TRUTH)

    def cell(self, cell: n.Cell, wanted: Type, column: str) -> Any:
        """A cell's value. Its text is read by the column's type, in any letter case."""
        if wanted.depth:
            whole = self._read(cell.text, wanted.item) if wanted.item == t.NAME else None
            parts = [cell.text] if whole else filter(None, re.split(r"\s*[,;]\s*", cell.text))
            items = (n.Cell(part, cell.place, span=cell.span) for part in parts)
            return tuple(self.cell(item, wanted.item, column) for item in items)
        found = self._read(cell.text, wanted)
        if found is None:
            known = self._layout.enums.get(wanted.name) or (self.faces if wanted == t.NAME else ())
            hint = suggestion(cell.text, known) or (wanted.name and f"write {listing(known, 'or')}")
            what = "a whole number" if wanted == t.NUMBER else wanted
            message = f'{column} must be {what}, not "{cell.text}"'
            self._report.error(
                f"{cell.place}: {message}" if cell.place else message, cell.span, hint
            )
        return wanted.blank if found is None else found

    def _read(self, text: str, wanted: Type) -> Any:
        key = column_key(text)
        match wanted.kind:
            case "text" | "unknown":
                return text
            case "number" | "seat":
                number = _WHOLE_NUMBER.fullmatch(key.replace("−", "-"))
                fits = number and (wanted == t.NUMBER or 0 < int(number[1]) <= self._layout.seats)
                return int(number[1]) if number and fits else None
            case "truth":
                return _TRUTHS.get(key)
            case "name" if fold(text) in self._folded_faces:
                return self._folded_faces[fold(text)]
        names = (
            self._layout.kinds[1:] if wanted == t.KIND else self._layout.enums.get(wanted.name, ())
        )
        keys = [column_key(name) for name in names]
        if text in names or key in keys:
            return 1 + (names.index(text) if text in names else keys.index(key))
        return 0 if key in ("-", "nothing") else None
