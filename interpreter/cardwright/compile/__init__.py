"""Checked game to Python `ast`, and so to rules that the engine can run."""
