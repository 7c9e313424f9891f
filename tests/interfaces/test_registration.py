import pickle
import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pettingzoo
import pytest

import soccer_envs
from fetch_task import FETCH


def python(code, given=b"", **keywords):
    """The output of `code` in a fresh process that finds the modules this one does."""
    code = f"import sys; sys.path[:0] = {sys.path!r}\n{code}"
    done = subprocess.run(
        [sys.executable, "-c", code], input=given, capture_output=True, **keywords
    )
    assert done.returncode == 0, done.stderr.decode()
    return done


def test_importing_is_light_and_silent(tmp_path):
    done = python(
        "import gymnasium, pettingzoo, soccer_envs\n"
        "assert not {'torch', 'numba', 'pygame', 'stable_baselines3'} & set(sys.modules)\n"
        "gymnasium.spec('Soccer/Hassle-v0'), pettingzoo.spec('aec', 'Soccer/Hassle-v0')\n"
        "gymnasium.make('soccer_envs:Soccer/Hassle-v0'), soccer_envs.parallel_env('hassle')\n"
        "assert not {'torch', 'pygame'} & set(sys.modules)",
        cwd=tmp_path,
    )
    assert (done.stdout, done.stderr, list(tmp_path.iterdir())) == (b"", b"", [])


def test_a_pickle_continues_in_a_process_that_never_registered_the_task():
    env = gymnasium.make("Soccer/Race-v0", start_distance=20.0)
    env.reset(seed=3)
    env.step(0)
    done = python(
        "import pickle; env = pickle.load(sys.stdin.buffer)\n"
        "pickle.dump([env.step(0)[0], env.reset()[0]], sys.stdout.buffer)",
        pickle.dumps(env),
    )
    np.testing.assert_array_equal(pickle.loads(done.stdout), [env.step(0)[0], env.reset()[0]])
    assert b"compiling" not in done.stderr  # A worker finds the kernels on disk.


def test_pettingzoos_registry_and_modules():
    from soccer_envs import race_v0

    made = pettingzoo.make("parallel", "Soccer/Race-v0", max_cycles=3)
    assert isinstance(made, pettingzoo.ParallelEnv) and made.max_cycles == 3
    assert isinstance(pettingzoo.make("aec", "Soccer/Race_v0"), pettingzoo.AECEnv)
    for make in (race_v0.parallel_env, race_v0.env, race_v0.raw_env):
        assert make().metadata["name"] == "race_v0"


@pytest.mark.filterwarnings("error")
def test_registering_again_replaces_the_task():
    for limit in (5, 6):
        task = replace(FETCH, name="short_fetch", version=2, max_cycles=limit)
        assert soccer_envs.register(task) == "Soccer/ShortFetch-v2"
        assert gymnasium.make("Soccer/ShortFetch-v2").runner.task is task


def test_an_old_id_never_leads_to_a_new_version():
    for version in (0, 1):
        soccer_envs.register(replace(FETCH, name="revised", version=version))
    assert "Soccer/Revised-v0" not in {*gymnasium.registry, *pettingzoo.parallel_registry}
    assert hasattr(soccer_envs, "revised_v1") and not hasattr(soccer_envs, "revised_v0")


@pytest.mark.parametrize("name", ["hassle", "hassle_", "My task", ""])
def test_a_name_that_cannot_be_registered_is_refused(name):
    with pytest.raises(ValueError, match="name"):
        soccer_envs.register(replace(FETCH, name=name))


def test_an_unregistered_task_works_as_an_object():
    assert soccer_envs.parallel_env(replace(FETCH, name="other")).metadata["name"] == "other_v0"
    for name in ("hassle", "fetch"):
        with pytest.raises(ValueError, match=f"Did you mean '{name}'"):
            soccer_envs.parallel_env(name[:-1])
