"""Lark's parse tree of a scenario file to nodes, and text back to the way such a file spells it."""

import re
from typing import Any

from attrs import evolve
from lark import Token

from cardwright.diagnostics import Diagnostic, Span, failure
from cardwright.syntax import nodes as n
from cardwright.syntax import scenario_nodes as sn
from cardwright.syntax.builder import Builder
from cardwright.text import listing, suggestion

_MOST_STEPS = 5_000
_SEED_DIGITS = 40
_STEPS = ("given", "force", "play", "allow", "refuse", "autoplay", "expect", "let")
_SETTINGS = ("players", "variants", "variant", "option", "seed")
_HABITS = {"when": "play", "then": "expect", "assert": "expect", "check": "expect", "set": "given"}
_NEEDS_QUOTES = re.compile(r'^["“”„#]|\s(because\b|#(?![0-9]))|["“”]{3}')
_NEW_LINE = re.compile(r"(\s*)([^\W\d]\w*)")

Entries = tuple[sn.Entry, ...]


def quoted(text: str) -> str:
    return '"' + re.sub(r'([\\"“”])', r"\\\1", text) + '"'


def move_text(move: str) -> str:
    """A move as it stands after `play`."""
    return quoted(move) if _NEEDS_QUOTES.search(move) else move


def reworded(found: Diagnostic) -> Diagnostic:
    """A parse error, told in a scenario's terms."""
    span = found.span
    if span.line_text.strip() in ("play", "allow", "refuse"):
        return evolve(found, hint="write the move after it, as a player types it")
    if span.line_text.rstrip().endswith(",") and span.column > len(span.line_text.rstrip()):
        return evolve(found, hint="to go on over several lines, put the list in [brackets]")
    first = _NEW_LINE.match(span.line_text)
    if not first or span.column != first.start(2) + 1 or span.end != first.end() + 1:
        return found
    word = first[2]
    if not first[1]:
        hint = "indent it under its scenario" if word in _STEPS + _SETTINGS else ""
        hint = hint or 'write "scenarios of GAME" once, and then scenario "Title" for each'
        return Diagnostic(f'in a scenario file, a block cannot start with "{word}"', span, hint)
    if word in _STEPS + _SETTINGS:
        return found
    hint = f'write "{_HABITS[word]}"' if word in _HABITS else suggestion(word, _STEPS + _SETTINGS)
    return Diagnostic(
        f'a step cannot start with "{word}"', span, hint or f"write {listing(_STEPS, 'or')}"
    )


class ScenarioBuilder(Builder):
    def suite(self, span: Span, game: Any, doc: str | None, *settings: Any) -> sn.Suite:
        return sn.Suite(game, doc or "", tuple(filter(None, settings)), span=span)

    def scenario(self, span: Span, title: n.String, doc: str | None, *lines: Any) -> sn.Scenario:
        if len(lines) > _MOST_STEPS:
            raise failure(f"a scenario has at most {_MOST_STEPS:,} steps", span)
        settings = tuple(line for line in lines if isinstance(line, sn.Setting))
        for line in lines[len(settings) :]:
            if isinstance(line, sn.Setting):
                hint = "move it to the top of the scenario"
                raise failure(f'"{line.word}" comes before the first step', line.span, hint)
        return sn.Scenario(title, doc or "", settings, lines[len(settings) :], span=span)

    def condition(self, span: Span, word: Token, *parts: Any) -> sn.Setting:
        values = tuple(part for part in parts if isinstance(part, n.Node))
        return sn.Setting({"variant": "variants"}.get(word, str(word)), values, span=span)  # type: ignore[arg-type]

    def seed_number(self, span: Span, token: Token) -> n.Number:
        """A seed may be larger than any number in a rule."""
        if len(token) > _SEED_DIGITS:
            raise failure(f"a seed has at most {_SEED_DIGITS} digits", span)
        return n.Number(int(token), span=span)

    def contents(self, span: Span, part: Any, subject: n.Expr, entries: Entries) -> sn.Contents:
        if part and part.text != "top":
            raise failure(f'"{part.text} of" has no meaning here', part.span, 'write "top of"')
        return sn.Contents(subject, "top" if part else "all", entries, span=span)

    def entries(self, span: Span, *entries: sn.Entry) -> Entries:
        return entries

    def entry(self, span: Span, value: n.Expr, host: n.String | None) -> sn.Entry:
        return sn.Entry(value, host=host, span=span)

    def copies_entry(self, span: Span, copies: n.Number, name: n.String) -> sn.Entry:
        return sn.Entry(name, copies.value, span=span)

    def rest_entry(self, span: Span) -> sn.Entry:
        return sn.Entry(None, span=span)

    def given(self, span: Span, contents: sn.Contents) -> sn.GivenCards:
        return sn.GivenCards(contents, span=span)

    def given_among(self, span: Span, zone: n.Expr, entries: Entries) -> sn.GivenCards:
        return self.given(span, sn.Contents(zone, "some", entries, span=span))

    def given_value(self, span: Span, variable: n.Expr, value: n.Expr) -> sn.GivenValue:
        return sn.GivenValue(variable, value, span=span)

    def force(self, span: Span, kind: n.Name, entries: Entries) -> sn.Force:
        if kind.text not in ("shuffle", "pick"):
            hint = 'write "force shuffle" or "force pick"'
            raise failure(f'"{kind.text}" cannot be forced', kind.span, hint)
        return sn.Force(kind.text, entries, span=span)

    def keep(self, span: Span, name: n.Name, value: n.Expr) -> sn.Keep:
        return sn.Keep(name, value, span=span)

    def move(self, span: Span, move: Token | n.String) -> n.String:
        text = move.text if isinstance(move, n.String) else move
        return n.String(" ".join(text.split()), span=span)

    def play_move(self, span: Span, move: n.String) -> sn.Attempt:
        return sn.Attempt("play", move, span=span)

    def allow_move(self, span: Span, move: n.String) -> sn.Attempt:
        return sn.Attempt("allow", move, span=span)

    def refuse_move(self, span: Span, move: n.String, reason: n.String | None) -> sn.Attempt:
        return sn.Attempt("refuse", move, reason, span=span)

    def autoplay(self, span: Span, moves: n.Number | None, until: n.Expr | None) -> sn.Autoplay:
        if moves and until:
            raise failure('autoplay takes a number of moves or "until", but not both', span)
        return sn.Autoplay(moves.value if moves else None, until, span=span)

    def expect(self, span: Span, subject: n.Expr | sn.Contents) -> sn.Expect:
        return sn.Expect(subject, span=span)

    expect_contents = expect

    def perception(self, span: Span, *parts: Any) -> tuple[str, bool, n.Expr | None]:
        words = [str(part) for part in parts if isinstance(part, Token)]
        subject = parts[-1] if len(parts) > len(words) else None
        return words[-1].removesuffix("s") + "s", len(words) == 1, subject

    def expect_of_seat(
        self, span: Span, word: n.Name, seat: n.Number, what: Any
    ) -> sn.ScenarioStep:
        if word.text != "seat":
            raise failure(f'"{word.text}" does not fit here', word.span, 'write "seat"')
        return sn.ExpectOfSeat(seat.value, *what, span=span)
