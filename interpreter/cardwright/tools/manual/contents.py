"""What the manual says, in the order of a leaflet: components, set-up, a turn, the end, cards."""

from collections.abc import Iterator

from cardwright.check.calls import READ_BY_THE_ENGINE
from cardwright.engine.layout import ScoreSight
from cardwright.game import Game, components_of
from cardwright.present.excerpts import Excerpts
from cardwright.syntax import nodes as n
from cardwright.text import counted
from cardwright.tools.manual import components
from cardwright.tools.manual.appendix import appendix, reached, routine_called, usage
from cardwright.tools.manual.document import (
    Entry,
    Heading,
    Manual,
    Paragraph,
    Part,
    Section,
    one_line,
    paragraphs,
    points,
    title_of,
)
from cardwright.tools.manual.telling import Teller, ends_the_game
from cardwright.tools.printing.box import copies_in_box


def manual_of(game: Game, brief: bool = False) -> Manual:
    """A brief one is for a player at the terminal: it has no cards and no appendix, and says how
    each move is typed."""
    excerpts = Excerpts(components_of(game).book)
    leaflet = _Leaflet(game, excerpts, brief)
    contents = {
        "Variants in force": leaflet.variants(),
        "Components": leaflet.components(),
        "Set-up": leaflet.routine("effect", "setup"),
        "A turn": leaflet.turn(),
        "Special rules": leaflet.special_rules(),
        "The end": leaflet.end(),
        "Decks": components.decks(game, with_lists=not brief),
        "The cards": iter(()) if brief else leaflet.cards(),
    }
    sections = [Section(title, (*parts,)) for title, parts in contents.items()]
    return Manual(
        full_name(game),
        (*leaflet.opening(),),
        tuple(section for section in sections if section.parts),
        None if brief else Section("Appendix: the rule text", (*appendix(game, excerpts),)),
    )


def full_name(game: Game) -> str:
    return " + ".join(map(title_of, (game.name, *game.variants)))


class _Leaflet:
    def __init__(self, game: Game, excerpts: Excerpts, brief: bool) -> None:
        self._game, self._excerpts, self._brief = game, excerpts, brief
        self._components = components_of(game)
        self._layout, self._book = self._components.layout, self._components.book
        self._teller = Teller(game, excerpts)
        #: The effects whose descriptions say how the game ends, wherever they are called.
        self._endings = [
            effect
            for effect in reached(game, "effect")
            if effect.doc and ends_the_game(effect) and effect.name.text not in READ_BY_THE_ENGINE
        ]
        for effect in self._endings:
            self._teller.hold_back(effect)

    def opening(self) -> Iterator[Part]:
        yield from paragraphs(self._book.header.doc)
        seats = self._components.player_range
        players = f"For {counted(seats.most, 'player')}."
        if seats.fewest < seats.most:
            here = f"set out here for {self._layout.seats}"
            players = f"For {seats.fewest} to {seats.most} players, {here}."
        yield Paragraph(" ".join(filter(None, (players, self._goal()))))

    def _goal(self) -> str:
        goal = self._layout.goal
        best = "low" if goal.lowest_wins else "high"
        if goal.together:
            return f"You all win or lose together. Score as {best} as you can."
        if goal.amount:
            return f"Score as {best} as you can: the amount counts, and not just the win."
        if self._book.all(n.Goal) or self._score_decides():
            return f"The {best}est score wins."
        return ""

    def _score_decides(self) -> bool:
        nodes = n.walk(
            (*self._book.all(n.Routine), *self._book.all(n.Rule), *self._book.all(n.Card))
        )
        named = any(isinstance(node, n.Command) and "won by" in node.words for node in nodes)
        return ("define", "score") in self._book.definitions and not named

    def variants(self) -> Iterator[Part]:
        for header in self._book.variants:
            yield Entry(title_of(header.name.text), (*paragraphs(header.doc),))

    def components(self) -> Iterator[Part]:
        yield from components.box(self._game)
        yield from components.zones(self._game)
        hidden = self._layout.looks.hidden_variables
        shown = [each for each in self._book.all(n.Variable) if each.name.text not in hidden]
        wanted = [each for each in shown if each.doc or not self._brief]
        yield from components.variables(self._game, wanted, as_written=False)

    def routine(self, kind: str, name: str) -> Iterator[Part]:
        if routine := routine_called(self._game, kind, name):
            yield from self._teller.routine(routine)

    def turn(self) -> Iterator[Part]:
        yield from self.routine("play", "play")
        phases: dict[str, list[n.Routine]] = {}
        every_action = sorted(reached(self._game, "action"), key=lambda a: a.span.source.library)
        self._teller.put_off_what_is_shared(every_action)
        for action in every_action:
            phases.setdefault(action.phase.text if action.phase else "", []).append(action)
        for phase, actions in phases.items():
            usual = "On your turn" if len(phases) > 1 else "What you can do"
            yield Heading(f"During {title_of(phase).lower()}" if phase else usual)
            for action in actions:
                typed = [usage(action)] if self._brief else []
                yield Entry(title_of(action.name.text), (*typed, *self._teller.routine(action)))
        if self._teller.put_off:
            yield Heading("For several of these")
            yield from points(self._teller.put_off)

    def special_rules(self) -> Iterator[Part]:
        yield from self._rules([each for each in self._book.all(n.Rule) if not ends_the_game(each)])

    def _rules(self, rules: list[n.Rule]) -> Iterator[Part]:
        # A trigger or ban outside any `rule` goes by its place, which is no title.
        for rule in sorted(rules, key=lambda each: each.name.text.isidentifier()):
            told = (*self._teller.rule(rule),)
            if not told:
                continue
            if rule.name.text.isidentifier():
                yield Entry(title_of(rule.name.text), told)
            else:
                yield from told

    def end(self) -> Iterator[Part]:
        secrecy = {
            ScoreSight.OPEN: "",
            ScoreSight.SECRET: "Until the end, you see only your own score.",
            ScoreSight.HIDDEN: "Until the end, no score is shown.",
        }[self._layout.goal.scores]
        yield from paragraphs(f"{self._goal()} {secrecy}")
        if score := (*self.routine("define", "score"),):
            yield Entry("Your score", score)
        yield from self._rules([*filter(ends_the_game, self._book.all(n.Rule))])
        for effect in self._endings:
            yield Entry(title_of(effect.name.text), (*self._teller.routine(effect),))

    def cards(self) -> Iterator[Part]:
        yield from components.cards(self._game)
        in_box = copies_in_box(self._game)
        cards = [card for card in self._book.all(n.Card) if card.name.text in in_box]
        untold = [
            Entry(one_line(card.name.text), (*self._teller.steps(blocks),))
            for card in cards
            if (blocks := self._excerpts.undescribed(card))
        ]
        terms = points(point for card in cards for point in self._teller.relied_on(card))
        if untold or terms:
            yield Heading("More about the cards")
            yield from untold
            yield from terms
