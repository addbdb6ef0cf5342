"""The terminal table: it draws scenes, and reads what is typed."""
