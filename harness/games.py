"""Bundled games, each loaded once for all who play it in one process."""

from functools import cache

import cardwright


def bundled(name, players=None, variants=()):
    """Not for a test that alters how games are checked or compiled: it would find the work done, or
    leave its own to the tests that follow."""
    return _loaded(name, players, tuple(variants))


_loaded = cache(cardwright.load)
