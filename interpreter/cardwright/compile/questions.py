"""Writes a decision. The same leading lines become the code that lists an option's legal moves,
and the code that reads a typed one and says why it is refused."""

from collections.abc import Callable
from functools import partial

from cardwright import ir
from cardwright.compile.answers import Answer, labels_of
from cardwright.compile.expressions import name_of
from cardwright.compile.game_module import GameModule
from cardwright.compile.module import Module
from cardwright.compile.offers import offer
from cardwright.compile.statements import StatementWriter
from cardwright.engine import values as t
from cardwright.engine.code import Function
from cardwright.engine.moves import Prompt, option_of
from cardwright.engine.replies import as_replies

#: The answers that do not say what they are to.
_BARE = ("yes", "no", "pass", "choose")


class Question:
    def __init__(
        self, module: Module, rule: str, ask: ir.Ask, writer: Callable[[], StatementWriter]
    ) -> None:
        """`writer` starts a function that is given the frame which asks."""
        self._module, self._ask, self._writer = module, ask, writer
        self.answers = [Answer(module, rule, ask.seat, option) for option in ask.options]
        assert isinstance(module, GameModule)
        prompt = Prompt(ask.prompt.template, partial(module.in_public, ask))
        for answer in self.answers:
            _note_played_card(answer)
            if not answer.option.rule and answer.option.verb in _BARE:
                answer.made.prompt = prompt
        self._has_mentions = bool(ask.prompt.operands) and any(a.made.prompt for a in self.answers)

    def offer(self, w: StatementWriter) -> None:
        """Pauses play, unless nothing is on offer."""
        seat = w.value(self._ask.seat)
        w.write("s.seat = A or nobody()\nout = []", A=seat)
        if piles := w.module.layout.top_piles:
            w.write("show_tops(s, A)", A=w.constant(piles))
        if any(answer.trial for answer in self.answers):
            w.write("veiled = None")
        with w.sharing_zones([answer.plan for answer in self.answers]):
            for answer in self.answers:
                offer(answer, w)
        with w.inside("if out: BODY"):
            if self._has_mentions:
                w.write("out = F(s, f, out)", F=w.constant(as_replies))
            w.write("s.frame = f\ns.legal = tuple(out)")
            selects = any(pick.amount for answer in self.answers for pick in answer.picks)
            w.write("return pose(s)" if selects else "return None")

    def for_people(self) -> tuple[Function, tuple[Function, ...]]:
        """The prompt and the readers. Bots need neither, so they are compiled when first used."""
        lazily = self._module.lazily
        return lazily(self._prompt), tuple(lazily(partial(self._reader, a)) for a in self.answers)

    def _prompt(self, name: str) -> None:
        w = self._writer()
        w.write("return (ALL,)", ALL=w.message(self._ask.prompt))
        w.define(name, ["s", "f"])

    def _reader(self, answer: Answer, name: str) -> None:
        w = self._writer()
        _read(answer, w)
        if self._has_mentions:
            w.write("return F(s, f, [M])[0]", F=w.constant(as_replies), M=answer.move(w))
        else:
            w.write("return M", M=answer.move(w))
        w.define(name, ["s", "f", "typed"])


def _note_played_card(answer: Answer) -> None:
    """A card's description must not reach a seat that does not see the card."""
    option, picks = answer.option, answer.made.picks
    played = picks[0] if option.action == "react" else next((p for p in picks if p.playable), None)
    # A card's action that is run in passing has picks and a text, but is not itself picked.
    if played or (picks and not option.rule):
        steps = (x for s in answer.steps.values() for x in (s.open, s.add, option_of(s.done)))
        for made in (answer.made, *steps):
            made.is_a_cards, made.played = True, played


def _read(answer: Answer, w: StatementWriter) -> None:
    w.rule = answer.option.rule or w.rule
    w.write("if not typed.verb(A): return None", A=w.constant(answer.made))
    described = iter(answer.made.picks)
    for line in answer.lines:
        w.at(line.span)
        if isinstance(line, ir.Assign):
            w.assign(line.local, line.value)
        elif isinstance(line, ir.Require):
            w.refuse_unless(line)
        else:
            zone, groups = answer.zones[line.item], answer.groups(w, line)
            given = [
                w.constant(next(described)),
                groups,
                w.name(labels_of(line)),
                w.emit(zone or ir.blank(t.ZONE)),
            ]
            pattern = "X = typed.one(ALL)"
            if line.amount:
                given += answer.amount(w, line, w.tree("sum([len(x) for x in G])", G=groups))
                pattern = "X = typed.several(ALL)"
            elif line.is_of_lists:
                given.append(answer.lists(w, line))
                pattern = "X = typed.one_list(ALL)"
            w.write(pattern, X=name_of(line.item), ALL=given)
    w.write("typed.end()")
    if answer.trial:
        w.write(
            "veiled = veil(s, s.seat)\nT = A\nif T: raise T",
            T=w.module.fresh("t"),
            A=answer.foreseen(w),
        )
