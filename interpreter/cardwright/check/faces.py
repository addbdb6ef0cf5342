"""Checks the blocks that say how cards look. It opens no picture, since play needs none."""

from collections.abc import Callable

from cardwright.check.components import Components
from cardwright.diagnostics import Diagnostic, Report, Span
from cardwright.project import face_words as words
from cardwright.syntax import nodes as n
from cardwright.text import fold, listing, suggestion

_Value = n.Name | n.String | n.Number


def check_faces(components: Components, report: Report) -> None:
    """Runs once the types, cards and variables are known."""
    if not components.book.faces:
        return
    checker = _FaceChecker(components, report)
    for face in components.book.faces.values():
        checker.check(face)


class _FaceChecker:
    """A face may name whatever some file declares, even if a later one takes it away. So a variant
    need never mend the faces of the game that it patches."""

    def __init__(self, components: Components, report: Report) -> None:
        self._components, self._report = components, report
        book, layout = components.book, components.layout
        self._fields: dict[str, set[str]] = {}
        for declaration in (each for file in book.files for each in file.declarations):
            kind = declaration.definition if isinstance(declaration, n.Patch) else declaration
            if isinstance(kind, n.CardType):
                names = (field.name.text for field in kind.fields)
                self._fields.setdefault(kind.name.text, set()).update(names)
        self._all_fields = {name for names in self._fields.values() for name in names}
        self._cards = {face.name for face in layout.faces[1:]}
        self._folded_cards = {*map(fold, (*self._cards, *book.removed))}
        self._in_reach = self._all_fields
        #: For each line: how many values it takes at most, and what checks them.
        self._lines: dict[str, tuple[int, Callable[[_Value], None]]] = {
            **dict.fromkeys(words.CORNERS, (1, self._field)),
            "colour": (1, self._or_field(self._colour)),
            "picture": (1, self._or_field(self._picture)),
            "pictures": (1, self._quoted),
            "emblem": (1, self._or_field(self._icon)),
            "flavour": (1, self._or_field(self._quoted)),
            "leave out": (len(self._all_fields) + 3, self._part),
            "back": (2, self._back),
            "size": (1, self._size),
            "font": (3, self._font),
            "title font": (1, self._font),
            "rank": (1, self._or_field(self._text)),
            "suit": (1, self._or_field(self._icon)),
        }
        self._word_lines: dict[str, Callable[[_Value], None]] = {
            "icon": self._icon,
            "colour": self._colour,
            "label": self._text,
        }

    def check(self, face: n.Face) -> None:
        subject, constants = face.subject, self._components.constants
        self._in_reach = self._all_fields
        if isinstance(subject, n.String) and fold(subject.text) not in self._folded_cards:
            constants.missing("no card", subject.text, subject.span, self._cards)
        elif isinstance(subject, n.Name) and subject.text not in self._fields:
            is_card = subject.text in self._cards
            hint = f'for one card, write: face of "{subject.text}"' if is_card else ""
            constants.missing("no type", subject.text, subject.span, self._fields, hint)
        elif isinstance(subject, n.Name):
            self._in_reach = self._fields[subject.text]
        for line in face.lines:
            self._line(line)

    def _line(self, line: n.FaceLine) -> None:
        key = line.key.text
        if line.about and key in self._word_lines:
            most, check = 1, self._word_lines[key]
        elif not line.about and key in self._lines:
            most, check = self._lines[key]
        else:
            self._unknown(line)
            return
        if line.values[most:]:
            takes = "one value" if most == 1 else f"at most {most} values"
            self._error(f'"{key}" takes {takes}', line.values[most].span, "leave this one out")
        for value in line.values[:most]:
            if value != n.Name(words.NOTHING, span=value.span):
                check(value)

    def _unknown(self, line: n.FaceLine) -> None:
        key, known = line.key.text, [*self._lines, "icon", "label"]
        if key in self._word_lines:
            hint = f'write, for example: {key} "power": ...'
            self._error(f"this does not say what the {key} is for", line.key.span, hint)
        elif line.about and key in known:
            hint = f'for one card, put "{key}: ..." under: face of "{line.about.text}"'
            self._error(f'"{key}" takes nothing before its colon', line.about.span, hint)
        else:
            hint = suggestion(key, known) or f"it can be {listing(known, 'or', len(known))}"
            self._error(f'a face has no line called "{key}"', line.key.span, hint)

    def _or_field(self, check: Callable[[_Value], None]) -> Callable[[_Value], None]:
        def checked(value: _Value) -> None:
            if not (isinstance(value, n.Name) and value.text in self._in_reach):
                check(value)

        return checked

    def _field(self, value: _Value) -> None:
        text = words.text_of(value)
        if text not in self._in_reach and text not in self._components.book.broken:
            known = sorted(self._in_reach)
            hint = suggestion(text, known) or f"they have {listing(known) or 'none'}"
            self._error(f'these cards have no field called "{text}"', value.span, hint)

    def _part(self, value: _Value) -> None:
        if words.text_of(value) not in ("name", "type", "text"):
            self._field(value)

    def _colour(self, value: _Value) -> None:
        text = words.text_of(value)
        if not words.colour_called(text):
            names = listing(words.COLOURS, "or", len(words.COLOURS))
            hint = suggestion(text, [*words.COLOURS, *self._in_reach])
            hint = hint or f'write a code such as "#3366cc", or {names}'
            self._error(f'"{text}" is no colour', value.span, hint)

    def _icon(self, value: _Value) -> None:
        text = words.text_of(value)
        if words.is_file_name(text):
            self._picture(value)
        elif fold(text) not in words.SYMBOLS:
            hint = suggestion(text, [*words.SYMBOLS, *self._in_reach])
            hint = hint or 'write the name of a file, such as "drop.png", or a symbol, such as star'
            self._error(f'there is no symbol called "{text}"', value.span, hint)

    def _back(self, value: _Value) -> None:
        text = words.text_of(value)
        if words.is_file_name(text) or fold(text) in words.SYMBOLS or words.colour_called(text):
            return
        hint = suggestion(text, [*words.COLOURS, *words.SYMBOLS])
        hint = hint or 'write, for example: back: navy, star; or: back: "back.png"'
        self._error(f'"{text}" is no colour, symbol or picture', value.span, hint)

    def _size(self, value: _Value) -> None:
        text = words.text_of(value)
        if fold(text) not in words.SIZES:
            hint = suggestion(text, words.SIZES) or f"it can be {listing(words.SIZES, 'or')}"
            self._error(f'there is no size called "{text}"', value.span, hint)

    def _picture(self, value: _Value) -> None:
        self._quoted(value, 'write the name of a file in quotes, such as "art/owl.png"')

    def _font(self, value: _Value) -> None:
        self._quoted(value, 'write the name of a file in quotes, such as "Lora.ttf"')

    def _text(self, value: _Value) -> None:
        if not isinstance(value, n.Number):
            self._quoted(value)

    def _quoted(self, value: _Value, hint: str = "") -> None:
        if not isinstance(value, n.String):
            text = words.text_of(value)
            hint = suggestion(text, self._in_reach) or hint or f'write "{text}"'
            self._error("this must be in quotes", value.span, hint)

    def _error(self, message: str, span: Span, hint: str) -> None:
        # A column may make the same mistake on every row.
        key = message if span.place else f"{message} {span}"
        self._report.add_repeated(key, span, lambda: Diagnostic(message, span, hint))
