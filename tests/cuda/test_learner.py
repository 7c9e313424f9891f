from dataclasses import replace

import numpy as np
import pytest

from soccer_policies.neuro_hassle.learner import Learner
from soccer_policies.neuro_hassle.settings import BEST


@pytest.mark.parametrize("inputs", ["all", "paper"])
def test_the_main_job_learns_on_tensors_what_it_learns_on_the_cpu(gpu, inputs, monkeypatch):
    settings = replace(
        BEST, inputs=inputs, games=2, round_steps=2, steps=8, turns_tried=1, updates=2
    )
    on_gpu, on_cpu = Learner(settings, 0, "cuda"), Learner(settings, 0)
    before = on_cpu.policy.tensors()
    monkeypatch.setattr(on_gpu._explorer.runner.driver, "to_host", lambda _: pytest.fail("A copy"))
    on_gpu.train(), on_cpu.train()
    assert on_gpu.progress.episodes == on_cpu.progress.episodes
    for name, weights in on_cpu.policy.tensors().items():
        np.testing.assert_allclose(on_gpu.policy.tensors()[name], weights, atol=1e-3)
    assert abs(weights - before[name]).max() > 2e-3
