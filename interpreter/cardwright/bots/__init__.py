"""Players that see the game through views and samples."""
