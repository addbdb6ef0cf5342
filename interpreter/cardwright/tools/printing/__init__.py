"""Cards for the box: sheets to cut out, images for a print shop, and Tabletop Simulator decks."""
