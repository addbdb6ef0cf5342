"""A comparison in a designer's words, as lines for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import dedent, wrap
from typing import NamedTuple

from cardwright.diagnostics import Span
from cardwright.engine.moves import question_of
from cardwright.engine.narration import answering
from cardwright.text import counted, listing
from cardwright.tools.diff import pair
from cardwright.tools.diff.edits import Edit
from cardwright.tools.diff.examples import Example
from cardwright.tools.diff.findings import Fact, Finding, Kind
from cardwright.tools.diff.outline import RuleLine
from cardwright.tools.diff.survey import Difference, Survey

#: The differences past this many are given in brief.
IN_FULL = 10

_WIDTH, _STEPS_SHOWN, _CAUSES_SHOWN, _LINES_SHOWN = 80, 12, 3, 20


class Text(NamedTuple):
    words: str
    #: `heading`, `old`, `new` or `place`.
    role: str = ""


def of_edits(edits: Sequence[Edit]) -> Iterator[Text]:
    if not edits:
        yield Text("No card or rule has changed.")
        return
    yield Text("What changed", "heading")
    by_subject: dict[str, list[Edit]] = {}
    for edit in edits:
        by_subject.setdefault(edit.subject, []).append(edit)
    for edit in (edit for group in by_subject.values() for edit in group):
        yield Text(f"  {_cause(edit)}")
        if not edit.summary:
            yield from (Text(f"    - {text}", "old") for text in _texts(edit.removed))
            yield from (Text(f"    + {text}", "new") for text in _texts(edit.added))


def _at(span: Span) -> str:
    return f"{span.source.name}:{span.line}"


def _cause(edit: Edit) -> str:
    return f"{edit.subject}{edit.summary and ': '}{edit.summary} ({_at(edit.span)})"


def _texts(lines: Sequence[RuleLine]) -> list[str]:
    spans = {_at(span): span for line in lines for span in line.spans}
    texts = [span.line_text.expandtabs(4).rstrip() for span in spans.values()]
    return dedent("\n".join(texts)).split("\n") if texts else []


def of_play(survey: Survey, examples: Mapping[Difference, Example | None]) -> Iterator[Text]:
    yield Text("")
    found = len(survey.differences)
    yield Text(
        f"{counted(found, 'difference')} in play" if found else "No difference in play", "heading"
    )
    yield from _paragraph(_effort(survey))
    for number, difference in enumerate(survey.differences, 1):
        if number <= IN_FULL + 1:
            yield Text("")
        if number <= IN_FULL:
            yield Text(f"{number}. {title(difference)}", "heading")
            yield from _in_full(difference, survey, examples.get(difference))
        else:
            causes = listing(map(_cause, difference.causes), most=_CAUSES_SHOWN)
            games = counted(len(difference.games), "game")
            yield Text(f"{number}. {title(difference)}, in {games}{causes and ': '}{causes}")
    yield from _untested(survey)


def _paragraph(text: str) -> Iterator[Text]:
    return map(Text, wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  "))


def _effort(survey: Survey) -> str:
    counts = sorted({match.players for match in survey.matches[: survey.games]})
    text = (
        f"Played {counted(survey.games, 'game')} in step, with {_players(counts)}:"
        f" {counted(survey.decisions, 'decision')}."
    )
    if survey.diverged:
        text += f" {survey.diverged:,} went another way."
    if survey.dealt:
        names = listing(sorted(survey.dealt), "or", most=4)
        text += f" In {survey.dealt.total():,}, shuffles were stacked to deal {names}."
    if survey.unfinished:
        text += f" {survey.unfinished:,} had not ended after {pair.DECISIONS:,} decisions."
    if survey.cut_short:
        text += " It stopped early, at a rule that never ends."
    return text


def _players(counts: Sequence[int]) -> str:
    return f"{listing(map(str, counts), 'or')} {'player' if counts == [1] else 'players'}"


def title(difference: Difference) -> str:
    about = difference.about
    old, new = difference.sightings[0].match.old, difference.sightings[0].match.new
    if difference.kind is Kind.DEALT and about in old.names & new.names:
        return f"{'More' if about in new.surplus else 'Fewer'} copies dealt: {about}"
    if difference.kind is Kind.DEALT and about in old.names:
        return f"No longer dealt: {about}"
    return difference.kind.value.format(about)


def _in_full(difference: Difference, survey: Survey, example: Example | None) -> Iterator[Text]:
    games, first = len(difference.games), difference.first
    often = f"In {games:,} of {counted(survey.games, 'game')}"
    # With few sightings, the counts that are missing may be missing by chance.
    if len(difference.players) < len(survey.matches) and games >= 10 * len(difference.players):
        often += f", all with {_players(sorted(difference.players))}"
    if first < games:
        often += (
            f"; the first difference in {first:,}" if first else "; always after another difference"
        )
    yield Text(f"   {often}.")
    for place, edit in enumerate(difference.causes[:_CAUSES_SHOWN]):
        yield Text(f"   {'or from' if place else 'From'} {_cause(edit)}", "place")
    if more := len(difference.causes[_CAUSES_SHOWN:]):
        yield Text(f"   or from {counted(more, 'other change')}", "place")
    if not difference.causes:
        yield Text("   No changed line was seen to lead to it.")
    sighting = difference.sightings[0]
    finding = example.finding if example else sighting.finding
    if example:
        seed = f" and seed {example.seed}" if example.seed != 1 else ""
        yield Text(f"   For example, with {_players([example.players])}{seed}:")
        asked = map(answering, example.steps, example.questions)
        steps = _abridged([*asked]) or ["(as the game starts)"]
    else:
        turn = sighting.state.turn
        when = f"in turn {turn}" if turn else "before the first turn"
        yield Text(f"   For example, with {_players([sighting.match.players])}, {when}:")
        move = sighting.steps[-1].move
        last = answering(f"play {move}", question_of(move)) if move else "(as the game starts)"
        steps = [] if finding.move else [last]
    for step in _ending_with_move(steps, finding):
        yield Text(f"       {'> ' + step[5:] if step.startswith('play ') else step}")
    yield from _fact("old", finding.old)
    yield from _fact("new", finding.new)


def _ending_with_move(steps: list[str], finding: Finding) -> list[str]:
    if not finding.move:
        return steps
    last = answering(f"play {finding.move}", finding.question)
    return [*(step for step in steps if not step.startswith("(")), last]


def _abridged(steps: Sequence[str]) -> list[str]:
    shown = [step if len(step) < 2 * _WIDTH else f"{step[: _WIDTH - 12]} ..." for step in steps]
    if len(shown) > _STEPS_SHOWN:
        shown[: 1 - _STEPS_SHOWN] = [f"... {len(shown) - _STEPS_SHOWN + 1} steps, and then:"]
    return shown


def _fact(side: str, fact: Fact) -> Iterator[Text]:
    yield Text(f"     {side}: {fact.words}", side)
    if fact.span:
        yield Text(f"          by {_at(fact.span)}", "place")


def _untested(survey: Survey) -> Iterator[Text]:
    unreached = survey.unreached()
    if unreached:
        yield Text("")
        yield Text("Changed lines that no game reached", "heading")
        spans = [*{_at(line.node.span): line.node.span for line in reversed(unreached)}.values()][
            ::-1
        ]
        yield from (
            Text(f"  {_at(s)}: {s.line_text[s.column - 1 :].strip()}") for s in spans[:_LINES_SHOWN]
        )
        if more := len(spans[_LINES_SHOWN:]):
            yield Text(f"  and {more:,} more")
    elif survey.without_effect() and not survey.differences:
        ran = (
            "Every changed line was reached. "
            if any(e.added or e.removed for e in survey.edits)
            else ""
        )
        yield from _paragraph(f"{ran}A rare case may need more --games.")
    missed = {id(line) for line in unreached}
    idle = [
        edit
        for edit in survey.without_effect()
        if not (lines := [line for line in edit.added or edit.removed if line.runs])
        or not all(id(line) in missed for line in lines)
    ]
    if idle and survey.differences:
        yield Text("")
        yield Text("Changes that no difference was traced to", "heading")
        yield from (Text(f"  {_cause(edit)}") for edit in idle[:_LINES_SHOWN])
        if more := len(idle[_LINES_SHOWN:]):
            yield Text(f"  and {more:,} more")
