from contextlib import nullcontext

import pytest
import torch
from numba.cuda import simulator

from soccer_envs.runner.cuda import device, launching


@pytest.fixture
def simulated_gpu(monkeypatch):
    """Numba's CUDA simulator, and tensors on the CPU, in the place of a GPU."""
    monkeypatch.setattr("numba.cuda.jit", simulator.jit)
    monkeypatch.setattr(launching, "BLOCK", 2)
    monkeypatch.setattr(device, "open_device", lambda name: torch.device("cpu"))
    monkeypatch.setattr(device, "using", lambda _: nullcontext())
    monkeypatch.setattr(device, "stream_of", lambda _: 0)
    monkeypatch.setattr(device, "view", torch.Tensor.numpy)


@pytest.fixture(params=["simulated", "real"])
def gpu(request):
    if request.param == "simulated":
        request.getfixturevalue("simulated_gpu")
    elif not torch.cuda.is_available():
        pytest.skip("There is no GPU")
