"""Each library's own checkers."""

from functools import partial
from types import SimpleNamespace

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as zoo
from pettingzoo.test.state_test import state_test
from stable_baselines3 import DQN, PPO, SAC
from stable_baselines3.common import env_checker
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecCheckNan, VecFrameStack, VecMonitor, VecNormalize

import soccer_envs

CASES = {
    "fetch": ("Soccer/Fetch-v0", "fetch", {}),
    "masked": ("Soccer/Race-v0", "race", {}),
    "unequal": ("Soccer/Race-v0", "race", {"form": "unequal"}),
    "continuous": ("Soccer/Race-v0", "race", {"form": "continuous"}),
}
every_case = pytest.mark.parametrize(("id", "task", "options"), CASES.values(), ids=CASES)


@every_case
@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasium_and_sb3_checkers(id, task, options):
    check_env(gymnasium.make(id, **options), skip_render_check=True)
    env_checker.check_env(gymnasium.make(id, **options))


@every_case
@pytest.mark.filterwarnings("ignore:reset.. ignores")
def test_pettingzoo_checkers(id, task, options):
    parallel = partial(soccer_envs.parallel_env, task, **options)
    aec = partial(soccer_envs.env, task, **options)
    zoo.parallel_api_test(parallel(), num_cycles=50)
    zoo.api_test(aec(), num_cycles=50)
    zoo.parallel_seed_test(parallel, num_cycles=50)
    zoo.seed_test(aec, num_cycles=50)
    state_test(aec(), parallel())
    far = {"start_distance": 20.0}  # No episode ends by itself within the checker's limit.
    zoo.max_cycles_test(
        SimpleNamespace(parallel_env=partial(parallel, **far), env=partial(aec, **far))
    )


@pytest.mark.parametrize(
    ("algorithm", "form", "settings"),
    [
        (PPO, "equal", {"n_steps": 16, "n_epochs": 1}),
        (DQN, "equal", {"buffer_size": 1000}),
        (SAC, "continuous", {"buffer_size": 1000}),
    ],
)
def test_stock_algorithms_train_through_stock_wrappers(algorithm, form, settings):
    env = VecMonitor(soccer_envs.sb3_vec_env("race", 4, form=form))
    env = VecCheckNan(VecNormalize(VecFrameStack(env, 2)), raise_exception=True)
    model = algorithm("MlpPolicy", env, seed=0, **settings).learn(200)
    assert len(model.ep_info_buffer) >= 8
    _, lengths = evaluate_policy(model, env, 8, return_episode_rewards=True)
    assert 1 <= min(lengths) <= max(lengths) <= 15


def test_the_checkers_of_rendering(monkeypatch):
    monkeypatch.setattr("soccer_envs.view.viewer.FRAMES_PER_SECOND", 1000)
    check_env(gymnasium.make("Soccer/Fetch-v0", render_mode="rgb_array"))
    zoo.render_test(partial(soccer_envs.env, "race", start_distance=20.0))
