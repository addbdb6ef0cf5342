"""A game being played: its seats, its record, undo and saves."""
