"""The stages of checking, in order: files, patches, components, rules, warnings.

An analysis never raises. Whatever goes wrong is a diagnostic, and what was learnt before that is
still there, so one checker serves the command line and an editor alike.
"""

from collections.abc import Iterable, Mapping

from attrs import frozen

from cardwright import ir
from cardwright.check import whole_game
from cardwright.check.cards import add_cards
from cardwright.check.components import Components
from cardwright.check.faces import check_faces
from cardwright.check.scope import Checker
from cardwright.check.symbols import Namespace, Reference, Symbol, SymbolTable
from cardwright.check.teams import settle_teams
from cardwright.check.word_count import refuse_if_too_long
from cardwright.diagnostics import Diagnostic, Report, RulebookError, Source
from cardwright.project.files import File, gather
from cardwright.project.loader import Loader
from cardwright.project.patches import overlay
from cardwright.syntax import nodes as n

#: Where `remove` finds each kind of thing that is not a value.
_REMOVED_FROM = {
    "card": Namespace.CARD,
    "rule": Namespace.RULE,
    "deck": Namespace.DECK,
    **dict.fromkeys(("define", "effect", "action"), Namespace.ROUTINE),
}


@frozen
class Analysis:
    diagnostics: tuple[Diagnostic, ...]
    symbols: tuple[Symbol, ...]
    references: tuple[Reference, ...]
    #: None if there is an error. It holds the components, and can check further expressions.
    checker: Checker | None
    #: Those that were read, each with its own tree.
    files: tuple[File, ...]
    #: None if checking ended before the cards and the variables were known.
    components: Components | None

    @property
    def program(self) -> ir.Program | None:
        return self.checker.program if self.checker else None


def analyse(
    loader: Loader,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    optimises: bool = True,
) -> Analysis:
    report, symbols = Report(), SymbolTable()
    read: dict[Source, File] = {}
    checker = complete = None
    try:
        refuse_if_too_long(loader)
        try:
            game, files = gather(loader, report, read)
        finally:
            _declare(read.values(), symbols)
        book = overlay(game, files, loader, report)
        for card in book.all(n.Card):
            symbols.declare(card)  # The rows of tables have become cards only now.
        components = Components(book, players, report, symbols)
        components.add_constants(options or {})
        settle_teams(components, report)
        components.add_zones()
        add_cards(components, report)
        components.add_variables()
        complete = components
        check_faces(components, report)
        checker = whole_game.lowered(components, report, optimises)
        diagnostics = tuple(report.diagnostics())
    except RulebookError as error:
        diagnostics = report.ended_by(error).diagnostics
    _note_patches(read.values(), symbols)
    everything = (each for file in read.values() for each in file.declarations)
    symbols.read_unparsed(each for each in everything if isinstance(each, n.Broken))
    found = tuple(symbols.symbols()), tuple(symbols.references())
    return Analysis(
        diagnostics, *found, None if report.errors else checker, (*read.values(),), complete
    )


def _declare(files: Iterable[File], symbols: SymbolTable) -> None:
    declarations = [each for file in files for each in file.declarations]
    for declaration in declarations:
        symbols.declare(declaration)
    # A patch may add fields and enum values, which the rules then use.
    for patch in declarations:
        if isinstance(patch, n.Patch) and isinstance(patch.definition, n.Enum | n.CardType):
            symbols.declare(patch.definition)


def _note_patches(files: Iterable[File], symbols: SymbolTable) -> None:
    for declaration in (each for file in files for each in file.declarations):
        if isinstance(declaration, n.Patch):
            symbols.declare(declaration.definition)
        elif isinstance(declaration, n.Remove):
            name, field = declaration.name, declaration.part
            space = _REMOVED_FROM.get(declaration.kind.text, Namespace.VALUE)
            symbols.refer(space, name.text, name.span)
            if field:
                symbols.refer(Namespace.FIELD, field.text, field.span)
