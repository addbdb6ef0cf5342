"""Things that are allowed, but are probably not what the designer meant."""

from cardwright.check.patches import key_of
from cardwright.check.program import Program
from cardwright.syntax import nodes as n

_READ_BY_THE_ENGINE = ("setup", "score", "progress")


def of_idle_triggers(program: Program) -> None:
    book = program.components.book
    lines = (
        [
            n.walk(node.body)
            for node in n.walk((*book.definitions.values(),))
            if isinstance(node, n.Routine | n.Trigger)
        ]
        if program.layout.listeners
        else []
    )
    # A card gets only to a zone that it starts in, or that some statement mentions.
    mentioned = {node.text for nodes in lines for node in nodes if isinstance(node, n.Name)}
    for name, hooks in program.events.hooks.items():
        for hook in hooks:
            span = hook.node.span
            if not program.events.happened(name) and not span.source.library:
                program.report.warn(f"this can never fire, because nothing runs {name}", span)
            elif (
                hook.card
                and not hook.is_reaction
                and hook.zones
                and all(
                    zone != hook.card.zone and zone.text not in mentioned
                    for zone in hook.node.zones
                )
            ):
                zones = " or ".join(zone.text for zone in hook.node.zones)
                program.report.warn(
                    f"this can never fire, because no rule puts a card in {zones}", span
                )


def of_unused_names(program: Program) -> None:
    book = program.components.book
    declared = [
        definition
        for definition in book.definitions.values()
        if isinstance(definition, n.Option | n.Zone | n.Variable | n.Routine)
        and key_of(definition)[0] not in ("action", "play")
        and not definition.span.source.library
    ]
    # Mentions in what a variant replaced still count: the game itself is not at fault.
    uses = {
        node.text
        for file in book.files
        for declaration in file.declarations
        for node in n.walk(_without_rows(declaration))
        if isinstance(node, n.Name) and node is not _declared_name(declaration)
    }
    for definition in declared:
        name = definition.name
        if name.text not in uses and name.text not in _READ_BY_THE_ENGINE:
            program.report.warn(
                f'the {key_of(definition)[0]} "{name.text}" is never used', name.span
            )


def _without_rows(declaration: n.Declaration) -> n.Node:
    return declaration.shared if isinstance(declaration, n.Table) else declaration


def _declared_name(declaration: n.Declaration) -> object:
    return getattr(declaration, "name", None)
