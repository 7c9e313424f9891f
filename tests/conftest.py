import os
from contextlib import nullcontext

import pytest

import soccer_envs
from fetch_task import FETCH
from race_task import race
from soccer_envs.catalogue import CATALOGUE

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")  # The human render mode needs no screen.
# Keeps Ray on loopback. It reads this when it is imported, which other libraries do too.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ["RAY_TQDM_PATCH_PRINT"] = "0"  # Numba cannot compile what Ray puts in place of print.

soccer_envs.register(FETCH)
soccer_envs.register(race)

# Compiling is most of the tests' time, so those that need the same kernels form a group, which
# runs in one worker. A test's group is its task, page, script or else folder, as renamed here.
JOINS = {
    "hassle": ("baseline", "install", "neuro_hassle", "team_hassling"),
    "match": ("agent", "formation", "formations", "self_play", "team"),
    "mental": ("mental_simulation",),
    "off_the_ball": ("marking", "positioning"),
    "passing": ("pass_selection",),
}
# The longest groups start first. The others follow, and find most of their kernels on disk.
FIRST = (*JOINS, "dribble", "half_field", "keepaway", "interfaces", "vision", "notebooks", "tests")


def group_of(item):
    given = item.callspec.params if hasattr(item, "callspec") else {}
    name = next((given[key] for key in ("name", "task") if str(given.get(key)) in CATALOGUE), None)
    if item.originalname == "test_the_python_runs":
        name = given["page"].stem.replace("-", "_")
    name = given["training"].split()[0] if "training" in given else name
    name = name or item.path.parent.name
    return next((group for group, names in JOINS.items() if name in names), name)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    if hasattr(config, "workerinput"):
        rank = {group: number - len(FIRST) for number, group in enumerate(FIRST)}
        items.sort(key=lambda item: rank.get(group_of(item), 0))


@pytest.fixture
def eager_threads(monkeypatch):
    """Share even the smallest batch between threads, row by row."""
    monkeypatch.setattr("soccer_envs.runner.threads.LEAST_SECONDS", 1e-12)
    monkeypatch.setattr("soccer_envs.runner.threads.LEAST_PIECE_SECONDS", 0.0)
    monkeypatch.setattr("soccer_envs.runner.threads.LONGEST_PAUSE", 0)


@pytest.fixture
def simulated_gpu(monkeypatch):
    """Numba's CUDA simulator, and tensors on the CPU, in the place of a GPU."""
    import torch
    from numba.cuda import simulator

    from soccer_envs.runner.cuda import device, launching

    monkeypatch.setattr("numba.cuda.jit", simulator.jit)
    monkeypatch.setattr(launching, "BLOCK", 2)
    monkeypatch.setattr(device, "open_device", lambda name: torch.device("cpu"))
    monkeypatch.setattr(device, "using", lambda _: nullcontext())
    monkeypatch.setattr(device, "stream_of", lambda _: 0)
    monkeypatch.setattr(device, "view", torch.Tensor.numpy)
    yield
    launching.compiled.cache_clear()  # Or the next test would be given simulated kernels.
