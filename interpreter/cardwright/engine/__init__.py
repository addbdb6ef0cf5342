"""Runs a compiled game: state, zones, knowledge, decisions and chance."""
