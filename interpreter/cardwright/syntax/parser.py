"""A rule file to its declarations. Each top-level block is parsed alone, so all get reported."""

import os
import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import Any, cast

from lark import Lark, Token, Tree, UnexpectedInput
from lark.indenter import DedentError, Indenter
from lark.lark import PostLex

from cardwright import limits
from cardwright.diagnostics import Report, RulebookError, Source, Span, failure
from cardwright.syntax import hints, keywords, recovery
from cardwright.syntax import nodes as n
from cardwright.syntax.builder import Builder, Transformer
from cardwright.syntax.scenario_builder import ScenarioBuilder, reworded
from cardwright.syntax.scenario_nodes import Scenario, Suite
from cardwright.syntax.scenario_nodes import holds_scenarios as holds_scenarios

_QUOTES = re.compile(r'["“”]{3}')
_TEXT_OR_COMMENT = re.compile(r'["“”]{3}|"(?:\\.|[^"\\])*"|#.*|^\s*\|.*')
#: Building a parser writes its cache file, which two threads must not do at once.
_BUILDING = Lock()


class _StrayIndent(Exception):
    """Lark's DedentError carries no line, so this holds the line break before the faulty one."""

    def __init__(self, line_break: Token) -> None:
        self.line_break = line_break


class _Indenter(Indenter):
    NL_type = "_NL"
    OPEN_PAREN_types = ["LPAR", "LSQB"]  # noqa: RUF012
    CLOSE_PAREN_types = ["RPAR", "RSQB"]  # noqa: RUF012
    INDENT_type = "_INDENT"
    DEDENT_type = "_DEDENT"
    tab_len = 4

    def handle_NL(self, token: Token) -> Iterator[Token]:  # noqa: N802
        try:
            yield from super().handle_NL(token)
        except DedentError:
            raise _StrayIndent(token) from None


class _Blocks(PostLex):
    """Threads share a parser, so each text gets an indenter of its own to count its levels."""

    # With NAME always on offer a keyword never matches the start of a longer word.
    always_accept = ("_NL", "NAME")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        indenter: PostLex = _Indenter()
        return indenter.process(stream)


def build_parser(scenarios: bool = False, **options: Any) -> Lark:
    files = ["grammar.lark", "scenario.lark"] if scenarios else ["grammar.lark"]
    return Lark(
        "".join((Path(__file__).parent / file).read_text(encoding="utf-8") for file in files),
        parser="lalr",
        start=["scenario_part"] if scenarios else ["declaration", "argument"],
        postlex=_Blocks(),
        propagate_positions=True,
        **options,
    )


@cache
def _parser(scenarios: bool) -> Lark:
    name = "scenario.cache" if scenarios else "grammar.cache"
    return build_parser(scenarios, cache=_cache_file(name) or False)


def shared_parser(scenarios: bool) -> Lark:
    with _BUILDING:
        return _parser(scenarios)


def _cache_file(name: str) -> str | None:
    """Lark unpickles its cache, so it must lie in a folder that only this user can write."""
    from platformdirs import user_cache_path

    try:
        folder = user_cache_path("cardwright")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    private = os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    return str(folder / name) if private and os.access(folder, os.W_OK) else None


def parse(source: Source, report: Report) -> list[n.Declaration]:
    """Every declaration of the file. One that does not parse is reported, and kept as Broken."""
    if holds_scenarios(source):
        hint = 'run it with "cardwright test"'
        raise failure("this file holds scenarios, and no rules", Span(source), hint)
    declarations: list[n.Declaration] = []
    for first, lines in blocks(source):
        attempt = partial(_parse_block, source, "declaration", first)
        declarations += recovery.parse_block(source, first, lines, attempt, report)
    return declarations


def parse_scenarios(source: Source, report: Report) -> list[Suite | Scenario | n.Broken]:
    """The same for a file that `holds_scenarios`."""
    parts = []
    for first, lines in blocks(source):
        try:
            parts.append(_parse_block(source, "scenario_part", first, lines))
        except RulebookError as error:
            report.add(reworded(error.diagnostics[0]))
            parts.append(n.Broken((), span=Span(source, first)))
    return parts


def _parse_block(source: Source, start: str, first: int, lines: list[str]) -> Any:
    _check_indentation(source, first, lines)
    return _parse(source, "\n".join(lines) + "\n", start, first, 1)


def parse_expression(text: str, span: Span) -> n.Expr:
    """An expression that stands inside other text, starting at `span`."""
    return cast(n.Expr, _parse(span.source, text, "argument", span.line, span.column))


def _parse(source: Source, text: str, start: str, line: int, column: int) -> Any:
    scenarios = start == "scenario_part"
    builder = (ScenarioBuilder if scenarios else Builder)(source, line, column, parse_expression)
    parser = shared_parser(scenarios)
    try:
        tree = keywords.parse(parser, text, start)
    except UnexpectedInput as error:
        raise RulebookError([hints.explain(error, parser, text, builder.at)]) from None
    except _StrayIndent as stray:
        below = stray.line_break
        span = builder.at(below.end_line or 1, below.end_column or 1, 0)
        hint = "indent it exactly as far as the lines that it belongs with"
        raise failure("this line's indentation matches no line above it", span, hint) from None
    _check_nesting(tree, builder)
    return Transformer(builder).transform(tree)


def blocks(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Each top-level block, with the number of its first line."""
    first, block, in_doc = 0, list[str](), False
    for number, line in enumerate(source.lines, 1):
        starts = line[:1] not in " \t#)]" or (not block and line.strip()[:1] not in "#")
        # A description whose closing quotes are missing must not swallow the rest of the file.
        if starts and not (in_doc and block[-1].strip()):
            if block:
                yield first, block
            first, block, in_doc = number, [], False
        if first:
            block.append(line)
            in_doc = _ends_in_description(line, in_doc)
    if block:
        yield first, block


def _ends_in_description(line: str, in_doc: bool) -> bool:
    if not _QUOTES.search(line):
        return in_doc
    marks = _QUOTES.findall(line) if in_doc else _TEXT_OR_COMMENT.findall(line)[:1]
    if not in_doc and not (marks and _QUOTES.match(marks[0])):
        return False
    return (len(_QUOTES.findall(line)) % 2 == 1) != in_doc


def _check_indentation(source: Source, first: int, lines: list[str]) -> None:
    if lines[0][0] in " \t":
        column = len(lines[0]) - len(lines[0].lstrip()) + 1
        message = "this line is indented, but there is nothing above for it to belong to"
        raise failure(message, Span(source, first, column), "start it at the left edge")
    used: set[str] = set()
    for number, line in enumerate(lines, first):
        content = line.lstrip(" \t")
        if content[:1] not in "#":
            used.update(line[: len(line) - len(content)])
        if len(used) > 1:
            span = Span(source, number, 1, len(line) - len(content) + 1)
            raise failure("this block is indented with both tabs and spaces", span, "use one kind")


def _check_nesting(tree: Tree[Token], builder: Builder) -> None:
    level = [tree]
    for _ in range(limits.NESTING):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        deep = next((node for node in level if not node.meta.empty), tree)
        message = f"this is nested more than {limits.NESTING} levels deep"
        raise failure(message, builder.span(deep.meta), 'give parts of it a name with "define"')
