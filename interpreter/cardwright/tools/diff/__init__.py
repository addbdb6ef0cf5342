"""What a change to a rulebook does: the lines that differ, and where play then goes another way."""
