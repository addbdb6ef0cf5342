import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_state_folder(tmp_path_factory):
    """`play` leaves a save there when a rule fails."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture
def own_folders(tmp_path, monkeypatch):
    """Games that are saved unasked must not land in the developer's own folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardwright.session.autosave._folder", lambda: tmp_path / "kept")
