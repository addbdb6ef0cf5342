"""The steps of a scenario, each kind checked against a game and then carried out."""
