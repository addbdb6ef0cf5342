"""What a designer runs on a game: diff, the balance lab and the manual."""
