"""The stages of checking, in order: files, patches, components, rules, warnings."""

from collections.abc import Mapping

from cardwright.check import actions, calls, expressions, ir, triggers, warnings
from cardwright.check.cards import add_cards
from cardwright.check.components import Components
from cardwright.check.conversions import fit
from cardwright.check.program import Program
from cardwright.check.scope import Scope
from cardwright.diagnostics import Note, Report, RulebookError, failure
from cardwright.engine import values as t
from cardwright.project.files import gather
from cardwright.project.loader import Loader
from cardwright.project.patches import overlay
from cardwright.syntax import nodes as n

#: Operations that read the position, which what is settled before play must not.
_READS_POSITION = ("cards", "slot", "zone", "host", "attached", "active", "turn")


def check(loader: Loader, players: int | None, options: Mapping[str, object]) -> Program:
    """Raises RulebookError with every mistake found. Warnings are in the program's report."""
    report = Report()
    try:
        return _checked(loader, players, options, report)
    except RulebookError as error:
        raise report.ended_by(error) from None


def _checked(
    loader: Loader, players: int | None, options: Mapping[str, object], report: Report
) -> Program:
    game, files = gather(loader, report)
    components = Components(overlay(game, files, loader, report), players, report)
    components.add_constants(options)
    components.add_zones()
    add_cards(components, report)
    components.add_variables()
    program = Program(components, report)
    try:
        _lower_game(program)
        idle = [*warnings.idle_rules(program)]
        _check_the_unreached(program)
    except RecursionError:
        span = (program.defining[0] if program.defining else components.book.header).span
        message = "this is nested too deeply, counting the defines that it uses"
        raise failure(message, span, "keep a value in between in a variable") from None
    _check_groups(program)
    report.stop_on_errors()
    # After an error, a rule may only seem idle, because the line that runs it was left out.
    for message, span, hint in (*idle, *warnings.unused_names(program)):
        report.warn(message, span, hint)
    return program


def _lower_game(program: Program) -> None:
    book = program.components.book
    span = book.header.span
    program.events.ban_positions()
    if program.events.positions:
        program.entries["positions"] = program.events.positions
    scope = Scope(program, "")
    setup = program.routines.get("setup") or n.Routine(
        "effect", n.Name("setup", span=span), (), "", (), span=span
    )
    program.routines["setup"] = setup
    play = book.definitions.get(("play", "play"))
    if play is None and "play" not in book.broken:
        hint = 'add a block that starts with "play", which says how the turns go'
        program.report.error("the game does not say how it is played", span, hint)
    for name, routine in (("setup", setup), ("play", play)):
        if isinstance(routine, n.Routine):
            rule = program.effect(routine, (), scope, routine.span, plain=False)
            program.entries[name] = ir.Rule(
                "", routine.span, (), [ir.invoke(routine.span, rule, scope.me, scope.cause)]
            )
    for name in calls.MEASURES:
        _lower_measure(program, name)
    _lower_secrecy(program)
    program.settle()


def _lower_measure(program: Program, name: str) -> None:
    routine = program.routines.get(name)
    if routine is None or routine.kind != "define":
        for goal in program.components.book.all(n.Goal) if name == "score" else ():
            if name not in program.components.book.broken:
                program.report.error(
                    "there is no score to go by", goal.span, 'add "define score(player) = ..."'
                )
    elif len(routine.parameters) != 1:
        program.report.error(
            f"{name} takes one value, the seat", routine.span, f"write {name}(player)"
        )
    elif rule := program.definition(routine, [t.SEAT], None, routine.span):
        fit(Scope(program, name), ir.blank(rule.result), t.NUMBER, routine.name.span, f"the {name}")
        program.entries[name] = rule


def _lower_secrecy(program: Program) -> None:
    """`seen by` and `drawn from`."""
    for node, places in program.components.watched:
        owner = ir.Local(t.SEAT)
        seats = expressions.typed(Scope(program, "seen by", {"owner": owner}), node, t.SEATS)
        if any(
            isinstance(part, ir.Op) and part.name in _READS_POSITION for part in ir.reach(seats)
        ):
            hint = 'to show cards for a while, use "reveal"'
            program.report.error("who sees this cannot change during the game", node.span, hint)
        program.sights.append(
            (ir.Rule("seen by", node.span, (owner,), [ir.Return(node.span, seats)]), places)
        )
    for variable in program.components.book.all(n.Variable):
        if node := variable.drawn_from:  # type: ignore[assignment]
            name = variable.name.text
            items = expressions.typed(
                Scope(program, name), node, program.components.variables[name].type.listed
            )
            program.domains[name] = ir.Rule(name, node.span, (), [ir.Return(node.span, items)])


def _check_the_unreached(program: Program) -> None:
    """Rules that nothing runs are checked too, as far as that can be done without their types."""
    book, scope = program.components.book, Scope(program, "")
    for routine in (
        layer for each in book.all(n.Routine) for layer in reversed(actions.layers(each))
    ):
        if id(routine) in program.reached or routine.span.source.library:
            continue
        types = [
            program.constants.type(p.type) if p.type else t.UNKNOWN for p in routine.parameters
        ]
        if routine.kind == "action":
            list(actions.options_of(scope, routine, ir.Local(t.SEAT)))
        elif routine.kind == "define":
            program.definition(routine, types, None, routine.span)
        else:
            program.effect(routine, types, scope, routine.span, plain=False)
        program.settle()
    for card in book.all(n.Card):
        for block in card.members:
            if isinstance(block, n.Routine) and id(block) not in program.reached:
                program.card_block(card, block)
    for name, hooks in program.events.hooks.items():
        if not program.events.happened(name):
            unknown = [t.UNKNOWN] * len(triggers.argument_names(program, name))
            program.events.event(name, unknown, hooks[0].node.span)
    program.settle()


def _check_groups(program: Program) -> None:
    harmless: set[ir.Rule] = set()
    for group in program.groups:
        nodes = ir.reach(group.body, (ir.Triggers,), harmless)
        if ask := next((node for node in nodes if isinstance(node, ir.Ask)), None):
            harmless.clear()
            note = Note("the question is asked here", ask.span)
            message = 'nobody can be asked anything in the middle of "together"'
            program.report.error(message, group.span, "make the choices first", note)
