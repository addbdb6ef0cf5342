"""What the manual says, in the order of a leaflet: goal, table, set-up, turn, scoring, cards."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from cardwright.check.calls import READ_BY_THE_ENGINE
from cardwright.check.leading import layers, lines_of
from cardwright.engine.layout import Per, ScoreSight
from cardwright.game import Game, components_of, is_reached
from cardwright.present.excerpts import Excerpts
from cardwright.syntax import nodes as n
from cardwright.text import counted, listing
from cardwright.tools.manual.document import (
    Heading,
    Paragraph,
    Part,
    Steps,
    Usage,
    one_line,
    paragraphs,
    table,
    title_of,
)
from cardwright.tools.manual.faces import printed_cards


def manual_of(game: Game, brief: bool = False) -> list[Part]:
    """A brief one has no cards or terms, and shows rule text only where nothing describes it."""
    manual = _Manual(game, brief)
    sections = {
        "Variants in force": manual.variants(),
        "Options": manual.options(),
        "The table": manual.zones(),
        "What to keep track of": manual.variables(),
        "Set-up": manual.routine("effect", "setup"),
        "Play": manual.routine("play", "play"),
        "Actions": manual.actions(),
        "Special rules": manual.rules(),
        "Scoring": manual.routine("define", "score"),
    }
    if not brief:
        sections |= {"Cards": manual.cards(), "Terms used in the rules": manual.terms()}
    parts = [*manual.opening()]
    for title, section in sections.items():
        if content := [*section]:
            parts += [Heading(title, 2), *content]
    return parts


def full_name(game: Game) -> str:
    return " + ".join(map(title_of, (game.name, *game.variants)))


class _Manual:
    def __init__(self, game: Game, brief: bool) -> None:
        self._game, self._brief, self._components = game, brief, components_of(game)
        self._layout = self._components.layout
        self._book = self._components.book
        self._excerpts = Excerpts(self._book)

    def opening(self) -> Iterator[Part]:
        yield Heading(full_name(self._game), 1)
        yield from paragraphs(self._book.header.doc)
        seats = self._components.player_range
        players = f"For {counted(seats.most, 'player')}."
        if seats.fewest < seats.most:
            here = f"set out here for {self._layout.seats}"
            players = f"For {seats.fewest} to {seats.most} players, {here}."
        yield Paragraph(" ".join((players, *self._goal())))

    def _goal(self) -> Iterator[str]:
        goal = self._layout.goal
        best = "low" if goal.lowest_wins else "high"
        if goal.amount:
            yield f"Score as {best} as you can: the amount counts, and not just the win."
        elif self._book.all(n.Goal) or self._score_decides():
            yield f"The {best}est score wins."
        if goal.scores != ScoreSight.OPEN:
            seen = (
                "you see only your own score"
                if goal.scores == ScoreSight.SECRET
                else "no score is shown"
            )
            yield f"Until the end, {seen}."

    def _score_decides(self) -> bool:
        nodes = n.walk(
            (*self._book.all(n.Routine), *self._book.all(n.Rule), *self._book.all(n.Card))
        )
        named = any(isinstance(node, n.Command) and "won by" in node.words for node in nodes)
        return ("define", "score") in self._book.definitions and not named

    def variants(self) -> Iterator[Part]:
        for header in self._book.variants:
            yield Heading(title_of(header.name.text), 3)
            yield from paragraphs(header.doc)

    def options(self) -> Iterator[Part]:
        values = self._components.options
        rows = [
            [name, self._layout.show(values[name].type, values[name].value), option.doc]
            for option in self._book.all(n.Option)
            for name in [option.name.text]
        ]
        yield from table(["Option", "Value", "Meaning"], rows)

    def zones(self) -> Iterator[Part]:
        layout, rows = self._layout, []
        kinds: dict[int, Counter[str]] = {}
        for place, face in zip(layout.start[1:], layout.face_of[1:], strict=True):
            kinds.setdefault(place, Counter())[layout.faces[face].kind] += 1
        declared = self._components.zones.items()
        for name, (written, zones) in sorted(declared, key=lambda z: z[1][0].span.source.library):
            if zones:
                zone = layout.zones[zones[0]]
                many = "one each" if written.per else str(len(zones)) if written.number else ""
                shape = ", ".join(filter(None, (many, ("pile" if zone.pile else ""))))
                if written.number and zone.pile:
                    shape = counted(len(zones), "pile")
                sight = "all, the top card" if zone.top_shown else self._sight(zones)
                start = kinds.get(zones[0], Counter())
                held = str(start.total()) if start else ""
                held += f" ({', '.join(start)})" if bool(start) and len(layout.kinds) > 2 else ""
                rows.append([name + (f" ({shape})" if shape else ""), sight, held, written.doc])
        yield from table(["Zone", "Seen by", "Cards at first", "Purpose"], rows)

    def _sight(self, zones: list[int]) -> str:
        layout = self._layout
        seats = range(1, layout.seats + 1)
        groups = [tuple(seat for seat in seats if layout.sees[z] >> seat & 1) for z in zones]
        if groups == [(layout.zones[zone].owner,) for zone in zones]:
            return "owner"
        names = [
            {(): "nobody", (*seats,): "all"}.get(group)
            or f"{'seats' if group[1:] else 'seat'} {listing(map(str, group), most=len(group))}"
            for group in dict.fromkeys(groups)
        ]
        return names[0] if len(names) == 1 else f"by owner: {'; '.join(names)}"

    def variables(self) -> Iterator[Part]:
        rows = []
        for written in self._book.all(n.Variable):
            variable = self._components.variables[written.name.text]
            hidden = variable.slot + (variable.per == Per.PLAYER) in self._layout.slot_sees
            traits = ([f"for each {variable.per}"] if variable.per != Per.GAME else []) + (
                ["secret"] if hidden else []
            )
            name = variable.name + (f" ({', '.join(traits)})" if traits else "")
            if written.doc or not self._brief:
                rows.append([name, self._layout.show(variable.type, variable.initial), written.doc])
        yield from table(["Name", "At first", "Meaning"], rows)

    def routine(self, kind: str, name: str) -> Iterator[Part]:
        routine = self._book.definitions.get((kind, name))
        if isinstance(routine, n.Routine):
            yield from self._layers(routine)

    def _layers(self, routine: n.Routine) -> Iterator[Part]:
        said = ""
        for layer in layers(routine):
            if layer.wrapped:
                by = self._author(layer)
                yield Paragraph(f'{by} changes this. Below, "original" is the rule above.')
            # A wrapper's description starts with that of what it wraps.
            own, said = layer.doc.removeprefix(said), layer.doc
            yield from paragraphs(own)
            if layer.body and not (self._brief and own):
                yield Steps(self._excerpts.block(layer))

    def _author(self, node: n.Node) -> str:
        file = next(file for file in self._book.files if file.source is node.span.source)
        return title_of(file.header.name.text if file.header else self._game.name)

    def actions(self) -> Iterator[Part]:
        for action in self._reached("action"):
            phase = f" (during {action.phase.text.replace('_', ' ')})" if action.phase else ""
            yield Heading(title_of(action.name.text) + phase, 3)
            yield Usage(_usage(action))
            yield from self._layers(action)

    def _reached(self, *kinds: str) -> list[n.Routine]:
        """Leaves out what the game never runs, as it does much of a library module."""
        every = self._book.all(n.Routine)
        return [each for each in every if each.kind in kinds and is_reached(self._game, each)]

    def rules(self) -> Iterator[Part]:
        # A trigger or ban outside any `rule` goes by its place, which is no title.
        for rule in sorted(self._book.all(n.Rule), key=lambda r: r.name.text.isidentifier()):
            if rule.name.text.isidentifier():
                yield Heading(title_of(rule.name.text), 3)
            yield from paragraphs(rule.doc)
            for member in rule.members:
                doc = member.doc if isinstance(member, n.Trigger) else ""
                yield from paragraphs(doc)
                if not (self._brief and (doc or rule.doc)):
                    yield Steps(self._excerpts.whole(member))

    def cards(self) -> Iterator[Part]:
        docs = {kind.name.text: kind.doc for kind in self._book.all(n.CardType)}
        for kind, group in groupby(printed_cards(self._game, self._excerpts), lambda c: c.kind):
            cards = [*group]
            total = counted(sum(card.copies for card in cards), "card")
            yield Heading(f"{title_of(kind)} ({total})", 3)
            yield from paragraphs(docs[kind])
            rows = [[c.name, str(c.copies), *c.fields.values(), c.text, c.note] for c in cards]
            yield from table(["Name", "Copies", *cards[0].fields, "Text", "Note"], rows)
            for card in cards:
                if card.steps:
                    yield Paragraph(f"{card.name}:")
                    yield from card.steps

    def terms(self) -> Iterator[Part]:
        for routine in sorted(self._reached("define", "effect"), key=lambda r: r.name.text):
            if routine.name.text not in READ_BY_THE_ENGINE:
                values = ", ".join(field.name.text for field in layers(routine)[0].parameters)
                yield Heading(f"{routine.name.text}({values})", 3)
                yield from self._layers(routine)


def _usage(action: n.Routine) -> str:
    words = [action.name.text.replace("_", " ")]
    picks = [line for line in lines_of(action) if isinstance(line, n.Choose)]
    for place, pick in enumerate(picks):
        words += [
            pick.word.text if pick.word else ("with" if place else ""),
            pick.name.text.upper(),
        ]
    return one_line(" ".join(words))
