"""What a bot is asked to do at one decision."""

from cardwright.kernel.subset import Ints, record


@record
class Task:
    is_greedy: bool
    task_seed: int
    #: The playouts that it can count on. This sets how far it looks.
    expected: int
    chooser: int
    seat_count: int
    #: For each move: how often the seat has made it from this same arrangement of the cards.
    repeats: Ints
    #: The game's goal.
    wants_lowest: bool
    wants_amount: bool
    is_shared: bool
    has_score: bool
    has_progress: bool
