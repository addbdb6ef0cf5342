"""Which of the forms for cards' abilities a game uses, read off its rules before any is lowered.

Only those get slots, spare cards and code, so a game pays nothing for the others.
"""

from attrs import Factory, define

from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n

#: Events that every game has, unless it has a rule of its own by that name.
CROSSINGS = ("enters", "leaves")
TARGETED = "targeted"
TIMES_THIS_TURN = "times_this_turn"
FIRST_OWNER = "first_owner"
ONCE = ("once each turn", "only once")


@define
class Features:
    #: The figures that some line changes.
    changed: dict[str, None] = Factory(dict)
    #: The lines that make lasting rows and end at some moment, each with its rule's name.
    timed: list[tuple[n.Lasting | n.Alter, str]] = Factory(list)
    has_rows: bool = False
    changes_faces: bool = False
    #: The cards that `create` names, and whether it makes any that it does not name.
    made: set[str] = Factory(set)
    makes_any: bool = False
    #: The cards that others become copies of by name.
    models: set[str] = Factory(set)
    vanishes: bool = False
    has_targets: bool = False
    rewrites: bool = False
    has_standing: bool = False
    #: Of `enters` and `leaves`: those that something listens to.
    crossings: set[str] = Factory(set)
    #: The events that `times_this_turn` counts.
    counted: set[str] = Factory(set)
    asks_first_owner: bool = False

    @property
    def has_stays(self) -> bool:
        return any((
            self.changed, self.has_rows, self.made, self.makes_any, self.vanishes, self.has_targets,
            self.rewrites, self.has_standing, self.crossings, self.counted,
        ))  # fmt: skip


def features_of(book: Rulebook) -> Features:
    found = Features()
    own = {routine.name.text for routine in book.all(n.Routine)}
    values = {each.name.text for each in book.all(n.Variable)}
    values |= {field.name.text for kind in book.all(n.CardType) for field in kind.fields}
    has_own_targets = any(enum.name.text == "target" for enum in book.all(n.Enum))
    rules: list[tuple[object, str]] = [(each, "the table") for each in book.looks]
    rules += [(each, each.name.text) for each in book.all(n.Routine)]
    rules += [(each.members, each.name.text) for each in book.all(n.Rule)]
    rules += [(each.members, each.name.text) for each in book.all(n.Card)]
    for within, name in rules:
        for node in n.walk(within) if within else ():
            if isinstance(node, n.Name):
                found.asks_first_owner |= node.text == FIRST_OWNER and node.text not in values
            elif isinstance(node, n.TypeName):
                found.has_targets |= node.name == "target" and not has_own_targets
            elif isinstance(node, n.Call):
                if node.name.text == TIMES_THIS_TURN and node.name.text not in own:
                    found.counted.update(map(event_name, node.arguments))
            else:
                _note(found, node, name)
    found.crossings = (found.crossings | found.counted.intersection(CROSSINGS)) - own
    return found


def _note(found: Features, node: n.Node, rule: str) -> None:
    match node:
        case n.Alteration(figure):
            found.changed[figure.text] = None
        case n.Alter(verb, _, until, _, model):
            found.has_rows = True
            found.changes_faces |= verb != "get"
            found.timed += [(node, rule)] if until else []
            found.models |= {model.text} if isinstance(model, n.String) else set()
        case n.Lasting(when):
            found.has_rows = True
            found.timed.append((node, rule))
            found.crossings |= {"leaves"} if when and when.kind == "leaves" else set()
        case n.Moment("leaves", zone=n.Name()):
            found.crossings.add("leaves")
        case n.Moment("event", event) if event:
            found.crossings |= {event_name(event)}.intersection(CROSSINGS)
        case n.Create(_, n.String(name)):
            found.made.add(name)
        case n.Create():
            found.makes_any = True
        case n.Command(words):
            found.has_rows |= words in ONCE
            found.vanishes |= words == "vanish"
        case n.Choose():
            found.has_targets |= node.is_target
        case n.Trigger(_, timing, event):
            found.rewrites |= timing == "would"
            found.has_standing |= timing == "whenever"
            found.crossings |= {event_name(event)}.intersection(CROSSINGS)


def event_name(event: n.Expr) -> str:
    """Empty if it does not have the shape of an event."""
    if isinstance(event, n.Operation) and event.operator == "by":
        event = event.operands[0]
    name = event.name if isinstance(event, n.Call) else event
    return name.text if isinstance(name, n.Name) else ""
