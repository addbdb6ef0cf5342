"""A game as patched, for players to read: a leaflet, as text, Markdown, a web page or a PDF."""
