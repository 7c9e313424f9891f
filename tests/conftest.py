import os

import pytest

import soccer_envs
from fetch_task import FETCH
from race_task import race

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")  # The human render mode needs no screen.

soccer_envs.register(FETCH)
soccer_envs.register(race)


@pytest.fixture
def eager_threads(monkeypatch):
    """Share even the smallest batch between threads, row by row."""
    monkeypatch.setattr("soccer_envs.runner.threads.LEAST_SECONDS", 1e-12)
    monkeypatch.setattr("soccer_envs.runner.threads.LEAST_PIECE_SECONDS", 0.0)
    monkeypatch.setattr("soccer_envs.runner.threads.LONGEST_PAUSE", 0)
