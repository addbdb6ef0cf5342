"""Finding and reading a game's files, and laying its variants over it."""
