"""Reading a typed move, pick by pick, so that an illegal one is refused where it goes wrong.

For each kind of answer the compiler makes a reader from the same `choose` and `require` lines that
list the legal moves. The reader calls on `MoveParser` for each pick.
"""

from collections.abc import Sequence
from typing import Any

from cardwright import limits
from cardwright.engine.layout import Layout
from cardwright.engine.moves import Labels, Move, Option, Pick, label_of, printed_as
from cardwright.engine.position import Position
from cardwright.engine.selection import Groups
from cardwright.engine.signals import IllegalMove, Refused
from cardwright.engine.twins import look_alike
from cardwright.engine.values import CARD, SEAT
from cardwright.text import counted, fold, listing, printable, suggestion

_LISTS_SHOWN = 6


class _Slip(Refused):
    """The text names no move at all, so it is not a rule that refuses it."""

    def __init__(self, fault: str, advice: str = "") -> None:
        super().__init__(None, (fault + advice,))
        self.gist = f"{fault}." if advice else fault


class MoveParser:
    """The text of a move, and how far one reader has got with it."""

    def __init__(self, s: Position, text: str) -> None:
        self._s, self._layout, self._text = s, s.layout, text
        self.at = 0
        self._first_of: dict[str, Any] = {}
        self._aliases: set[str] = set()

    def verb(self, option: Option) -> bool:
        return self._take(fold(option.verb))

    def one(self, pick: Pick, groups: Groups, labels: Labels | None, zone: int) -> Any:
        self._take(fold(pick.word))
        left = self._labelled(pick, groups, labels)
        return self._item(pick, left, zone)

    def several(
        self, pick: Pick, groups: Groups, labels: Labels | None, zone: int, fewest: int, most: int
    ) -> tuple[Any, ...]:
        self._take(fold(pick.word))
        left = self._labelled(pick, groups, labels)
        picked = []
        if not self._take("nothing") and (self._text[self.at :] or not pick.is_if_able or fewest):
            picked.append(self._item(pick, left, zone))
            while self._take(",") or self._longest(left) or self._and(left):
                picked.append(self._item(pick, left, zone))
        if not fewest <= len(picked) <= most:
            amount = f"at least {fewest}" if len(picked) < fewest else f"at most {most}"
            wanted = str(fewest) if fewest == most else amount
            raise _Slip(f"Pick {wanted} here, not {len(picked)}.")
        if pick.is_ordered:
            return tuple(picked)
        order = {item: place for place, item in enumerate(i for group in groups for i in group)}
        return tuple(sorted(picked, key=order.__getitem__))

    def one_list(
        self, pick: Pick, groups: Groups, labels: Labels | None, zone: int, lists: Groups
    ) -> Sequence[Any]:
        """One of the lists on offer, with its items in any order."""
        first_of = {item: group[0] for group in groups for item in group}
        if pick.type.item != CARD:
            # A number, unlike a card, may be in a list more than once.
            groups = [[*group] * max(map(len, lists), default=0) for group in groups]
        picked = self.several(pick, groups, labels, zone, 0, limits.MOVE_TEXT)
        wanted = sorted([first_of[item] for item in picked])
        for each in lists:
            if sorted([first_of.get(item, 0) for item in each]) == wanted:
                return each
        role = pick.name.replace("_", " ")
        offered = [
            ", ".join(label_of(self._layout, pick.type.item, item, labels).text for item in each)
            for each in lists[: _LISTS_SHOWN + 1]
        ]
        if len(lists) > _LISTS_SHOWN:
            offered[-1] = "and others"
        raise _Slip(f"That cannot be the {role} here", f". Choose from: {'; '.join(offered)}.")

    def end(self) -> None:
        if rest := self._text[self.at :]:
            raise _Slip(f'The move is complete before "{rest}".')

    def _labelled(self, pick: Pick, groups: Groups, labels: Labels | None) -> dict[str, list[Any]]:
        left = {}
        for group in groups:
            label = label_of(self._layout, pick.type.item, group[0], labels).text
            left[label], self._first_of[label] = [*reversed(group)], group[0]
            if printed := printed_as(self._layout, pick.type, label):
                left[printed], self._first_of[printed] = left[label], group[0]
                self._aliases.add(printed)
        return left

    def _item(self, pick: Pick, left: dict[str, list[Any]], zone: int) -> Any:
        is_seat = (
            pick.type.item == SEAT or f"seat {self._text[self.at :].partition(' ')[0]}" in left
        )
        if is_seat and self._text[self.at : self.at + 1].isdigit() and not self._longest(left):
            self._text = f"{self._text[: self.at]}seat {self._text[self.at :]}"
        label = self._longest(left)
        name = self._longest(_card_names(self._layout)) if pick.type.item == CARD else ""
        if label and len(label) >= len(name):
            self._take(fold(label))
            if items := left[label] or self._look_alikes(pick, left, label):
                return items.pop()
            raise _Slip(f"You have no more of {label} to pick.")
        offered = [label for label, items in left.items() if items and label not in self._aliases]
        raise self._why_not(pick, name, offered, zone)

    def _look_alikes(self, pick: Pick, left: dict[str, list[Any]], label: str) -> list[Any]:
        """A name that is typed again may mean a twin that something points at."""
        first = self._first_of[label]
        if pick.type.item != CARD or not self._s.known[first] >> self._s.seat & 1:
            return []
        known = (x for x in left.values() if x and self._s.known[x[-1]] >> self._s.seat & 1)
        return next((items for items in known if look_alike(self._s, first, items[-1])), [])

    def _why_not(self, pick: Pick, name: str, offered: list[str], zone: int) -> Refused:
        rest, role = self._text[self.at :], pick.name.replace("_", " ")
        choices = f". Choose from {listing(offered, 'or')}." if offered else "."
        if not rest and not offered:
            return _Slip(f"There is no {role} to choose.")
        if not rest:
            return _Slip(f"The move is missing its {role}", choices)
        if not name:
            hint = suggestion(rest.split(",")[0], offered)
            return _Slip(f'"{rest}" is not a choice here', f"; {hint}" if hint else choices)
        return _Slip(self._why_not_card(pick, name, offered, zone))

    def _why_not_card(self, pick: Pick, name: str, offered: list[str], zone: int) -> str:
        s, role = self._s, pick.name.replace("_", " ")
        if twins := [label for label in offered if label.startswith(f"{name} (")]:
            return f"Say which {name}: {listing(twins, 'or')}."
        in_sight = self._layout.sees[zone] >> s.seat & 1
        if in_sight and all(self._layout.names[card] != name for card in s.zones[zone]):
            return f"{name} is not in {self._layout.zones[zone].label}."
        if pick.playable and all(self._layout.faces[face].name != name for face in pick.playable):
            return f"{name} has no action of its own."
        return f"{name} cannot be the {role} here."

    def _and(self, labels: dict[str, list[Any]]) -> bool:
        start = self.at
        if self._take("and") and self._longest(labels):
            return True
        self.at = start
        return False

    def _longest(self, labels: Sequence[str] | dict[str, Any]) -> str:
        return max((label for label in labels if self._starts(fold(label))), key=len, default="")

    def _starts(self, words: str) -> bool:
        after = self._text[self.at + len(words) :][:1]
        return self._text.startswith(words, self.at) and (after in " ," or words == ",")

    def _take(self, words: str) -> bool:
        if not words or not self._starts(words):
            return False
        self.at += len(words)
        self.at += self._text.startswith(" ", self.at)
        return True


def read(s: Position, text: str) -> Move:
    """The legal move that the text stands for. Raises IllegalMove, with the reason."""
    if len(text) > limits.MOVE_TEXT:
        raise IllegalMove(f"A move can be at most {counted(limits.MOVE_TEXT, 'letter')} long.")
    wanted = fold(text)
    for move in s.legal:
        if fold(str(move)) == wanted:
            return move
    furthest, refused = 0, None
    midway = s.picking and s.picking.moves
    for reader in () if midway else s.code.blocks[s.frame[0]].readers:
        typed, trial = MoveParser(s, wanted), s.copy()
        trial.fuel = limits.STEPS
        try:
            whole: Move | None = reader(trial, s.frame, typed)
        except Refused as refusal:
            # Of two readers that got as far, the one that a rule stopped has more to say.
            progress = 2 * typed.at + bool(refusal.mark)
            if progress > furthest:
                furthest, refused = progress, refusal
        else:
            if whole:
                s.picking = None
                return whole
    refused = refused or _no_such_move(s, wanted)
    if s.watch and refused.mark:
        s.watch(refused.mark)
    gist = refused.gist if isinstance(refused, _Slip) else ""
    raise IllegalMove(printable(s.layout.say(refused.template, refused.values)), printable(gist))


def _no_such_move(s: Position, text: str) -> _Slip:
    verbs = dict.fromkeys(move._option.verb for move in s.legal)
    choices = [str(move) for move in s.legal] if len(s.legal) <= 4 or s.picking else verbs
    start = f'"{text[:60]}" is not a move now' if text else "No move was given"
    return _Slip(start, f". You can: {listing(choices, 'or')}.")


def _card_names(layout: Layout) -> list[str]:
    return [face.name for face in layout.faces[1:]]
