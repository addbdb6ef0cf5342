"""The cards as they looked at a git revision, with the pictures and fonts that they had then."""

from collections.abc import Mapping, Sequence

from cardwright.game import Game
from cardwright.present.faces import Faces
from cardwright.project.face_words import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardwright.tools.diff.revisions import checked_out
from cardwright.tools.printing.order import Item, items_of


def items_at(
    revision: str,
    game: str,
    variants: Sequence[str],
    players: int | None,
    options: Mapping[str, object],
    types: Sequence[str],
) -> list[Item]:
    """A picture that the revision lacks is no fault: its card had none then, and so has changed."""
    with checked_out(revision, game, variants, (*PICTURE_SUFFIXES, *FONT_SUFFIXES)) as old:
        then = Game(old.loader, players, options)
        return items_of(then, Faces(then), types)
