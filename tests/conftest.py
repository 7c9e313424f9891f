import os

import pytest

import soccer_envs
from fetch_task import FETCH
from race_task import race
from soccer_envs.catalogue import CATALOGUE

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")  # The human render mode needs no screen.
# Keeps Ray on loopback. It reads this when it is imported, which other libraries do too.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

soccer_envs.register(FETCH)
soccer_envs.register(race)

FOLDER_OF = {"pass_selection": "passing", "marking": "off_the_ball", "positioning": "off_the_ball"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that need the same kernels go to one worker, or both would compile them."""
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        task = next(
            (given[key] for key in ("name", "task") if str(given.get(key)) in CATALOGUE), None
        )
        item.add_marker(pytest.mark.xdist_group(FOLDER_OF.get(task, task) or item.path.parent.name))


@pytest.fixture
def eager_threads(monkeypatch):
    """Share even the smallest batch between threads, row by row."""
    monkeypatch.setattr("soccer_envs.runner.threads.LEAST_SECONDS", 1e-12)
    monkeypatch.setattr("soccer_envs.runner.threads.LEAST_PIECE_SECONDS", 0.0)
    monkeypatch.setattr("soccer_envs.runner.threads.LONGEST_PAUSE", 0)
