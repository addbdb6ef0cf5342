"""Pairs of games on one seed that differ in one thing: who plays a seat, or a card it is dealt.

A card is dealt by changing places with another in a shuffle. So the rules deal it as they would
any card, and no seat can tell that anything was arranged.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from cardwright.bots.simple import pick
from cardwright.diagnostics import RulebookError
from cardwright.engine.editor import Editor
from cardwright.engine.observation import Outcome
from cardwright.engine.usage import Deal, deals_to, usage_of
from cardwright.game import Game, unstarted
from cardwright.tools.balance.job import Job
from cardwright.tools.balance.playing import Played, play
from cardwright.tools.balance.terms import Goal

#: A seat that has been dealt nothing after this many moves is taken never to be.
_MOVES_TO_A_DEAL = 60


class Worth(NamedTuple):
    """What a finished game came to for one seat. A draw is no win."""

    won: bool
    score: int


class Trial(NamedTuple):
    with_it: Worth
    without_it: Worth


def skill(job: Job, seed: int, usual: Played) -> Trial | None:
    """One seat is played by its bot or at random, while the others play at random. Where they all
    play together, it is all the bots or none."""
    version, seat, chance = job.versions[0], _seat(job, seed), ["random"] * len(job.bots)
    game, skilled = version.pairing(seed).game, usual
    if version.terms.goal is Goal.CONTEST:
        names = [*chance[: seat - 1], job.bots[0], *chance[seat:]]
        skilled = play(game, names, seed, job.max_turns)
    return _trial(job, seat, skilled, play(game, chance, seed, job.max_turns))


def causes(job: Job, seed: int, usual: Played) -> Iterator[tuple[str, Trial]]:
    """For each card: a seat's first cards hold one copy of it, or hold another card in its place.
    The game without it is most often the usual one, which is not played again."""
    game, seat = job.versions[0].pairing(seed).game, _seat(job, seed)

    def played(deal: Deal, order: Sequence[str]) -> Played:
        def arranged(drawn: Outcome, options: Sequence[str]) -> Sequence[str] | None:
            return order if (drawn.rule, drawn.occurrence) == (deal.rule, deal.occurrence) else None

        if order == deal.order:
            return usual
        return play(game, job.seating(seed), seed, job.max_turns, arranged)

    deals = _first_deals(game, seed, seat)
    for card in job.causes:
        deal = next((each for each in deals if card in each.order), None)
        if deal and (orders := _orders(deal, card, Random(f"{seed}:{card}"))):
            with_it, without_it = (played(deal, order) for order in orders)
            held = usage_of(with_it.state)
            was_dealt = card in held.drawn[seat - 1] or card in held.gained[seat - 1]
            if was_dealt and (trial := _trial(job, seat, with_it, without_it)):
                yield card, trial


def _seat(job: Job, seed: int) -> int:
    """It goes round the table, and round the bots too when they rotate."""
    seats = len(job.bots)
    turned = (seed - 1) // seats if job.rotate else 0
    return (seed - 1 + turned) % seats + 1


def _first_deals(game: Game, seed: int, seat: int) -> list[Deal]:
    """Any moves before the deal are made at random, so as to favour neither game of a pair."""
    state, rng = unstarted(game, seed), Random(f"{seed}:deal")
    with suppress(RulebookError):
        Editor(state).begin()
        for _ in range(_MOVES_TO_A_DEAL):
            if state.result or deals_to(state, seat):
                break
            state.play(state.moves()[pick(rng, len(state.moves()))])
    return deals_to(state, seat)


def _orders(deal: Deal, card: str, rng: Random) -> tuple[tuple[str, ...], ...]:
    """The shuffle with the card and without it, or nothing if the seat must be dealt it anyway."""
    order, own = [*deal.order], deal.places

    def swap(place: int, others: list[int]) -> None:
        other = others[pick(rng, len(others))]
        order[place], order[other] = order[other], order[place]

    for place in own:
        if order[place] == card:
            others = [x for x, name in enumerate(order) if name != card and x not in own]
            if not others:
                return ()
            swap(place, others)
    without_it = tuple(order)
    swap(own[pick(rng, len(own))], [x for x, name in enumerate(order) if name == card])
    return tuple(order), without_it


def _trial(job: Job, seat: int, *games: Played) -> Trial | None:
    terms, worths = job.versions[0].terms, []
    for game in games:
        if game.fault or not (result := game.state.result):
            return None
        has_won = seat in result.winners and not terms.is_draw(result.winners)
        worths.append(Worth(has_won, result.scores[seat]))
    return Trial(*worths)
