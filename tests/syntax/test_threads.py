"""Threads that parse at the same time get what each would get alone."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardwright
from cardwright.diagnostics import Report, Source
from cardwright.syntax import keywords
from cardwright.syntax.parser import parse, parse_scenarios
from support import GAMES, ROOT, sized, texts

RULES = (ROOT / "rulebooks/capek/capek.rules").read_text(encoding="utf-8")
SCENARIOS = (ROOT / "rulebooks/capek/scenarios/actions.rules").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def threads_take_short_turns_and_really_parse(monkeypatch):
    monkeypatch.setattr(keywords, "parse", keywords.parse.__wrapped__)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def in_threads(function, jobs):
    with ThreadPoolExecutor(4) as pool:
        return [*pool.map(function, jobs)]


@pytest.mark.parametrize(
    ("read", "text"), [(parse, RULES), (parse_scenarios, SCENARIOS)], ids=["rules", "scenarios"]
)
def test_a_file_gives_the_same_tree(read, text):
    def tree(_):
        report = Report()
        return read(Source("x.rules", text), report), report.errors

    alone, errors = tree(0)
    assert errors == 0
    assert in_threads(tree, range(4)) == [(alone, 0)] * 4


def test_each_thread_is_told_of_its_own_stray_indentation():
    def faulty_lines(length):
        report = Report()
        parse(Source("x.rules", "play\n" + "    stop\n" * length + "  stop\n"), report)
        return [each.span.line for each in report.diagnostics()]

    assert in_threads(faulty_lines, range(40, 56)) == [[length + 2] for length in range(40, 56)]


def test_games_load_side_by_side():
    def first_moves(name):
        return texts(cardwright.load(name).start(1))

    names = sized(GAMES[:4], GAMES)
    assert in_threads(first_moves, names) == [*map(first_moves, names)]
