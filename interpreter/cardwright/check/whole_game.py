"""Lowers a whole game: what the engine starts from, and then the rules that nothing runs."""

from cardwright import ir
from cardwright.check import (
    action_ends,
    actions,
    calls,
    changes,
    crossings,
    deck_rules,
    events,
    expressions,
    functions,
    lasting,
    leading,
    looks,
    operators,
    routines,
    standing,
    statements,
    triggers,
    warnings,
)
from cardwright.check.components import Components
from cardwright.check.conversions import fit
from cardwright.check.features import TARGETED
from cardwright.check.loops import refuse_deep_loops
from cardwright.check.scope import Checker, Scope
from cardwright.check.score_secrecy import warn_if_score_tells
from cardwright.diagnostics import Note, Report, failure
from cardwright.engine import values as t
from cardwright.syntax import nodes as n


def lowered(components: Components, report: Report, optimises: bool) -> Checker:
    """The checker, with its program complete unless the report has errors."""
    checker = Checker(components, report, optimises, operators.expression, statements.block)
    try:
        assert checker.forecast
        checker.forecast.count_every_rule()
        _lower_game(checker)
        idle = [*warnings.idle_rules(checker)]
        looks.lower_looks(checker)
        _check_the_unreached(checker)
    except RecursionError:
        span = (checker.defining[0] if checker.defining else components.book.header).span
        message = "this is nested too deeply, counting the defines that it uses"
        raise failure(message, span, "keep a value in between in a variable") from None
    checker.forecast = None
    changes.refuse_circles(checker)
    _check_groups(checker)
    if not report.errors:
        refuse_deep_loops(checker.program, report)
        checker.ranges.warn(report)
        if score := checker.routines.get("score"):
            warn_if_score_tells(checker.program, report, score.name.span)
    # After an error, a rule may only seem idle, because the line that runs it was left out.
    for message, span, hint in () if report.errors else (*idle, *warnings.unused_names(checker)):
        report.warn(message, span, hint)
    return checker


def _lower_game(checker: Checker) -> None:
    book = checker.components.book
    span = book.header.span
    functions.prepare_repetitions(checker)
    events.bind_hooks(checker)
    if checker.events.positions:
        checker.program.entries["positions"] = checker.events.positions
    if checker.abilities.features.has_targets:
        checker.abilities.targeted = events.added_event(checker, TARGETED, [t.TARGET], span)
    scope = Scope(checker, "")
    setup = checker.routines.get("setup") or n.Routine(
        "effect", n.Name("setup", span=span), (), "", (), span=span
    )
    checker.routines["setup"] = setup
    play = book.definitions.get(("play", "play"))
    if play is None and "play" not in book.broken:
        hint = 'add a block that starts with "play", which says how the turns go'
        checker.report.error("the game does not say how it is played", span, hint)
    for name, routine in (("setup", setup), ("play", play)):
        if isinstance(routine, n.Routine):
            rule = routines.effect(checker, routine, (), scope, routine.span, plain=False)
            checker.program.entries[name] = ir.Rule(
                "", routine.span, (), [ir.invoke(routine.span, rule, scope.me, scope.cause)]
            )
    for name in calls.MEASURES:
        _lower_measure(checker, name)
    _lower_secrecy(checker)
    deck_rules.lower_deck_rules(checker)
    changes.lower_standing_changes(checker)
    standing.fill(checker)
    crossings.fill(checker)
    checker.settle()
    changes.fill_figures(checker)
    lasting.fill_endings(checker)
    action_ends.finish_actions(checker)
    checker.abilities.is_finished = True


def _lower_measure(checker: Checker, name: str) -> None:
    routine = checker.routines.get(name)
    if routine is None or routine.kind != "define":
        for goal in checker.components.book.all(n.Goal) if name == "score" else ():
            needs_one = any(phrase.text != "together" for phrase in goal.phrases)
            if needs_one and name not in checker.components.book.broken:
                checker.report.error(
                    "there is no score to go by", goal.span, 'add "define score(player) = ..."'
                )
    elif len(routine.parameters) != 1:
        checker.report.error(
            f"{name} takes one value, the seat", routine.span, f"write {name}(player)"
        )
    elif rule := routines.definition(checker, routine, [t.SEAT], None, routine.span):
        fit(Scope(checker, name), ir.blank(rule.result), t.NUMBER, routine.name.span, f"the {name}")
        checker.program.entries[name] = rule


def _lower_secrecy(checker: Checker) -> None:
    """`seen by` and `drawn from`."""
    for node, zones, slots in checker.components.watched:
        owner = ir.Local(t.SEAT)
        seats = expressions.typed(Scope(checker, "seen by", {"owner": owner}), node, t.SEATS)
        if any(isinstance(part, ir.Op) and part.operation.reads for part in ir.reach(seats)):
            hint = 'to show cards for a while, use "reveal"'
            checker.report.error("who sees this cannot change during the game", node.span, hint)
        checker.program.sights.append(
            ir.Sight(
                ir.Rule("seen by", node.span, (owner,), [ir.Return(node.span, seats)]), zones, slots
            )
        )
    for variable in checker.components.book.all(n.Variable):
        if node := variable.drawn_from:  # type: ignore[assignment]
            name = variable.name.text
            items = expressions.typed(
                Scope(checker, name), node, checker.components.variables[name].type.listed
            )
            checker.program.domains[name] = ir.Rule(
                name, node.span, (), [ir.Return(node.span, items)]
            )


def _check_the_unreached(checker: Checker) -> None:
    """Rules that nothing runs are checked too, as far as that can be done without their types."""
    book, scope = checker.components.book, Scope(checker, "")
    for routine in (
        layer for each in book.all(n.Routine) for layer in reversed(leading.layers(each))
    ):
        if id(routine) in checker.reached or routine.span.source.library:
            continue
        types = [
            checker.constants.type(p.type) if p.type else t.UNKNOWN for p in routine.parameters
        ]
        if routine.kind == "action":
            list(actions.options_of(scope, routine, ir.Local(t.SEAT)))
        elif routine.kind == "define":
            routines.definition(checker, routine, types, None, routine.span)
        else:
            routines.effect(checker, routine, types, scope, routine.span, plain=False)
        checker.settle()
    for face, card in enumerate(book.all(n.Card), 1):
        for block in card.members:
            if isinstance(block, n.Routine) and id(block) not in checker.reached:
                if block.zones:
                    list(actions.named_options(checker, ir.Local(t.SEAT), face, card, block))
                else:
                    actions.card_block(checker, card, block)
    for name, hooks in checker.events.hooks.items():
        if name not in checker.events.raised:
            unknown = [t.UNKNOWN] * len(triggers.argument_names(checker, name))
            events.event(checker, name, unknown, hooks[0].node.span)
    checker.settle()


def _check_groups(checker: Checker) -> None:
    harmless: set[ir.Rule] = set()
    for group in checker.program.groups:
        nodes = ir.reach(group.body, (ir.Triggers,), harmless)
        if ask := next((node for node in nodes if isinstance(node, ir.Ask)), None):
            harmless.clear()
            note = Note("the question is asked here", ask.span)
            message = 'nobody can be asked anything in the middle of "together"'
            checker.report.error(message, group.span, "make the choices first", note)
