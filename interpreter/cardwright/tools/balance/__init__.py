"""The balance lab: many games between bots, their figures, and what those mean for a designer."""
