"""The simulator keeps to the subset of Python that compiles for CUDA. No GPU is needed."""

from types import SimpleNamespace

import numba
import pytest

from soccer_envs.sim.commands import Command
from soccer_envs.sim.cycle import play_cycle
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import copy_record, new_records
from soccer_envs.sim.referee import play_refereed_cycle, start_match
from soccer_envs.sim.world import World

pytest.importorskip("numba_cuda", reason="numba-cuda is not installed")

CAPABILITY = (8, 0)


def kernel(worlds, commands, params):
    start_match(worlds[0], params[0])
    copy_record(worlds[1], worlds[0])
    play_cycle(worlds[0], commands, params[0])
    play_refereed_cycle(worlds[1], commands, params[0])


def test_physics_and_referee_compile_to_ptx(monkeypatch):
    from numba import cuda

    device = SimpleNamespace(compute_capability=CAPABILITY)
    monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: device)
    examples = new_records(World, 2, seats=22), new_records(Command, 22), new_records(Params, 1)
    ptx, _ = cuda.compile_ptx(kernel, tuple(map(numba.typeof, examples)), cc=CAPABILITY)
    assert ".entry" in ptx
    assert "sqrt.rn.f64" in ptx
