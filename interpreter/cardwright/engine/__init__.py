"""Runs a compiled game: positions, knowledge, decisions and chance.

A position is private to the engine and the back ends. Everything else holds a `State`, reads it
through `observer` and `readings`, and changes it through moves or the `editor`.
"""
