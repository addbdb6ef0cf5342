"""A game's files as they were at a git revision.

They are written to a temporary folder and loaded from there like any others, then renamed to
`REVISION:PATH`. Links are written too, and so lead where they led at that revision.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve, frozen

from cardwright.check.analysis import analyse
from cardwright.diagnostics import Diagnostic, Note, RulebookError, Source, Span, failure
from cardwright.project.bundled import bundled_games, files_called
from cardwright.project.loader import TABLE_SUFFIXES, DiskLoader, Sources
from cardwright.text import nearest
from cardwright.tools.diff.git import GitError, Repository, repository_of

_SUFFIXES = (".rules", *TABLE_SUFFIXES)
#: Well over what the loader takes, so that it is the loader that says a file is too large.
_MOST_BYTES = 64_000_000


def exists(revision: str, game: str) -> bool:
    """Whether the repository that holds the game has such a revision. Raises RulebookError if git
    cannot tell, unless the name is plainly meant for a file or a game."""
    file = _file_of(game)
    if not file:
        return False
    try:
        return bool(repository_of(_real(file)).tree(revision))
    except GitError as error:
        is_file = revision.lower().endswith(".rules") or os.path.exists(revision)
        if is_file or revision.lower() in bundled_games() or nearest(revision, bundled_games()):
            return False
        raise _unanswered(revision, file, error, "this is no game, and it cannot be read") from None


@frozen
class Checkout:
    loader: DiskLoader
    #: From the name of a copy to `REVISION:PATH`.
    renamed: Callable[[str], str]


def sources_at(revision: str, game: str, variants: Sequence[str], players: int | None) -> Sources:
    with checked_out(revision, game, variants) as old:
        analysis = analyse(old.loader, players)
        if analysis.program is None:
            raise RulebookError(analysis.diagnostics)
    found, renamed = old.loader.sources, old.renamed
    return evolve(
        found,
        game=renamed(found.game),
        variants=[*map(renamed, found.variants)],
        files={renamed(name): text for name, text in found.files.items()},
        links={
            renamed(name): {request: renamed(target) for request, target in links.items()}
            for name, links in found.links.items()
        },
    )


@contextmanager
def checked_out(
    revision: str, game: str, variants: Sequence[str], more_suffixes: tuple[str, ...] = ()
) -> Iterator[Checkout]:
    """The copies last as long as the block. A RulebookError that leaves it gets their new names."""
    file = _file_of(game)
    assert file
    named = {name: path for name in variants if (path := _file_of(name))}
    with TemporaryDirectory() as temporary:
        try:
            repository = repository_of(_real(file))
            if not repository.tree(revision):
                hint = 'give a commit, a tag or a branch, as "git log --oneline" shows them'
                raise failure("there is no such git revision", Span(Source(revision, "")), hint)
            copy = Path(temporary).resolve() / repository.top.name
            suffixes = (*_SUFFIXES, *more_suffixes)
            then = _export(repository, revision, [file, *named.values()], copy, suffixes)
        except GitError as error:
            raise _unanswered(revision, file, error, "this cannot be read") from None
        except OSError as error:
            message = f"its files cannot be copied to a temporary folder: {error.strerror}"
            raise failure(message, Span(Source(revision, ""))) from None
        if file not in then:
            hint = "if it had another name then, save that version to a file and give the file"
            raise failure(f"this file is not in {revision}", Span(Source(game, "")), hint)
        loader = DiskLoader(
            str(then[file]), [str(then.get(named[v], v)) if v in named else v for v in variants]
        )

        def renamed(name: str) -> str:
            if not Path(name).is_relative_to(copy):
                return name
            # A variant may know its game by the file's name, so that must stay a part of its own.
            inner = Path(name).relative_to(copy).as_posix()
            return f"{revision}:{inner if '/' in inner else f'./{inner}'}"

        try:
            yield Checkout(loader, renamed)
        except RulebookError as error:
            raise RulebookError(_moved(each, renamed) for each in error.diagnostics) from None


def _file_of(game: str) -> Path | None:
    name = os.path.basename(os.path.abspath(game))
    places = (Path(game), Path(game, f"{name}.rules"), *files_called(game))
    return next((place.absolute() for place in places if os.path.isfile(place)), None)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _export(
    repository: Repository,
    revision: str,
    files: Sequence[Path],
    copy: Path,
    suffixes: tuple[str, ...],
) -> dict[Path, Path]:
    """Writes out what those files could read: their folders, or their game's. Gives the copy of
    each file that the revision has."""
    entries = [*repository.entries(repository.tree(revision))]
    for link, target in repository.contents([e for e in entries if e.is_link], _MOST_BYTES):
        _link(copy / link.name, Path(os.fsdecode(target)), repository.top, copy)
    stored = {
        copy / e.name: e for e in entries if e.name.lower().endswith(suffixes) and not e.is_link
    }
    then: dict[Path, Path] = {}
    for file in files:
        # A link that the revision lacks is followed as it is today.
        for path in (Path(os.path.normpath(file)), _real(file.parent) / file.name, _real(file)):
            if path.is_relative_to(repository.top):
                old = _real(copy / path.relative_to(repository.top))
                if old in stored:
                    then.setdefault(file, old)
    roots = [
        old.parents[old.parent.name == "variants" and old.parent != copy] for old in then.values()
    ]
    wanted = [entry for path, entry in stored.items() if any(map(path.is_relative_to, roots))]
    for entry, content in repository.contents(wanted, _MOST_BYTES):
        if _make_room(copy / entry.name, copy):
            (copy / entry.name).write_bytes(content)
    return then


def _link(path: Path, target: Path, top: Path, copy: Path) -> None:
    if target.is_absolute() and target.is_relative_to(top):
        target = copy / target.relative_to(top)
    # Windows may not allow links. Then what lies behind one is reported as missing.
    with suppress(OSError, ValueError):
        if _make_room(path, copy):
            path.symlink_to(target)


def _make_room(path: Path, copy: Path) -> bool:
    """Makes the folder for a file, unless a stored name or link would lead out of the copy."""
    if not _real(path).is_relative_to(copy):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    return True


def _unanswered(revision: str, file: Path, error: GitError, opening: str) -> RulebookError:
    first, *rest = (line.strip() for line in str(error).splitlines() if line.strip())
    notes = [Note(line) for line in rest]
    if file.is_symlink():
        notes.append(Note(f"{file.name} is a link to {_real(file)}, so git was asked there"))
    message = f"{opening} as a git revision: {first.removeprefix('fatal: ')}"
    return failure(message, Span(Source(revision, "")), "", *notes)


def _moved(diagnostic: Diagnostic, renamed: Callable[[str], str]) -> Diagnostic:
    def moved(span: Span) -> Span:
        return evolve(span, source=Source(renamed(span.source.name), span.source.text))

    notes = tuple(evolve(note, span=note.span and moved(note.span)) for note in diagnostic.notes)
    return evolve(diagnostic, span=moved(diagnostic.span), notes=notes)
