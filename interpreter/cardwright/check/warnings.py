"""Rules that never run and names that are never used: allowed, but probably not what was meant."""

from collections import Counter
from collections.abc import Iterator

from cardwright.check.calls import READ_BY_THE_ENGINE
from cardwright.check.hooks import Hook, Stage
from cardwright.check.scope import Checker
from cardwright.check.triggers import argument_names
from cardwright.diagnostics import Span
from cardwright.project.patches import key_of
from cardwright.syntax import nodes as n

#: A message, its place and a hint.
_Warning = tuple[str, Span, str]

_CALLS_FOLLOWED = 5
_MOVERS = ("move", "attach", "call", "run")
_NAMED = n.Option | n.Zone | n.Variable | n.Routine | n.Enum | n.CardType


def idle_rules(checker: Checker) -> Iterator[_Warning]:
    """To be asked when all that the game runs has been lowered, and nothing else."""
    for routine in checker.routines.values():
        is_idle = routine.kind == "action" and id(routine) not in checker.reached
        if is_idle and not routine.span.source.library:
            act = f"act {routine.phase.text}" if routine.phase else "act"
            hint = f'write "{act}" where it can be taken'
            yield f"no player is ever offered {routine.name.text}", routine.name.span, hint
    for card in checker.components.book.all(n.Card):
        for block in card.members:
            if isinstance(block, n.Routine) and id(block) not in checker.reached:
                name = block.name.text
                if block.zones:
                    act = f"act {block.phase.text}" if block.phase else "act"
                    hint = f'write "{act}" where it can be taken'
                    yield f"no player is ever offered {name}", block.span, hint
                    continue
                yield f"no rule runs a card's {name}", block.span, f'one must say "run card.{name}"'
    yield from _blank_cards(checker)
    hooks = [hook for hooks in checker.events.hooks.values() for hook in hooks]
    mentioned = _names_in_statements(checker) if any(hook.card for hook in hooks) else set()
    for hook in (hook for hook in hooks if not hook.node.span.source.library):
        if why := _why_idle(checker, hook, mentioned):
            what = "ban never applies" if hook.stage is Stage.FORBID else "trigger can never fire"
            yield f"this {what}, because {why}", hook.node.span, ""
        elif zone := _gone_to(checker, hook):
            hint = f'start it with "in {zone}," or write "before"'
            yield (
                f"this trigger is too late: by then the card is in {zone}",
                hook.node.span,
                hint,
            )


def _blank_cards(checker: Checker) -> Iterator[_Warning]:
    """A card with a description and no rules, of a type whose other cards are all played."""
    cards = checker.cards_of_played_types()
    plain = {face.kind for card, face in cards if not card.members and not card.doc}
    for card, face in cards:
        if face.kind not in plain and face.cards and not card.members:
            hint = 'a description does nothing: below it, write "action" and its steps'
            yield "this card cannot be played, because it has no action", card.name.span, hint


def _gone_to(checker: Checker, hook: Hook) -> str:
    """Where a card has gone, by the time of its own `after` trigger, if that is not live there."""
    event = hook.subject
    if hook.stage is not Stage.AFTER or not hook.card or not isinstance(event, n.Call):
        return ""
    zone = _destination(checker, event, "this", 0)
    return "" if any(zone == live.text.partition(" ")[0] for live in hook.node.zones) else zone


def _destination(checker: Checker, call: n.Call, card: str, depth: int) -> str:
    """The zone in which a call leaves the card that it is given, where that is plain."""
    name, given = call.name.text, [getattr(each, "text", "") for each in call.arguments]
    takes = dict(zip(given, argument_names(checker, name), strict=False))
    if name == "move" and takes.get(card) == "card" and len(given) == 3:
        return _zone_named(checker, call.arguments[2])
    routine = checker.routines.get(name)
    if card not in takes or not routine or depth > _CALLS_FOLLOWED:
        return ""
    for line in reversed(routine.body):
        commands = (x for x in n.walk(line) if isinstance(x, n.Command))
        if any(x.words.startswith(_MOVERS) and takes[card] in n.names_in(x) for x in commands):
            match line:
                case n.Command("move to", (n.Name(moved), target)) if moved == takes[card]:
                    return _zone_named(checker, target)
                case n.Command("call", (n.Call() as inner,)):
                    return _destination(checker, inner, takes[card], depth + 1)
            break
    return ""


def _zone_named(checker: Checker, node: n.Expr) -> str:
    name = node.name if isinstance(node, n.Member) else node
    return name.text if isinstance(name, n.Name) and name.text in checker.components.zones else ""


def _why_idle(checker: Checker, hook: Hook, mentioned: set[str]) -> str:
    if hook.event not in checker.events.raised:
        return f"nothing runs {hook.event}"
    zones = hook.node.zones
    # A card gets only to a zone that it starts in, or that some statement mentions.
    start = hook.card and hook.card.zone
    if (
        hook.card
        and not hook.is_reaction
        and all(z != start and z.text.partition(" ")[0] not in mentioned for z in zones)
    ):
        return f"no rule puts a card in {' or '.join(zone.text for zone in zones)}"
    return ""


def _names_in_statements(checker: Checker) -> set[str]:
    blocks = [
        (member.body, getattr(member, "parameters", ()), getattr(member, "wrapped", None))
        for definition in checker.components.book.definitions.values()
        for member in getattr(definition, "members", (definition,))
        if isinstance(member, n.Routine | n.Trigger)
    ]
    return n.names_in(tuple(blocks))


def unused_names(checker: Checker) -> Iterator[_Warning]:
    book = checker.components.book
    own = [file for file in book.files if not file.header or file.header.kind != "library"]
    sources = {file.source for file in own if not file.source.library}
    # Mentions in what a variant replaced still count: the game itself is not at fault.
    uses = {face.kind for face in checker.layout.faces}
    for file in book.files:
        for declaration in file.declarations:
            mentions, lets = _mentions(declaration)
            uses.update(name for name, times in mentions.items() if times)
            for name in lets if file.source in sources else ():
                if mentions[name.text] == 1 and not name.text.startswith("_"):
                    yield (
                        f'the name "{name.text}" is never used',
                        name.span,
                        "use it, or take it out",
                    )
    for definition in book.definitions.values():
        if isinstance(definition, _NAMED) and definition.span.source in sources:
            kind, text = key_of(definition)
            names = {text, *(value.text for value in getattr(definition, "values", ()))}
            if kind in ("action", "play") or text in READ_BY_THE_ENGINE or names & uses:
                continue
            hint = "use it, or take it out"
            if kind == "effect":
                hint = f"nothing happens until a rule says {text}(...)"
            yield f'the {kind} "{text}" is never used', definition.name.span, hint


def _mentions(declaration: n.Declaration) -> tuple[Counter[str], list[n.Name]]:
    """How often each name stands in it, but for those it declares; and the names made by `let`."""
    if isinstance(declaration, n.Patch):
        declaration = declaration.definition
    mentions: Counter[str] = Counter()
    lets = []
    for node in n.walk(declaration.shared if isinstance(declaration, n.Table) else declaration):
        if isinstance(node, n.Name):
            mentions[node.text] += 1
        elif isinstance(node, n.TypeName):
            mentions[node.name] += 1
        elif isinstance(node, n.Let):
            lets.append(node.name)
    if isinstance(declaration, _NAMED):
        declared = (declaration.name, *getattr(declaration, "values", ()))
        mentions.subtract(name.text for name in declared)
    return mentions, lets
