import gc
import os
import sys
from functools import lru_cache

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from cardwright.game import Build, Game
from cardwright.project.loader import StoredLoader
from cardwright.syntax import keywords
from support import GAMES, RAID

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")
# Hypothesis would parse all our source for constants to try. That takes ten seconds, and makes a
# seeded test's examples change with every edit. It has no setting for this.
providers._get_local_constants = lambda: providers._local_constants

# Container images often set this, and then each process that a test starts compiles every module.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Loading a game makes many objects and little garbage. The usual threshold adds a quarter to it.
gc.set_threshold(50_000, 20, 100)
# Tests load the same rules, or copies with one line changed, again and again. A block's parse tree
# depends on its text alone, and nothing alters it.
keywords.parse = lru_cache(maxsize=20_000)(keywords.parse)

_shared_games = {}


def pytest_collection_finish():
    gc.freeze()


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


@pytest.fixture
def shared_games(monkeypatch):
    """For tests of commands and saves that are not about loading: the same rules are checked and
    compiled once. That goes for the rules in a save, and for files that no test changes."""
    load_afresh = Game.__init__

    def load(game, loader, players, options, build=Build.FAST):
        if isinstance(loader, StoredLoader):
            rules = loader.sources
        elif _is_unchanging(loader):
            rules = loader._game
        else:
            return load_afresh(game, loader, players, options, build)
        key = repr((rules, players, options, build))
        if key not in _shared_games:
            load_afresh(game, loader, players, options, build)
            _shared_games[key] = vars(game)
        return vars(game).update(_shared_games[key])

    monkeypatch.setattr(Game, "__init__", load)


def _is_unchanging(loader):
    name = loader._game
    is_bundled = name in GAMES and not any(map(os.path.exists, (name, f"{name}.rules")))
    return not loader._variants and (is_bundled or name == str(RAID))
