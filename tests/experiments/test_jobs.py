import json
import os
import signal
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import RunError
from soccer_policies.swarm.search import fitness

JOBS = {f"seed-{seed}": {"seed": seed} for seed in range(6)}


def draw(seed):
    return {"numbers": np.random.default_rng(seed).random(3), "pair": (seed, seed)}


def test_a_rerun_does_only_what_is_missing(tmp_path):
    calls = []

    def failing_once(seed):
        calls.append(seed)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return draw(seed)

    with pytest.raises(KeyboardInterrupt):
        run_jobs(failing_once, JOBS, tmp_path)
    assert run_jobs(failing_once, JOBS, tmp_path) == run_jobs(draw, JOBS)
    assert calls == [0, 1, 2, 3, 3, 4, 5]


def test_a_result_for_other_arguments_is_neither_used_nor_replaced(tmp_path):
    run_jobs(draw, {"a": {"seed": 1}}, tmp_path)
    before = (tmp_path / "a.json").read_bytes()
    with pytest.raises(RunError, match=r"a\.json holds a result for another seed"):
        run_jobs(draw, {"a": {"seed": 2}}, tmp_path)
    assert (tmp_path / "a.json").read_bytes() == before


def test_an_argument_that_is_none_differs_from_one_left_out(tmp_path):
    run_jobs(dict, {"a": {}}, tmp_path)
    with pytest.raises(RunError, match="another limit"):
        run_jobs(dict, {"a": {"limit": None}}, tmp_path)


def test_no_job_runs_whose_result_could_not_be_kept(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TypeError, match="fit for JSON"):
        run_jobs(pytest.fail, {"a": {"reason": "It ran"}, "b": {"reason": object()}}, tmp_path)
    with pytest.raises(OSError, match="file"):
        run_jobs(pytest.fail, {"a": {"reason": "It ran"}}, tmp_path / "file")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1, "argum', "damaged"),
        ("[]", "damaged"),
        (json.dumps({"format": 2, "arguments": {}, "result": 0}), "newer"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, text, message):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(RunError, match=rf"a\.json .*{message}"):
        run_jobs(draw, {"a": {"seed": 1}}, tmp_path)


@pytest.mark.parametrize("name", ["../a", "/a", "", "a/../b", "a:b", "a./b", "nul", "a/COM1.x"])
def test_a_name_stays_inside_the_folder(tmp_path, name):
    with pytest.raises(ValueError, match="fit for a file"):
        run_jobs(draw, {name: {"seed": 1}}, tmp_path)


def test_names_must_differ_in_more_than_case(tmp_path):
    with pytest.raises(ValueError, match="share a file"):
        run_jobs(pytest.fail, {"ppo": {}, "PPO": {}}, tmp_path)


@pytest.fixture
def two_nodes(monkeypatch, tmp_path):
    # Without that file Ray asks the clouds' metadata services, even with its statistics off.
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    ray = pytest.importorskip("ray", reason="The ray extra is not installed")
    from ray.cluster_utils import Cluster

    assert ray.util.get_node_ip_address() == "127.0.0.1", "Ray was imported before conftest.py"
    node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 80 * 2**20}
    cluster = Cluster(initialize_head=True, head_node_args={**node, "include_dashboard": False})
    cluster.add_node(**node)
    yield cluster.address
    ray.shutdown()
    cluster.shutdown()


def test_a_cluster_gives_the_same_results_although_a_worker_is_killed(two_nodes, tmp_path):
    log = tmp_path / "log"
    log.mkdir()

    def dying_once(seed):
        import ray

        (log / ray.get_runtime_context().get_node_id()).touch()
        deadline = time.monotonic() + 120
        while len(list(log.iterdir())) < 2 and time.monotonic() < deadline:
            time.sleep(0.1)  # Until both nodes have a job.
        if seed == 3 and not (mark := Path(tmp_path, "killed")).exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return {"numbers": np.random.default_rng(seed).random(3), "pair": (seed, seed)}

    results = run_jobs(partial(dying_once), JOBS, tmp_path / "kept", two_nodes)
    assert results == run_jobs(draw, JOBS)
    assert (tmp_path / "killed").exists() and len(list(log.iterdir())) == 2
    assert len(list((tmp_path / "kept").iterdir())) == len(JOBS)

    swarm = {"varied_starts": np.array([0.0, 0.5, 1.0]), "erroneous_reward": np.full(3, 0.1)}
    here, there = (fitness("hassle", {}, swarm, 96, 5, address=it) for it in (None, two_nodes))
    assert here.tolist() == there.tolist() and len(set(here)) == 3
