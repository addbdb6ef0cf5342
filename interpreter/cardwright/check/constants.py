"""Values that are settled before play: options, fields, table cells and numbers of copies."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from attrs import evolve

from cardwright import ir, limits
from cardwright.check import zero
from cardwright.check.ranges import warn_if_backwards
from cardwright.check.symbols import Namespace, SymbolTable
from cardwright.diagnostics import Diagnostic, Note, Report, Span
from cardwright.engine import values as t
from cardwright.engine.layout import Layout
from cardwright.engine.values import Kind, Type
from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n
from cardwright.syntax.foreign_syntax import TYPE_WORDS, VALUE_WORDS
from cardwright.syntax.tables import column_key
from cardwright.text import fold, listing, suggestion

_TYPE_NAMES = {
    kind.kind.value: kind for kind in (t.NUMBER, t.TEXT, t.CARD, t.NAME, t.KIND, t.SEAT, t.ZONE)
}
_TYPE_NAMES["yes_no"] = t.TRUTH
#: A spreadsheet saves a ticked box in its user's language.
_YES = "yes true y x 1 ✓ ✔ ☑ wahr vrai verdadero vero verdadeiro waar"
_NO = "no false n 0 ✗ ✘ ☐ falsch faux falso onwaar"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_DASHES = str.maketrans("−–—", "---")
#: A spreadsheet may show 5 as 5.0 or 5,00. With just three zeros it may mean thousands.
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,15})(?:[.,](?:00?|0{4,}))?")
_GROUPED_NUMBER = re.compile(r"[-+]?[0-9]{1,3}(?:[.,' ][0-9]{3})+")
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
    "is": operator.eq,
    "is not": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": operator.and_,
    "or": operator.or_,
}

_SUMS = ("+", "-", "*", "/", "mod")


class Constants:
    def __init__(
        self, book: Rulebook, layout: Layout, report: Report, symbols: SymbolTable
    ) -> None:
        self._book, self._layout, self._report, self.symbols = book, layout, report, symbols
        self.named: dict[str, ir.Const] = {
            "yes": ir.YES,
            "no": ir.NO,
            "nothing": ir.blank(t.NOTHING),
            "players": ir.Const(layout.seats, t.NUMBER),
        }
        self.faces = {card.name.text: face for face, card in enumerate(book.all(n.Card), 1)}
        self._face_names = [*self.faces]
        self._words: dict[Type, dict[str, int]] = {}
        self._folded_faces = {fold(name): face for name, face in self.faces.items()}

    def reporting_to(self, report: Report, symbols: SymbolTable) -> "Constants":
        other = copy(self)
        vars(other).update(_report=report, symbols=symbols)
        return other

    def missing(
        self, what: str, name: str, span: Span, known: Iterable[str], hint: str = "", *notes: Note
    ) -> None:
        """Reports a name that stands for nothing, unless its block has an error already."""
        message = f'there is {what} called "{name}"'

        def explained() -> Diagnostic:
            if removal := self._book.removed.get(name):
                return Diagnostic(message, span, "", (Note("it was removed here", removal),))
            return Diagnostic(message, span, suggestion(name, known) or hint, notes)

        if name not in self._book.broken:
            # One name is one mistake, whatever kind of thing was wanted in each place.
            self._report.add_repeated(f"missing {name}", span, explained)

    def type(self, written: n.TypeName) -> Type:
        enums = self._layout.enums
        if written.name in enums:
            self.symbols.refer(Namespace.VALUE, written.name, written.span)
        kind = (
            Type(Kind.ENUM, written.name)
            if written.name in enums
            else _TYPE_NAMES.get(written.name)
        )
        kind = kind or (t.TARGET if written.name == "target" else None)
        if kind is None:
            hint = f"it can be {listing([*_TYPE_NAMES, *enums], 'or')}"
            if written.name in self._layout.kinds:
                hint = 'write "card": any card will fit'
            elif written.name.lower() in TYPE_WORDS:
                hint = f'write "{TYPE_WORDS[written.name.lower()]}"'
            self.missing(
                "no kind of value", written.name, written.span, [*_TYPE_NAMES, *enums], hint
            )
        elif written.depth > limits.LIST_DEPTH:
            self._report.error(f"lists go at most {limits.LIST_DEPTH} deep", written.span)
        elif written.is_optional and kind in (t.TRUTH, t.TEXT):
            hint = "use an enum: its values can be nothing"
            self._report.error(f"{kind} cannot be told from nothing", written.span, hint)
        else:
            kind = t.OPTIONAL if written.is_optional and kind == t.NUMBER else kind
            return kind._replace(depth=written.depth)
        return t.UNKNOWN

    def face(self, name: str, span: Span) -> int:
        self.symbols.refer(Namespace.CARD, name, span, t.NAME)
        if name not in self.faces:
            self.missing("no card", name, span, self.faces)
        return self.faces.get(name, 0)

    def value(
        self, node: n.Expr, wanted: Type | None = None, card: Mapping[str, ir.Const] | None = None
    ) -> ir.Const:
        """`card` holds the fields of `it`, for a table's `where`."""
        found = self._evaluate(node, wanted, card)
        if wanted is None or found.type == wanted:
            return found
        if Kind.UNKNOWN in (found.type.kind, wanted.kind):
            return ir.Const(wanted.blank, t.UNKNOWN)
        if found.type.kind == Kind.NOTHING and found.type.depth <= wanted.depth:
            return ir.blank(wanted)
        if {found.type, wanted} == {t.NUMBER, t.OPTIONAL}:
            return ir.Const((t.unpacked if wanted == t.NUMBER else t.packed)(found.value), wanted)
        if (found.type, wanted) == (t.NUMBER, t.SEAT) and 0 < found.value <= self._layout.seats:
            return ir.Const(found.value, wanted)
        hint = "leave out the quotes" if found.type == t.TEXT else ""
        if known := self._names(wanted):
            hint = f"write {listing(known, 'or')}" + (", with no quotes" if hint else "")
        self._report.error(f"this must be {wanted}, but it is {found.type}", node.span, hint)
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
                self.symbols.refer(Namespace.VALUE, name, node.span, self.named[name].type)
                return self.named[name]
            case n.Name(name):
                hint = "put quotes round it" if wanted in (t.TEXT, t.NAME) else ""
                hint = f'write "{word}"' if (word := VALUE_WORDS.get(name.lower())) else hint
                self._not_constant(node, wanted, hint)
            case n.Member(n.Name("it"), name) if card is not None:
                if name.text in card:
                    self.symbols.refer(Namespace.FIELD, name.text, name.span, card[name.text].type)
                    return card[name.text]
                self.missing("no field", name.text, name.span, card)
            case n.Operation("list"):
                return self._list(node, wanted.item if wanted and wanted.depth else None, card)
            case n.Operation("down to", ends):
                upwards = self.value(evolve(node, operator="to", operands=ends[::-1]), None, card)
                return upwards if upwards is ir.BAD else ir.Const(upwards.value[::-1], upwards.type)
            case n.Operation("to", ends):
                low, high = (self.value(end, t.NUMBER, card).value for end in ends)
                if not self._report.errors:
                    warn_if_backwards(self._report, ends, low, high, can_reverse=False)
                if high - low < limits.LIST_ITEMS:
                    return ir.Const(tuple(range(low, high + 1)), t.NUMBER.listed)
                self._report.error(f"a list has at most {limits.LIST_ITEMS:,} items", node.span)
            case n.Operation("in" | "not in" as name, (left, right)):
                item = self.value(left, None, card)
                among = self.value(right, item.type.listed, card).value or ()
                zero.warn_if_listed(self._report.warn, (right,), (item.type,))
                return ir.Const((item.value in among) == (name == "in"), t.TRUTH)
            case n.Operation("-", (operand,)):
                return ir.Const(-self.value(operand, t.NUMBER, card).value, t.NUMBER)
            case n.Operation("not", (operand,)):
                return ir.Const(not self.value(operand, t.TRUTH, card).value, t.TRUTH)
            case n.Operation("if", (test, one, other)):
                # Both are checked, so that a mistake shows with any number of players.
                holds, first = self.value(test, t.TRUTH, card).value, self.value(one, wanted, card)
                kind = wanted or (None if first.type.kind == Kind.NOTHING else first.type)
                second = self.value(other, kind, card)
                return ir.Const((first if holds else second).value, kind or second.type)
            case n.Operation(name, (left, right)) if name in _OPERATORS:
                return self._operate(name, left, right, card)
            case _:
                hint = "use numbers, options and plain sums"
                self._report.error("this must be known before the game starts", node.span, hint)
        return ir.BAD

    def _not_constant(self, name: n.Name, wanted: Type | None, hint: str) -> None:
        declared = self._book.definitions
        if option := declared.get(("option", name.text)):
            message = f'the option "{name.text}" has no value yet'
            note = Note("it is declared here", option.span)
            self._report.error(message, name.span, "an option can use only those above it", note)
        elif ("variable", name.text) in declared or ("zone", name.text) in declared:
            hint = 'use an option, or "set" it in the set-up'
            self._report.error(
                f'"{name.text}" is not known before the game starts', name.span, hint
            )
        elif wanted and (known := self._names(wanted)):
            what = f"no {wanted.name or 'card type'}"
            self.missing(what, name.text, name.span, known, f"write {listing(known, 'or')}")
        else:
            self.missing("no option or enum value", name.text, name.span, self.named, hint)

    def _list(
        self, node: n.Operation, kind: Type | None, card: Mapping[str, ir.Const] | None
    ) -> ir.Const:
        values = []
        for operand in node.operands:
            item = self.value(operand, kind, card)
            values.append(item.value)
            kind = kind or item.type
        if kind and kind.depth >= limits.LIST_DEPTH:
            self._report.error(f"lists go at most {limits.LIST_DEPTH} deep", node.span)
            return ir.BAD
        if kind == t.UNKNOWN:
            return ir.BAD
        return ir.Const(tuple(values), (kind or t.NOTHING).listed)

    def _operate(
        self, name: str, left: n.Expr, right: n.Expr, card: Mapping[str, ir.Const] | None
    ) -> ir.Const:
        needs = t.NUMBER if name in _SUMS else t.TRUTH if name in ("and", "or") else None
        one = self.value(left, needs, card)
        if one.type == t.OPTIONAL and not name.startswith("is"):
            one = ir.Const(t.unpacked(one.value), t.NUMBER)
        other = self.value(right, needs or one.type, card)
        if not needs and one.type == t.NUMBER and zero.is_nothing(right):
            zero.warn_of_zero(self._report.warn, right.span)
        if Kind.UNKNOWN in (one.type.kind, other.type.kind):
            return ir.BAD
        if name in ("/", "mod") and not other.value:
            self._report.error("this divides by zero", right.span)
            return ir.BAD
        result = _OPERATORS[name](one.value, other.value)
        if abs(result) > limits.NUMBER:
            self._report.error(f"a number can be at most {limits.NUMBER:,}", right.span)
            return ir.BAD
        return ir.Const(result, needs or t.TRUTH)

    def cell(self, cell: n.Cell, wanted: Type, column: str, is_written: bool = True) -> Any:
        """A cell's value. Its text is read by the column's type, in any letter case. A value that
        is set from outside is read like a cell, though it is not written in any file."""
        if wanted.depth:
            whole = self._read(cell.text, wanted.item) if wanted.item == t.NAME else None
            parts = [cell.text] if whole is not None else re.split("[,;]", cell.text)
            items = (evolve(cell, text=part.strip()) for part in parts if part.strip())
            return tuple(
                self.cell(item, wanted.item, column, is_written)
                for item in items
                if item.text != "-"
            )
        found = self._read(cell.text, wanted)
        if found and wanted.kind in (Kind.NAME, Kind.ENUM, Kind.TYPE) and is_written:
            is_card = wanted.kind == Kind.NAME
            name = self._face_names[found - 1] if is_card else self._layout.show(wanted, found)
            self.symbols.refer(
                Namespace.CARD if is_card else Namespace.VALUE, name, cell.span, wanted
            )
        if found is not None:
            return found
        what = "a whole number" if wanted == t.NUMBER else wanted
        message, span = f'{column} must be {what}, not "{cell.text}"', cell.span

        def explained() -> Diagnostic:
            return Diagnostic(message, span, self._cell_hint(cell.text, wanted))

        if wanted == t.NUMBER or cell.text not in self._book.broken:
            self._report.add_repeated(message, span, explained)
        return wanted.blank

    def _cell_hint(self, text: str, wanted: Type) -> str:
        if wanted == t.NUMBER and _GROUPED_NUMBER.fullmatch(text):
            return f"write it with no separator: {re.sub('[^-0-9]', '', text)}"
        if wanted == t.SEAT:
            return f"the seats go from 1 to {self._layout.seats}"
        if wanted == t.NAME:
            return suggestion(text, self.faces)
        known = self._names(wanted)
        return suggestion(text, known) or (f"write {listing(known, 'or')}" if known else "")

    def _names(self, kind: Type) -> Sequence[str]:
        return self._layout.kinds[1:] if kind == t.KIND else self._layout.enums.get(kind.name, ())

    def _read(self, text: str, wanted: Type) -> Any:
        key = column_key(text).translate(_DASHES)
        match wanted.kind:
            case Kind.TEXT | Kind.UNKNOWN:
                return text
            case Kind.NUMBER | Kind.SEAT if number := _WHOLE_NUMBER.fullmatch(key):
                fits = wanted == t.NUMBER or 0 < int(number[1]) <= self._layout.seats
                return int(number[1]) if fits else None
            case Kind.OPTIONAL if number := _WHOLE_NUMBER.fullmatch(key):
                return t.packed(int(number[1]))
            case Kind.TRUTH if key in _TRUTHS:
                return _TRUTHS[key]
            case Kind.NAME if fold(text) in self._folded_faces:
                return self._folded_faces[fold(text)]
        if wanted not in self._words:
            exact = {name: number for number, name in enumerate(self._names(wanted), 1)}
            printed = self._layout.printed.items()
            exact = {text: at for (enum, at), text in printed if enum == wanted.name} | exact
            self._words[wanted] = {column_key(name): exact[name] for name in exact} | exact
        words = self._words[wanted]
        nothing = wanted.blank if key in ("-", "nothing") else None
        return words.get(text) or words.get(key) or nothing
