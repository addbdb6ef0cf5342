"""The pytest plugin. Every pytest run imports it, so it loads nothing until it meets a scenario."""

from pathlib import Path

import pytest

from cardwright.scenarios.file_kind import belongs_to_a_game


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".rules" or not belongs_to_a_game(file_path):
        return None
    from cardwright.scenarios.plugin.collection import collector

    return collector(file_path, parent)
