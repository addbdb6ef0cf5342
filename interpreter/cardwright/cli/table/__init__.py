"""The table: what `play`, `resume` and `replay` draw, and how they read what is typed."""
