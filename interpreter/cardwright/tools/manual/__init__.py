"""A game as patched, for players to read: a manual in three forms, and cards to print."""
