"""The typed form to Python `ast`, and so to rules that the engine can run."""
