"""The answer to a request that a session cannot meet."""


class Declined(Exception):
    """Its text is the reason, in a player's words. Nothing has changed."""
