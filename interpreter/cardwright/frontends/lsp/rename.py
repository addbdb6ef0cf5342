"""Renaming: in the rules, their sheets, their scenarios, and the chance that snapshots record.

The edit is tried on a copy first. It is refused unless every file checks as well as before, and
every name stands for what it stood for.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from cardwright.check.calls import READ_BY_THE_ENGINE
from cardwright.check.symbols import Namespace, Symbol, SymbolKind
from cardwright.frontends.lsp import aftermath
from cardwright.frontends.lsp.aftermath import Changes
from cardwright.frontends.lsp.binding import VERBS
from cardwright.frontends.lsp.documents import is_rule_file
from cardwright.frontends.lsp.mentions import TITLES, Key, Mention
from cardwright.frontends.lsp.moves import without_other_verbs
from cardwright.frontends.lsp.names import (
    Uses,
    host_of,
    is_in_library,
    mention_at,
    names_in,
    uses_of,
)
from cardwright.frontends.lsp.studies import mistakes_short_of_play
from cardwright.frontends.lsp.workspace import Workspace, path_of
from cardwright.project.bundled import RULEBOOKS
from cardwright.syntax import nodes as n
from cardwright.syntax import workbooks
from cardwright.text import fold


class Refused(Exception):
    """Its text is for the designer."""


@frozen
class Renaming:
    changes: Changes
    warnings: tuple[str, ...]


def renamable(workspace: Workspace, path: Path, line: int, column: int) -> Mention:
    """Raises Refused for what can be told without a look at the other files."""
    mention, host = mention_at(workspace, path, line, column), host_of(workspace, path)
    if not (mention and host) or mention.is_paraphrase:
        raise Refused("There is no name of the game's own here.")
    symbol, home = mention.symbol, path_of(mention.symbol.span.source)
    if symbol.span.source.library:
        raise Refused(f'"{symbol.name}" belongs to the library, in {home.name}.')
    if home.is_relative_to(RULEBOOKS) and not path.is_relative_to(RULEBOOKS):
        raise Refused(f'"{symbol.name}" belongs to the bundled game {home.parent.name}.')
    if _is_reserved(symbol, symbol.name):
        raise Refused(f'Cardwright looks for "{symbol.name}" by that name.')
    for rules in dict.fromkeys(names.rules for names in names_in(workspace, host)):
        _refuse_if_needed(each for each in rules.mentions if each.key == mention.key)
    return mention


def rename(workspace: Workspace, path: Path, line: int, column: int, typed: str) -> Renaming:
    """Raises Refused."""
    mention, host = renamable(workspace, path, line, column), host_of(workspace, path)
    assert host
    symbol, new = mention.symbol, _new_name(mention.symbol, typed)
    if new == symbol.name:
        return Renaming({}, ())
    uses = uses_of(workspace, mention, host)
    _refuse_if_needed(uses.mentions)
    _refuse_if_unreadable(workspace, uses, symbol, host)
    uses = without_other_verbs(workspace, uses, symbol)
    changes: Changes = defaultdict(list)
    stated = _stated_titles(workspace, uses)
    for each in uses.mentions:
        stays = each.is_paraphrase or each.place[:2] in stated.get(each.key, ())
        if not (stays or is_in_library(each.place)):
            changes[each.place.path].append((each.place, _written(workspace, each, new)))
    trial = aftermath.edited(workspace, changes)
    for root in uses.roots:
        _refuse_if_altered(workspace, trial, root, new)
    recorded, warnings = aftermath.of_rename(workspace, trial, uses, symbol, new)
    return Renaming({**changes, **recorded}, warnings)


def _is_reserved(symbol: Symbol, name: str) -> bool:
    is_routine = symbol.namespace is Namespace.ROUTINE and symbol.kind is not SymbolKind.ACTION
    return symbol.kind is SymbolKind.PLAY or (is_routine and name in READ_BY_THE_ENGINE)


def _new_name(symbol: Symbol, typed: str) -> str:
    new = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not new.replace("\u200d", "").isprintable():
        raise Refused("A name is plain text.")
    if symbol.kind in TITLES:
        new = new.strip('"“”„ ')
        if not new or re.search(r'["“”„\\{}|#]', new):
            raise Refused("Give it a name without quotes, braces, #, | or a backslash.")
    elif not re.fullmatch(r"[^\W\d]\w*", new):
        raise Refused("A name is one word, of letters, digits and _, and starts with no digit.")
    if _is_reserved(symbol, new):
        raise Refused(f'"{new}" has a meaning to Cardwright, so the game would play differently.')
    return new


def _refuse_if_needed(mentions: Iterable[Mention]) -> None:
    for each in mentions:
        if each.is_checked and is_in_library(each.place):
            place = f"{each.place.path.name}, line {each.place.line}"
            raise Refused(f'The library needs the name "{each.symbol.name}" ({place}).')


def _refuse_if_unreadable(workspace: Workspace, uses: Uses, symbol: Symbol, host: Path) -> None:
    """Uses could be missed in a faulty game, or in a line that does not parse."""
    for root in uses.roots:
        for mistake in mistakes_short_of_play(workspace, root):
            span = mistake.span
            is_near = root == host or fold(symbol.name) in fold(span.line_text)
            if mistake.severity == "error" and is_near:
                place = f"{path_of(span.source).name}, line {span.line}"
                raise Refused(f"Mend this first: {mistake.message} ({place}).")


def _stated_titles(workspace: Workspace, uses: Uses) -> dict[Key, set[tuple[Path, int]]]:
    """A title that a `column` line explains stays as it is. By field: the rows of such titles."""
    stated: dict[Key, set[tuple[Path, int]]] = defaultdict(set)
    in_sheets = [each for each in uses.mentions if not is_rule_file(each.place.path)]
    for root in uses.roots if in_sheets else ():
        for file in (
            f for names in names_in(workspace, root)[:1] for f in names.study.analysis.files
        ):
            for table in (x for x in n.walk((*file.declarations,)) if isinstance(x, n.Table)):
                for _, name in table.reading.columns:
                    sheet = table.file.text if table.file else ""
                    rows = (m.place[:2] for m in in_sheets if sheet.endswith(m.place.path.name))
                    stated[Namespace.FIELD, name.text].update(rows)
    return stated


def _written(workspace: Workspace, mention: Mention, new: str) -> str:
    place = mention.place
    if workbooks.is_workbook(place.path.name):
        raise Refused(
            f'"{mention.symbol.name}" stands in {place.path.name}, which cannot be edited from '
            "here. Rename it there and in the rules by hand, or save the sheet as CSV."
        )
    line = workspace.document(place.path).line(place.line)
    before = line[: place.column - 1]
    if mention.is_spoken:
        return new.replace("_", " ") if mention.symbol.kind in VERBS else new
    if not is_rule_file(place.path):
        is_quoted = before.count('"') % 2
        return f'"{new}"' if re.search("[,;]", new) and not is_quoted else new
    is_bare = mention.symbol.kind in TITLES and before[-1:] not in '"“”„'
    return f'"{new}"' if is_bare and not line.lstrip().startswith("|") else new


def _refuse_if_altered(before: Workspace, after: Workspace, root: Path, new: str) -> None:
    known = {*_error_lines(before, root)}
    for mistake in mistakes_short_of_play(after, root):
        place = path_of(mistake.span.source), mistake.span.line
        if mistake.severity == "error" and place not in known:
            where = f"{place[0].name}, line {place[1]}"
            raise Refused(f'"{new}" would make a mistake: {mistake.message} ({where}).')
    for old, now in zip(_meanings(before, root), _meanings(after, root), strict=True):
        if changed := sorted({line for group in (old - now) + (now - old) for line in group}):
            lines = Counter(line for group in now - old for line in group)
            lines.subtract(line for group in old - now for line in group)
            path, line = next((each for each, more in lines.items() if more), changed[0])
            where = f"{path.name}, line {line}"
            raise Refused(f'"{new}" has another meaning already, and the two would mix ({where}).')


def _error_lines(workspace: Workspace, root: Path) -> Iterator[tuple[Path, int]]:
    for each in mistakes_short_of_play(workspace, root):
        if each.severity == "error":
            yield path_of(each.span.source), each.span.line


def _meanings(workspace: Workspace, root: Path) -> Iterator[Counter[tuple[tuple[Path, int], ...]]]:
    """For each symbol, the lines that mention it. A rename moves no line."""
    for names in names_in(workspace, root):
        groups: dict[Key, list[tuple[Path, int]]] = defaultdict(list)
        for each in names.own if names.lines else names.mentions:
            is_unused = is_in_library(each.place) and not each.is_checked
            if not (each.is_spoken or is_unused):
                groups[each.key].append(each.place[:2])
        yield Counter(tuple(sorted(lines)) for lines in groups.values())
