"""Scenarios: running them, their snapshots and coverage, and the pytest plugin."""
