"""Which name is at a place, and where else it stands, over all the files that share it."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from attrs import frozen

from cardwright.diagnostics import Source
from cardwright.frontends.lsp.binding import Binding
from cardwright.frontends.lsp.documents import Place
from cardwright.frontends.lsp.mentions import Mention
from cardwright.frontends.lsp.relatives import FileKind, dependents, kind_of
from cardwright.frontends.lsp.studies import Study, scenario_file, study, study_of
from cardwright.frontends.lsp.workspace import Workspace
from cardwright.project.bundled import LIBRARY
from cardwright.project.watching import StampingFileSystem
from cardwright.scenarios.files import Scenario
from cardwright.syntax.parser import blocks


@frozen(eq=False)
class Names:
    """The mentions in a game's or a variant's files, or in one scenario and its rules."""

    rules: Binding
    #: In a scenario file: the scenario's own, and its lines.
    own: tuple[Mention, ...] = ()
    lines: range | None = None

    @property
    def study(self) -> Study:
        return self.rules.study

    @property
    def mentions(self) -> list[Mention]:
        return [*self.rules.mentions, *self.own]


def host_of(workspace: Workspace, path: Path) -> Path | None:
    """The file through which this one is checked: itself, or a game that reads it."""
    kind = kind_of(workspace, path)
    if kind < FileKind.LIBRARY:
        return path
    for root in dependents(workspace, [path]):
        if kind_of(workspace, root) < FileKind.SCENARIOS and path in study(workspace, root).paths:
            return root
    return path if kind is FileKind.LIBRARY else None


def names_in(workspace: Workspace, root: Path) -> list[Names]:
    """One for a rule file, and one for each block of a scenario file."""

    def make(disk: StampingFileSystem) -> list[Names]:
        disk.is_file(root)
        if kind_of(workspace, root) is FileKind.SCENARIOS:
            return [*_of_scenarios(workspace, root, disk)]
        return [Names(_binding(workspace, study(workspace, root, within=disk)))]

    return workspace.remembered(("names", root), make)


def _binding(workspace: Workspace, rules: Study) -> Binding:
    def make(disk: StampingFileSystem) -> Binding:
        return Binding(study(workspace, rules.root, rules.variants, disk))

    return workspace.remembered(("binding", rules.root, rules.variants), make)


def _of_scenarios(workspace: Workspace, path: Path, disk: StampingFileSystem) -> Iterator[Names]:
    source = Source(str(path), workspace.document(path).text)
    scenarios = {x.node.span.line: x for x in scenario_file(workspace, path, disk).scenarios}
    usual = next(iter(scenarios.values()), None) or _stand_in(workspace, path, source)
    for first, lines in blocks(source) if usual else ():
        scenario, numbers = scenarios.get(first), range(first, first + len(lines))
        assert usual
        rules = _binding(workspace, study_of(workspace, scenario or usual, disk))
        own = Binding(rules.study, rules)
        if scenario:
            own.bind_scenario(scenario.node, scenario.settings)
        elif lines[0].startswith("scenario "):
            own.bind_unparsed(source, numbers[1:])
        yield Names(rules, tuple(own.mentions), numbers)


def _stand_in(workspace: Workspace, path: Path, source: Source) -> Scenario | None:
    """While no scenario parses, an empty one tells which game the file is about."""
    heading = next((lines for _, lines in blocks(source)), [])
    heading = heading if "".join(heading).startswith("scenarios") else []
    trial = workspace.with_texts({path: "\n".join([*heading, 'scenario "_"', "    autoplay"])})
    return next(iter(scenario_file(trial, path).scenarios), None)


def names_at(workspace: Workspace, path: Path, line: int) -> Names | None:
    host = host_of(workspace, path)
    found = names_in(workspace, host) if host else []
    return next((each for each in found if each.lines is None or line in each.lines), None)


def mentions_in(workspace: Workspace, path: Path) -> list[Mention]:
    host = host_of(workspace, path)
    found = names_in(workspace, host) if host else []
    everywhere = (m for each in found for m in (each.own if each.lines else each.mentions))
    return [mention for mention in everywhere if mention.place.path == path]


def mention_at(workspace: Workspace, path: Path, line: int, column: int) -> Mention | None:
    found = [each for each in mentions_in(workspace, path) if each.place.holds(line, column)]
    return min(found, key=lambda x: (x.place.end == column, x.is_paraphrase), default=None)


@frozen
class Uses:
    mentions: tuple[Mention, ...]
    #: The games, variants and scenario files in which the name has a meaning.
    roots: tuple[Path, ...]


def uses_of(workspace: Workspace, mention: Mention, host: Path) -> Uses:
    """Two symbols that share a mention count as one. So a name that a library of the designer's
    takes from two games is followed into both."""
    found, roots, name = {mention.place: mention}, dict[Path, None](), mention.symbol.name

    @cache
    def namesakes(rules: Binding) -> list[Mention]:
        return [each for each in rules.mentions if each.symbol.name == name]

    before = 0
    while before < len(found):
        before = len(found)
        for root in dict.fromkeys([host, *_candidates(workspace, found.values())]):
            for names in names_in(workspace, root):
                alike = [*namesakes(names.rules), *(m for m in names.own if m.symbol.name == name)]
                keys = {each.key for each in alike if each.place in found and _links(each)}
                for each in (m for m in alike if m.key in keys):
                    roots[root] = None
                    if each.is_checked or each.place not in found:
                        found[each.place] = each
    return Uses(tuple(found[place] for place in sorted(found)), tuple(roots))


def _links(mention: Mention) -> bool:
    """The library's `hand` is that of each game, but does not make those hands one."""
    return mention.symbol.span.source.library or not is_in_library(mention.place)


def is_in_library(place: Place) -> bool:
    return place.path.is_relative_to(LIBRARY)


def _candidates(workspace: Workspace, mentions: Iterable[Mention]) -> list[Path]:
    linking = (each for each in mentions if _links(each))
    return dependents(workspace, sorted({each.place.path for each in linking}))
