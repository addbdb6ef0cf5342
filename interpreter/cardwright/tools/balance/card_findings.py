"""What the figures say of single cards."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from cardwright.text import counted, listing, shell_command
from cardwright.tools.balance import wording
from cardwright.tools.balance.card_figures import CardRow
from cardwright.tools.balance.effects import Effect
from cardwright.tools.balance.figures import Figures
from cardwright.tools.balance.finding import ALWAYS, Finding
from cardwright.tools.balance.intervals import FEW, wilson
from cardwright.tools.balance.wording import percent, rate_range

_CARDS_NAMED = 2
#: A smaller lead in wins is not worth a designer's time, however sure it is.
_LEAST_LEAD = 0.02
#: Seats that use a typical card of its type, past which a card's having none is not bad luck.
_OFTEN = 10
_UNUSED_WEIGHT = 0.05


def of_cards(figures: Figures, names: set[str]) -> Iterator[Finding]:
    """Of the cards with those names, each set beside the rest of its type."""
    types = defaultdict[str, list[CardRow]](list)
    for row in figures.by_card:
        types[row.type].append(row)
    # What a card causes says more than what goes with it.
    unmeasured = names - {effect.name for effect in figures.causes}
    strong = [each for rows in types.values() for each in _strong(figures, rows, unmeasured)]
    yield from sorted(strong, key=lambda each: -each.weight)[:_CARDS_NAMED]
    for rows in types.values():
        yield from _idle(figures, rows, names)


def of_causes(figures: Figures) -> Iterator[Finding]:
    clear = [effect for effect in figures.causes if effect.verdict == "clear"]
    helping = [effect for effect in clear if _helps(figures, effect)]
    harming = [effect for effect in reversed(clear) if effect not in helping]
    for effects, verb in ((helping, "helps"), (harming, "harms")):
        if effects:
            first, others = effects[0], [effect.name for effect in effects[1:]]
            detail = f"Against another card in its place, it {_does(figures, first)}."
            detail += f" So, less, for {listing(others, most=5)}." if others else ""
            headline = f"{first.name} {verb} the seat that is dealt it."
            yield Finding("notice", headline, detail, ALWAYS)
    if figures.causes and not clear:
        changes = [x.score if figures.by_score else x.wins for x in figures.causes]
        reach = median((change.high - change.low) / 2 for change in changes)
        size = f"{reach:.2g} in score" if figures.by_score else f"{100 * reach:.0f} points"
        headline = f"None of {len(changes)} cards makes a clear difference to its seat."
        if len(changes) == 1:
            headline = f"Being dealt {figures.causes[0].name} makes no clear difference."
        detail = f"An effect of under about {size} would not show in so few games."
        yield Finding("plain", headline, detail, ALWAYS)
    if figures.undealt:
        headline = f"{listing(figures.undealt, most=6)} could not be tried."
        detail = "A card is tried only if a shuffle can put it among a seat's first cards."
        yield Finding("plain", headline, detail, ALWAYS)


def _helps(figures: Figures, effect: Effect) -> bool:
    if figures.by_score:
        return (effect.score.value < 0) == figures.lowest_wins
    return effect.wins.value > 0


def _does(figures: Figures, effect: Effect) -> str:
    change, interval = wording.signed(
        effect.score if figures.by_score else effect.wins, not figures.by_score
    )
    what = f"the score by {change}" if figures.by_score else f"the wins by {change} points"
    return f"changes {what} ({interval}), over {counted(effect.pairs, 'pair')} of games"


def _strong(figures: Figures, rows: list[CardRow], names: set[str]) -> Iterator[Finding]:
    """Only of cards that are drawn. A card that is won or bought goes to seats that do well."""
    if figures.by_score:
        return
    rows = [row for row in rows if row.basis == "drawn" and not row.is_common]
    won, seats = sum(row.won_with.count for row in rows), sum(row.won_with.of for row in rows)
    for row in rows:
        rate = row.won_with
        peers = wilson(won - rate.count, seats - rate.of)
        bar = max(row.won_without.high, peers.high if peers.of >= FEW else 0)
        lead = wilson(rate.count, rate.of, len(figures.by_card)).low - bar
        if row.card in names and lead > _LEAST_LEAD:
            detail = (
                f"Seats that drew it won {percent(rate.value)} of their games "
                f"({rate_range(rate)}), and others {percent(row.won_without.value)}. That is a "
                f"correlation: to test the card, use {shell_command('--cause', row.card)}."
            )
            yield Finding("notice", f"{row.card} may be too strong.", detail, lead * row.had.value)


def _idle(figures: Figures, rows: list[CardRow], names: set[str]) -> Iterator[Finding]:
    """Cards that are never put to the use that most of their type have."""
    ways = [row.use for row in rows if row.use]
    way = max(ways, key=ways.count, default="")
    busy = [row.played.count for row in rows if row.use == way]
    if not way or "..." in way or 2 * len(busy) < len(rows) or median(busy) < _OFTEN:
        return
    was_drawn = any(row.had.count for row in rows if row.use == way and row.basis == "drawn")
    idle = [
        row.card
        for row in rows
        if row.use != way
        and row.card in names
        and row.card not in figures.passive
        and (not was_drawn or (row.basis == "drawn" and row.had.count >= _OFTEN))
    ]
    if idle:
        never = "never used" if {*idle} <= {*figures.unused} else f'never used for "{way}"'
        yield Finding(
            "notice",
            f"{listing(idle, most=6)} {'were' if idle[1:] else 'was'} {never}.",
            f'Most other {rows[0].type} cards were often used for "{way}". Either the rules never '
            "allow it, or these bots see no gain in it.",
            _UNUSED_WEIGHT,
        )
