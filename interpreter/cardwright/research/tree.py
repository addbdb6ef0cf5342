"""A game as a tree of chance outcomes and tokens. A node never changes, so states share them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cardwright.engine import spelling, undecided
from cardwright.engine.moves import Move
from cardwright.engine.signals import IllegalMove
from cardwright.engine.spelling import Spelling
from cardwright.engine.undecided import Draw, Luck, Pause
from cardwright.engine.values import CARD, Type
from cardwright.game import Game, unstarted
from cardwright.research.codec import Deeds, Tensor, codec_of
from cardwright.research.rewards import rewards
from cardwright.research.sketch import sketch

CHANCE, OVER = -1, 0
#: A pick among more values than this is narrowed down over several nodes.
_MOST_VALUES = 100
#: Solvers walk a tree again and again, so the nodes that are likely to be met again are kept.
_KEPT_NODES, _KEPT_RARITY = 200_000, 200_000
#: Each outcome runs the step again. Once this many are decided in one step the tree is too large
#: to walk anyway, and the rest of the pile is decided without running it.
_DECIDED_ONE_BY_ONE = 16

#: An action, or the seat and the seed of a sample.
Step = int | tuple[int, int]


class _Chance(NamedTuple):
    """A step of the rules that waits for an outcome."""

    #: None for the set-up.
    move: Move | None
    luck: Luck
    key: object
    kind: Type
    options: Sequence[Any]
    others: Sequence[object]


class Tree:
    def __init__(self, game: Game, max_moves: int) -> None:
        self.codec, self.max_moves = codec_of(game), max_moves
        self.unstarted, self.room = unstarted(game, 0), _KEPT_NODES
        cards = len(self.codec.layout.names) - 1
        self.most_outcomes = max(cards, _MOST_VALUES if self.codec.survey.draws_values else 1)
        self.root = Node(self, None, 0, None, self.codec.no_deeds)
        self.root.run(None, {})

    def node(self, steps: Sequence[Step]) -> Node:
        node = self.root
        for step in steps:
            node = node.sampled(*step) if isinstance(step, tuple) else node.child(step)
        return node


class Node:
    __slots__ = (
        "_chance", "_children", "_deeds", "_given", "_made", "_path", "_spelling", "_text",
        "actions", "pause", "rarity", "seat", "tree",
    )  # fmt: skip

    def __init__(self, tree: Tree, path: Any, made: int, pause: Pause | None, deeds: Deeds) -> None:
        self.tree, self._path, self._made, self._deeds = tree, path, made, deeds
        #: The latest. Before the set-up has had its chance there is none.
        self.pause = pause
        #: Who chooses, or CHANCE or OVER; and from what.
        self.seat, self.actions = OVER, list[int]()
        #: The product of the numbers of actions on the way here, while that is small.
        self.rarity = 1
        self._chance: _Chance | None = None
        self._spelling: Spelling | None = None
        self._given: tuple[int, ...] = ()
        self._children: dict[int, Node] = {}
        self._text = ""

    def child(self, action: int) -> Node:
        if found := self._children.get(action):
            return found
        if action not in self.actions:
            raise IllegalMove(self._refusal(action))
        new = self._next(action)
        new.rarity = min(self.rarity * len(self.actions), _KEPT_RARITY**2)
        if self._chance:
            new.go_on(self._chance, self._outcomes()[action])
        else:
            new.spell(self, action)
        if new.rarity <= _KEPT_RARITY and self.tree.room:
            self._children[action] = new
            self.tree.room -= 1
        else:
            new.rarity = max(new.rarity, _KEPT_RARITY + 1)
        return new

    def sampled(self, seat: int, seed: int) -> Node:
        """A node that the seat cannot tell from this one, though no actions lead to it."""
        assert self.pause and not self._chance
        new = self._next((seat, seed))
        new.rarity = _KEPT_RARITY**2
        new.arrive(undecided.sampled(self.pause, seat, seed))
        for token in self._given if seat == self.seat else ():
            new.spell(new, token)
        return new

    def steps(self) -> list[Step]:
        found, path = [], self._path
        while path:
            path, step = path
            found.append(step)
        return found[::-1]

    def odds(self) -> list[tuple[int, float]]:
        outcomes = self._outcomes() if self._chance else {}
        total = sum(map(len, outcomes.values()))
        return [(action, len(options) / total) for action, options in outcomes.items()]

    def outcome_in_words(self, action: int) -> str:
        layout, chance = self.tree.codec.layout, self._chance
        if chance and chance.kind != CARD and action in self.actions:
            options = self._outcomes()[action]
            ends = dict.fromkeys(layout.show(chance.kind, options[end]) for end in (0, -1))
            return " to ".join(ends)
        if not 0 <= action < len(layout.names) - 1:
            return f"outcome {action}"
        copies = layout.faces[layout.face_of[action + 1]].cards
        copy = f" #{copies.index(action + 1) + 1}" if len(copies) > 1 else ""
        return layout.names[action + 1] + copy

    def returns(self) -> list[float]:
        if self.seat == OVER and self.pause:
            return rewards(self.pause.state)
        return [0.0] * self.tree.codec.layout.seats

    def key(self, seat: int) -> str:
        """The seat's information key, and then the tokens that it has given of its move."""
        return " ".join([self.pause.key(seat) if self.pause else "", *self.given(seat)])

    def given(self, seat: int) -> Iterator[str]:
        return (self.tree.codec.tokens[token] for token in self._given if seat == self.seat)

    def tensor(self, seat: int) -> Tensor:
        state = self.pause.state if self.pause else self.tree.unstarted
        spelt = self._spelling if seat == self.seat else None
        return self.tree.codec.tensor(state, seat, self._deeds, spelt)

    def __str__(self) -> str:
        if not self._text:
            pause, chance = self.pause, self._chance
            lines = [sketch(pause.state, pause.packs) if pause else "Before the set-up"]
            if self._given:
                lines.append(f"Spelt: {' '.join(self.given(self.seat))}")
            if chance:
                lines += [f"Played: {chance.move}"] if chance.move else []
                lines.append(f"Drawn: {[*chance.luck.values()]}, of {len(chance.options)}")
            self._text = "\n".join(lines)
        return self._text

    # The rest is for a node that is being made.

    def run(self, move: Move | None, luck: Luck) -> None:
        """Runs the rules on, as far as this luck takes them."""
        try:
            if self.pause and move:
                pause = undecided.played(self.pause, move, luck)
                seat = self.pause.state.seat or 0
                self._deeds = self.tree.codec.deeds_after(self._deeds, seat, move)
                self._made += 1
            else:
                pause = undecided.begun(self.tree.unstarted, luck)
        except Draw as draw:
            self._wait(_Chance(move, luck, draw.key, draw.kind, draw.options, draw.others))
        else:
            self.arrive(pause)

    def _next(self, step: Step) -> Node:
        return Node(self.tree, (self._path, step), self._made, self.pause, self._deeds)

    def _wait(self, chance: _Chance) -> None:
        self.seat, self._chance = CHANCE, chance
        self.actions = [*self._outcomes()]

    def arrive(self, pause: Pause) -> None:
        self.pause, state = pause, pause.state
        if state.seat and self._made < self.tree.max_moves:
            self.seat = state.seat
            self._offer(spelling.begin(self.tree.codec.alphabet, state))

    def _offer(self, spelt: Spelling) -> None:
        self._spelling, self.actions = spelt, sorted(spelt.choices)

    def spell(self, before: Node, token: int) -> None:
        assert before._spelling
        following = before._spelling.after(token)
        if isinstance(following, Spelling):
            self.seat, self._given = before.seat, (*before._given, token)
            self._offer(following)
        else:
            self.run(following, {})

    def _outcomes(self) -> dict[int, list[Any]]:
        """Each action, with the options that it leaves. A card's action is its number, from 0."""
        assert self._chance
        counts = Counter(self._chance.options)
        if self._chance.kind == CARD and 0 not in counts:
            return {card - 1: [card] * count for card, count in counts.items()}
        size = -(-len(counts) // self.tree.most_outcomes)
        found: dict[int, list[Any]] = {}
        for place, (option, count) in enumerate(counts.items()):
            found.setdefault(place // size, []).extend([option] * count)
        return found

    def go_on(self, chance: _Chance, left: list[Any]) -> None:
        if left[0] != left[-1]:
            self._wait(chance._replace(options=left))
            return
        luck = {**chance.luck, chance.key: left[0]}
        if len(luck) >= _DECIDED_ONE_BY_ONE and len(chance.others) > 1:
            options = [card for card in chance.options if card != left[0]]
            key, *others = chance.others
            self._wait(chance._replace(luck=luck, key=key, options=options, others=others))
        else:
            self.run(chance.move, luck)

    def _refusal(self, action: int) -> str:
        if self._spelling:
            return self.tree.codec.refusal(action, self._spelling)
        return f"Chance has no outcome {action} here." if self._chance else "The game is over."
