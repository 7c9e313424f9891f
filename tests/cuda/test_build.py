"""The very kernels that the driver launches compile for a GPU. No GPU is needed."""

import pytest

from soccer_envs.runner import Runner

pytest.importorskip("numba_cuda", reason="The cuda extra is not installed")


@pytest.mark.parametrize(("task", "kernel"), [("hassle", "step"), ("race", "look_ahead")])
def test_a_kernel_compiles_to_machine_code(task, kernel):
    from cuda_build import build

    ptx, cubin = build(Runner(task), kernel)
    assert ".entry" in ptx and "sqrt.rn.f64" in ptx
    assert cubin.startswith(b"\x7fELF")
