"""One game's tokens and tensor, which both adapters share."""

from array import array
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from cardwright.engine import spelling
from cardwright.engine.encoding import Encoding
from cardwright.engine.moves import Move
from cardwright.engine.observer import table_of
from cardwright.engine.spelling import Alphabet, Deed, Spelling
from cardwright.engine.state import State
from cardwright.game import Game
from cardwright.research.marks import Marks
from cardwright.research.survey import survey

Tensor = NDArray[np.float32]
_FLOAT = np.dtype(np.float32)
#: For each seat: what everybody saw of its last move.
Deeds = tuple[Deed, ...]


class Codec:
    def __init__(self, game: Game) -> None:
        program = game._checker.program  # noqa: SLF001
        self.survey = found = survey(program)
        self.layout = layout = program.layout
        self.alphabet = Alphabet(layout, found.verbs, found.picked, found.texts, found.needs_digits)
        #: A space of actions cannot be empty, even if the game asks nothing.
        self.tokens = tuple(self.alphabet.names) or (spelling.DONE,)
        self.no_deeds: Deeds = (Deed(),) * layout.seats
        self._encoding = encoding = Encoding(layout, found.questions, found.texts)
        self._marks = Marks(encoding, layout, found)
        picks_numbers = any(map(spelling.is_number, found.picked))
        self._last_moves = encoding.add("last moves", layout.seats, len(self.tokens))
        self._last_numbers = encoding.add("last numbers", layout.seats * picks_numbers)
        self._spelt = encoding.add("spelt", 2 * found.needs_digits, len(self.tokens))
        self._number = encoding.add("number", 2 * picks_numbers)
        self._picks_numbers, self.size = picks_numbers, encoding.size
        self._zeros = array("f", bytes(4 * encoding.size))

    def tensor(self, state: State, seat: int, deeds: Deeds, spelt: Spelling | None) -> Tensor:
        """`spelt` is the move under way, if it is this seat's."""
        out: Any = self._zeros[:]
        self._encoding.write(state, seat, out)
        if self._marks.is_needed:
            self._marks.write(table_of(state, seat), out)
        count, start = len(self.tokens), self._last_moves
        for tokens, _ in deeds:
            for token in tokens:
                out[start + token] += 1
            start += count
        if self._picks_numbers:
            for place, deed in enumerate(deeds, self._last_numbers):
                out[place] = deed.number
        if spelt and self.survey.needs_digits:
            so_far = (*spelling.picked_so_far(self.alphabet, state), *spelt.tokens)
            for place, token in enumerate(so_far, 1):
                out[self._spelt + token] += 1
                out[self._spelt + count + token] = place
            if self._picks_numbers:
                out[self._number], out[self._number + 1] = spelt.number()
        return np.frombuffer(out, _FLOAT)

    def parts(self, tensor: Tensor) -> dict[str, Tensor]:
        """Views of the tensor, or of a batch of them, by name."""
        batch = tensor.shape[:-1]
        return {
            name: tensor[..., start : start + np.prod(shape)].reshape(*batch, *shape)
            for name, (start, shape) in self._encoding.parts.items()
        }

    def deeds_after(self, deeds: Deeds, seat: int, move: Move) -> Deeds:
        deed = spelling.in_public(self.alphabet, move)
        return deeds if deed is None else (*deeds[: seat - 1], deed, *deeds[seat:])

    def refusal(self, action: object, spelt: Spelling) -> str:
        def told(token: Any) -> str:
            is_token = isinstance(token, int | np.integer) and 0 <= token < len(self.tokens)
            return f'{token} ("{self.tokens[token]}")' if is_token else repr(token)

        choices = sorted(spelt.choices)
        offered = ", ".join(map(told, choices[:12])) + ", ..." * (len(choices) > 12)
        return f"The action {told(action)} is not legal now. The mask allows {offered}."


_CODECS: WeakKeyDictionary[Game, Codec] = WeakKeyDictionary()


def codec_of(game: Game) -> Codec:
    if game not in _CODECS:
        _CODECS[game] = Codec(game)
    return _CODECS[game]
