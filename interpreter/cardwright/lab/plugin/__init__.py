"""The pytest plugin. Every pytest run imports it, so it loads nothing until it meets a scenario."""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".rules" or not _might_hold_scenarios(file_path):
        return None
    from cardwright.lab.plugin.collection import collector

    return collector(file_path, parent)


def _might_hold_scenarios(path: Path) -> bool:
    """Other programs have .rules files too. Without its zero bytes, UTF-16 reads as ASCII."""
    from cardwright.limits import FILE_BYTES

    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES)
    except OSError:
        data = b""
    return path.parent.name == "scenarios" or b"scenario" in data.replace(b"\0", b"").lower()
