import pytest


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Games that are saved unasked must not land in the developer's own folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardwright.cli.table.keeper._folder", lambda: tmp_path / "kept")
