"""The driver on numba-cuda itself: views, typing, linking, the disk cache and packed arguments.

Only the GPU's own library is replaced, so no kernel runs and no result is written.
"""

import re
from contextlib import nullcontext
from unittest.mock import MagicMock

import pytest
import torch

from soccer_envs.runner import Runner, loop
from soccer_envs.runner.cuda import device, launching

pytest.importorskip("numba_cuda", reason="The cuda extra is not installed")

STREAM = 7


@pytest.fixture
def launches(monkeypatch, tmp_path):
    """The stream, the configuration and the arguments of each launch."""
    from cuda.core._kernel_arg_handler import ParamHolder
    from numba.cuda import dispatcher
    from numba.cuda.cudadrv import devices, driver, runtime

    context, seen = MagicMock(), []
    context.device.compute_capability = 9, 0
    context.create_external_stream = int

    def launch(stream, configuration, kernel, *arguments):
        ParamHolder(arguments)  # Refuses what it cannot pack.
        seen.append((stream, configuration, arguments))

    monkeypatch.setattr(devices._runtime, "get_or_create_context", lambda _: context)
    monkeypatch.setattr(devices._runtime, "ensure_context", nullcontext)
    monkeypatch.setattr(runtime.runtime, "get_version", lambda: (13, 0))
    monkeypatch.setattr(driver, "_to_core_stream", int)
    monkeypatch.setattr(dispatcher, "launch", launch)
    monkeypatch.setattr(dispatcher.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(torch.Tensor, "is_cuda", True)
    monkeypatch.setattr(device, "open_device", lambda name: torch.device("cpu"))
    monkeypatch.setattr(device, "using", lambda _: nullcontext())
    monkeypatch.setattr(device, "stream_of", lambda _: STREAM)
    yield seen
    launching.compiled.cache_clear()


def dispatcher_of(runner, template):
    return runner.driver._launchers[template, STREAM].dispatcher


def test_each_kernel_gets_the_arguments_that_it_declares(launches):
    runner = Runner("race", 65, device="cuda", form="continuous")  # No masks, and no finals.
    runner.reset(0)
    step = runner.step(torch.zeros(65, 2, 2))
    stream, configuration, arguments = launches[-1]
    assert (stream, configuration.grid, configuration.block) == (STREAM, (2, 1, 1), (64, 1, 1))
    assert step.terminated.data_ptr() in arguments
    runner.look_ahead(torch.zeros(65, 4, 2))
    runner.state()
    for launcher, (*_, arguments) in zip(runner.driver._launchers.values(), launches, strict=True):
        [ptx] = launcher.dispatcher.inspect_asm().values()
        declared = ptx.partition(".entry")[2].partition(")")[0]
        assert re.findall(r"\.param \.\w(\d+)", declared) == ["64"] * len(arguments)


def test_a_kernel_comes_back_from_the_disk_cache(launches):
    for hits in (0, 1):
        launching.compiled.cache_clear()
        runner = Runner("race", 3, device="cuda")
        runner.reset(0)
        assert sum(dispatcher_of(runner, loop.reset).stats.cache_hits.values()) == hits
