"""Examples as a scenario file for the new rules."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from cardwright.diagnostics import Source, Span, failure
from cardwright.disk import replace_file
from cardwright.game import Game, components_of, sources_of
from cardwright.project.deck_lists import as_source, seat_in
from cardwright.scenarios.files import game_folder, lies_in, shown, slug
from cardwright.syntax.scenario_builder import quoted
from cardwright.text import printable
from cardwright.tools.diff.examples import Example
from cardwright.tools.diff.findings import written
from cardwright.tools.diff.report import title
from cardwright.tools.diff.survey import Difference


def heading(game: Game, target: Path) -> list[str]:
    """The file's first lines. Raises RulebookError if it could not be written there, or run."""
    place = Span(Source(str(target), ""))
    if os.path.lexists(target):
        raise failure("this file exists already", place, "give a new name: diff never overwrites")
    if target.suffix != ".rules":
        raise failure("the name of a scenario file must end in .rules", place)
    sources, options = sources_of(game)
    root = game_folder(target)

    def reference(name: str) -> str:
        if not os.path.exists(name):
            return PurePosixPath(name).stem
        if not lies_in(Path(name), root):
            hint = f"write it in {shown(Path(name).resolve().parent / 'scenarios')}"
            raise failure(f"a scenario file here could not read {name}", place, hint)
        return quoted(Path(os.path.relpath(name, os.path.abspath(target.parent))).as_posix())

    lines = [f"scenarios of {reference(sources.game)}"]
    if sources.variants:
        lines.append(f"    variants {', '.join(map(reference, sources.variants))}")
    components = components_of(game)
    for name in options:
        if seat := seat_in(name):
            if as_source(str(options[name])):
                hint = 'declare it in a variant, as deck "Name" from "FILE"'
                raise failure("a scenario cannot bring a deck list from a file", place, hint)
            lines.append(f"    deck {seat} {quoted(str(options[name]))}")
            continue
        value = components.options[name]
        lines.append(f"    option {name} = {written(components.layout, value.type, value.value)}")
    return lines


def worth_keeping(examples: Mapping[Difference, Example | None]) -> dict[Difference, Example]:
    """Those that pass now, and those that will once a faulty rule is mended."""
    return {
        difference: example
        for difference, example in examples.items()
        if example and (example.passes_now or difference.is_fault_of_new)
    }


def write(target: Path, first_lines: list[str], examples: Mapping[Difference, Example]) -> None:
    text = "\n".join([*first_lines, *_scenarios(examples), ""])
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        replace_file(target, text.encode(), expected=[b""])
    except OSError as error:
        place = Span(Source(str(target), ""))
        raise failure(f"this file cannot be written: {error.strerror}", place) from None


def _scenarios(examples: Mapping[Difference, Example]) -> Iterator[str]:
    used = Counter[str]()
    for difference, example in examples.items():
        name = printable(title(difference))
        used[slug(name)] += 1
        name += f" ({used[slug(name)]})" if used[slug(name)] > 1 else ""
        other = example.finding.old if example.passes_now else example.finding.new
        remark = "Under the old rules:" if example.passes_now else "This fails until it is mended:"
        yield from ("", f"scenario {quoted(name)}", printable(f"    # {remark} {other.words}"))
        settings = [
            f"players {example.players}",
            (f"seed {example.seed}" if example.seed != 1 else ""),
        ]
        yield from (f"    {step}" for step in (*settings, *example.steps, example.claim) if step)
