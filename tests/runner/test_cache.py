"""Numba's disk cache has two ways to run stale or foreign code without a word."""

import os
import subprocess
import sys
from dataclasses import replace
from enum import Enum
from types import ModuleType
from typing import NamedTuple
from unittest.mock import Mock

import cloudpickle
import numba
import numpy as np
import pytest

from fetch_task import FETCH
from soccer_envs import Runner
from soccer_envs.runner.compiler import kernel, template
from soccer_envs.runner.fingerprint import fingerprint
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.world import Ball
from soccer_policies.neuro_hassle.stack import stack_record

HELPER = """
from soccer_envs.sim.jit import jit
import constants

@jit
def answer():
    return constants.BASE + {step}
"""
TASK = """
from dataclasses import replace
from fetch_task import FETCH
from soccer_envs.sim.jit import jit
import helper

def make(offset):
    @jit
    def observe(game, params, seat, out):
        out[0] = out[1] = helper.answer() + offset

    return replace(FETCH, observe=observe)
"""
MAIN = """
import sys, soccer_envs, task
runners = [soccer_envs.Runner(task.make(float(offset))) for offset in sys.argv[1:]]
for runner in runners * 2:
    print(int(runner.reset().observations[0, 0, 0]))
"""


def test_cached_kernels_follow_edits_and_never_mix(tmp_path):
    cache = tmp_path / "cache"
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    variables = {"NUMBA_CACHE_DIR": str(cache), "PYTHONPATH": paths}
    (tmp_path / "task.py").write_text(TASK)

    def observed(base, step, *offsets, home="first"):
        (tmp_path / "constants.py").write_text(f"BASE = {base}")
        (tmp_path / f"{home}.py").write_text(HELPER.format(step=step))
        (tmp_path / "helper.py").write_text(f"from {home} import answer")
        command = [sys.executable, "-B", "-c", MAIN, *map(str, offsets)]
        output = subprocess.check_output(command, env=os.environ | variables, cwd=tmp_path)
        return [int(word) for word in output.split()]

    # Two tasks whose hooks share every name are compiled apart, and then meet in one process.
    assert observed(10, 1, 0) == [11, 11]
    assert observed(10, 1, 100) == [111, 111]
    files = {path: path.stat().st_mtime_ns for path in cache.rglob("*.nbc")}
    assert observed(10, 1, 0, 100) == [11, 111, 11, 111]
    assert len(files) == 2
    assert files == {path: path.stat().st_mtime_ns for path in cache.rglob("*.nbc")}

    assert observed(10, 2, 0) == [12, 12]  # An edited callee in another file.
    assert observed(20, 2, 0) == [22, 22]  # An edited constant in a third.
    (tmp_path / "first.py").unlink()
    assert observed(20, 2, 0, home="second") == [22, 22]  # The cache names a module that is gone.


def test_closures_compile_after_the_trip_to_a_worker_process(tmp_path, monkeypatch):
    """SubprocVecEnv and AsyncVectorEnv send a policy's `opponent_options` by cloudpickle."""
    new_ball = stack_record(Ball)

    @inline
    def answer():
        return new_ball().x + 7.0

    @jit
    def observe(game, params, seat, out):
        out[0] = out[1] = answer()

    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path))
    arrived = cloudpickle.loads(cloudpickle.dumps(observe))
    assert Runner(replace(FETCH, observe=arrived)).reset().observations[0, 0, 0] == 7.0


@template
def _count(counts):
    counts[0] += 1


def test_a_cache_that_is_cut_short_or_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    def count():
        kernel(_count, replace(FETCH), counts)(counts)

    counts = np.zeros(1)
    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path))
    count()
    for pattern in ("*.nbc", "*.nbi"):
        [path] = tmp_path.rglob(pattern)
        path.write_bytes(path.read_bytes()[:50])
        count()
    monkeypatch.setattr("tempfile.TemporaryFile", Mock(side_effect=PermissionError))
    with pytest.warns(UserWarning, match="set NUMBA_CACHE_DIR"):
        count()
    assert counts[0] == 4


def module_with(value):
    module = ModuleType("module")
    module.inner = value
    return module


def with_default(value):
    class Pair(NamedTuple):
        first: float = value

    return Pair


@pytest.mark.parametrize(
    "make",
    [
        float,
        np.float32,
        module_with,
        with_default,
        lambda value: (0, (0, value)),
        lambda value: np.insert(np.zeros(5000), 2500, value),
        lambda value: Enum("Kind", {"ONLY": value}),
        lambda value: Enum("Kind", {"ONLY": value}).ONLY,
        lambda value: lambda default=value: default,
        lambda value: numba.njit(lambda: value),
        lambda value: numba.vectorize(lambda x: x + value),
        lambda value: numba.extending.intrinsic(lambda context: value),
    ],
)
def test_the_digest_follows_whatever_a_function_reaches(make):
    def digest(value):
        reached = make(value)
        return fingerprint(lambda: reached.inner)

    assert digest(1) == digest(1) != digest(2)


def test_a_constant_that_changes_under_a_compiled_function_is_an_error():
    """As in a notebook. Numba would keep the old value, and the cache would keep it for good."""
    notebook = {"jit": jit, "SPEED": 1.0, "x": 0}
    cell = "@jit\ndef roll(ball):\n    ball.x += SPEED"
    exec(cell, notebook)
    first = fingerprint(notebook["roll"])
    notebook["x"] = 5
    assert fingerprint(notebook["roll"]) == first
    notebook["SPEED"] = 2.0
    with pytest.raises(RuntimeError, match="that roll uses has changed"):
        fingerprint(notebook["roll"])
    exec(cell, notebook)
    assert fingerprint(notebook["roll"]) != first
