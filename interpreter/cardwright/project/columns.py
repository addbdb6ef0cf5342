"""Which column of a table is which: as the rulebook says, and otherwise by its title."""

from attrs import frozen

from cardwright.diagnostics import Report, Span, failure
from cardwright.project import face_words
from cardwright.project.titles import (
    NAMES,
    ROLES,
    Meaning,
    Titles,
    is_remark,
    may_be_count,
    squeezed,
)
from cardwright.syntax import nodes as n
from cardwright.syntax.tables import Row, column_key
from cardwright.text import listing, suggestion

_TITLED_COLUMNS = 100
BELOW = 'below the "cards" line, indented, write'


@frozen
class Columns:
    #: By index, each column that has not been left out. Its text is a role or a field's key.
    kept: dict[int, n.Column]
    #: Those that hold a role or a field. The checker says what becomes of the others.
    read: frozenset[int]
    #: By index, the line of a face that a column stands for. These are not among those kept.
    looks: dict[int, n.Name]


def quoted(title: str) -> str:
    """As it is written in a rulebook."""
    return '"{}"'.format(" ".join(title.split()).translate({ord(c): f"\\{c}" for c in '\\"“”'}))


def unfit_cell(column: n.Column, cell: n.Cell) -> tuple[str, Span, str]:
    """The warning for a cell of a loosely titled column that cannot be what the title suggests."""
    message = (
        f"{column.quoted} is read as {column.text}, but this cell does not fit and is left out"
    )
    return message, cell.span, f"mend the cell, or add the line: ignore {column.quoted}"


def columns_of(table: n.Table, header: Row, titles: Titles, report: Report) -> Columns | None:
    """Nothing if the header is faulty, or does not fit what the rulebook says of it."""
    errors, is_spare = report.errors, table.reading.ignores_others
    stated = _stated(table.reading, header, titles, report)
    looks = _looks(table, header, stated, titles)
    stated |= dict.fromkeys(looks, "")
    others = {i: cell for i, cell in enumerate(header) if cell.text and i not in stated}
    if not is_spare:
        _check_width([cell for cell in others.values() if not is_remark(cell.text)])
    read, spare = _by_title(others, {*stated.values()}, titles, report)
    read |= {index: Meaning(key) for index, key in stated.items() if key}
    beside = frozenset([*(meaning.key for meaning in read.values()), *_shared(table)])
    if all(meaning.key != "name" for meaning in read.values()):
        if report.errors == errors:
            hint = table.file and f'{BELOW}: column "Monster" is name'
            span = header[0].span if header else table.span
            report.error('this table has no "name" column', span, hint or "")
        return None
    if report.errors > errors:
        return None
    kept = dict(read)
    for index in () if is_spare else spare:
        if table.file and "copies" not in beside and may_be_count(header[index].text):
            _warn_of_number(header[index], report)
        else:
            kept[index] = Meaning(column_key(header[index].text))

    def column(title: n.Cell, meaning: Meaning) -> n.Column:
        written = quoted(title.text)
        return n.Column(meaning.key, written, beside, meaning.is_loose, is_spare, span=title.span)

    return Columns({i: column(header[i], kept[i]) for i in sorted(kept)}, frozenset(read), looks)


def _looks(
    table: n.Table, header: Row, stated: dict[int, str], titles: Titles
) -> dict[int, n.Name]:
    """A sheet may have a "Picture" column for some other tool, so there only a `column` line
    counts. A table in a rule file needs none. A field of the same name comes first."""
    keys = stated if table.file else {i: column_key(cell.text) for i, cell in enumerate(header)}
    return {
        index: n.Name(key, span=header[index].span)
        for index, key in keys.items()
        if key in face_words.COLUMNS and (table.file or not titles.meaning(header[index].text))
        if key not in titles.fields
    }


def _by_title(
    columns: dict[int, n.Cell], taken: set[str], titles: Titles, report: Report
) -> tuple[dict[int, Meaning], list[int]]:
    """Gives each role or field that is not taken its nearest title. The other columns are spare."""
    rivals: dict[str, dict[int, Meaning]] = {}
    read: dict[int, Meaning] = {}
    spare = []
    for index, title in columns.items():
        if meaning := titles.meaning(title.text):
            rivals.setdefault(meaning.key, {})[index] = meaning
        elif not is_remark(title.text):
            spare.append(index)
    for key, meanings in rivals.items():
        nearest = 0 if key in taken else min(meaning.distance for meaning in meanings.values())
        best = [index for index, meaning in meanings.items() if meaning.distance == nearest]
        if best and column_key(columns[best[0]].text) in NAMES[1:]:
            # Of two columns that are both titled "Card", the second may be a field or a picture.
            del best[1:]
        for index in sorted(meanings.keys() - best):
            own = column_key(columns[index].text)
            if (
                own in NAMES
                and own in titles.fields
                and own not in taken
                and Meaning(own) not in read.values()
            ):
                read[index] = Meaning(own)
            elif not is_remark(columns[index].text):
                spare.append(index)
        if key not in taken and best[1:]:
            _report_tie([columns[index] for index in best], meanings[best[0]], report)
        elif key not in taken:
            read[best[0]] = meanings[best[0]]
    return read, spare


def _shared(table: n.Table) -> list[str]:
    """The fields that the `cards` line gives to every row."""
    return [column_key(name.text) for name, _ in table.shared.values]


def _stated(reading: n.Reading, header: Row, titles: Titles, report: Report) -> dict[int, str]:
    """What the rulebook says that columns hold. One that it ignores holds nothing."""
    stated: dict[int, str] = {}
    for title, name in (*reading.columns, *((title, None) for title in reading.ignored)):
        key = column_key(name.text) if name else ""
        found = _titled(title.text, header)
        if not found:
            present = [" ".join(cell.text.split()) for cell in header if cell.text]
            hint = suggestion(title.text, present) or f"it has {listing(map(quoted, present))}"
            say = report.error if name else report.warn
            say(f'this table has no column titled "{title.text}"', title.span, hint)
        elif name and key not in (*ROLES, *titles.fields, *face_words.COLUMNS):
            known = [*dict.fromkeys((*ROLES, *titles.fields, *face_words.COLUMNS))]
            hint = suggestion(key, known) or f"it can be {listing(known, 'or')}"
            report.error(f'these cards have no field called "{name.text}"', name.span, hint)
        elif name and found[1:]:
            _report_twins(title.text, header[found[1]], report)
        elif any(stated.get(index, key) != key for index in found):
            report.error("another line says what this column is", title.span, "keep one")
        elif name and key in stated.values() and stated.get(found[0]) != key:
            report.error(f"another column is {name.text} already", name.span, "keep one")
        else:
            stated |= dict.fromkeys(found, key)
    return stated


def _titled(title: str, header: Row) -> list[int]:
    for form in (column_key, squeezed):
        wanted = form(title)
        if found := [i for i, cell in enumerate(header) if wanted and form(cell.text) == wanted]:
            return found
    return []


def _check_width(titles: list[n.Cell]) -> None:
    if titles[_TITLED_COLUMNS:]:
        message = f"a table can have at most {_TITLED_COLUMNS} columns with titles"
        hint = 'to read only those that the game uses, add the line "ignore other columns"'
        raise failure(message, titles[_TITLED_COLUMNS].span, hint)


def _report_twins(title: str, second: n.Cell, report: Report) -> None:
    report.error(f'there are two columns called "{title}"', second.span)


def _report_tie(titles: list[n.Cell], meaning: Meaning, report: Report) -> None:
    first, second = quoted(titles[0].text), quoted(titles[1].text)
    if not meaning.is_loose and column_key(first) == column_key(second):
        _report_twins(column_key(titles[1].text), titles[1], report)
        return
    message = f"{first} and {second} could each be {meaning.key}, so neither is read"
    hint = f"{BELOW}: column {first} is {meaning.key}"
    if not titles[0].span.place:
        report.error(message, titles[1].span, "keep one")
    else:
        say = report.warn if meaning.is_loose else report.error
        say(message, titles[1].span, hint)


def _warn_of_number(title: n.Cell, report: Report) -> None:
    written = quoted(title.text)
    message = f"{written} could count the cards or number them, so this column is left out"
    hint = f"{BELOW}: column {written} is copies, or: ignore {written}"
    report.warn(message, title.span, hint)
