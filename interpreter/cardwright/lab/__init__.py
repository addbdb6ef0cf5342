"""Tools built on games: scenarios, snapshots, diff, simulation and reports."""
