"""Runs the examples of other people's tools, and looks at what they leave behind."""

import runpy
from pathlib import Path

import gymnasium
import imageio.v3 as iio
import numpy as np
import pytest
import torch

import soccer_envs

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = [
    pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested using"),
    pytest.mark.filterwarnings("ignore:.*is set to None"),  # Minari, of an author and a link.
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    monkeypatch.setenv("SB3_LOGDIR", str(tmp_path))
    torch.set_num_threads(1)
    return lambda name: runpy.run_path(str(EXAMPLES / f"{name}.py"))


def film(folder):
    [path] = Path("runs", folder).glob("*.mp4")
    frames = iio.imread(path, plugin="FFMPEG", index=...)
    assert np.abs(frames[0].astype(int) - frames[-1]).max() > 100, "Nothing moves"
    return frames


def test_gymnasiums_vector_wrappers(run):
    left = run("gymnasium_wrappers")
    returns = {info["episode"]["r"] for info in left["endings"] if info["outcome"] == "failure"}
    assert returns == {-1.0} and len(left["endings"]) > 200
    assert all(1 <= info["episode"]["l"] <= 35 for info in left["endings"])
    assert np.abs(left["observations"].mean()) < 0.3 and 0.7 < left["observations"].std() < 1.3


def test_gymnasiums_video_recorders(run):
    left = run("gymnasium_video")
    one, batch = film("gymnasium-video/one"), film("gymnasium-video/batch")
    cycles = left["env"].unwrapped.runner.games["cycle"][0]
    assert len(one) in (cycles, cycles + 1)  # The encoder may drop the last frame.
    assert len(batch) in (15, 16) and batch[0].size == 2 * one[0].size


def test_sb3s_normalising_and_evaluation(run):
    left = run("sb3_evaluation")
    scores = np.load("runs/sb3-evaluation/evaluations.npz")["results"]
    assert scores.shape == (5, 128)
    assert left["mean_return"] == pytest.approx(scores.mean(axis=1).max(), abs=0.15)
    assert left["mean_return"] > 0.7  # Random play gets past in under a quarter of duels.


def test_sb3s_video_recorder_shows_each_game_once(run):
    left = run("sb3_video")
    frames = film("sb3-video")
    assert len(frames) >= 20 and frames[0].shape == left["envs"].get_images()[0].shape


def test_maskable_ppo_plays_only_what_the_masks_allow(run):
    buffer = run("maskable_ppo")["model"].rollout_buffer
    masks = buffer.action_masks.reshape(-1, buffer.action_masks.shape[-1])
    assert masks.mean() < 0.5
    assert masks[np.arange(len(masks)), buffer.actions.ravel().astype(int)].all()


def test_torchrl_plays_only_what_the_masks_allow(run):
    rollout = run("torchrl_wrapper")["rollout"]
    assert rollout["next", "done"].ravel().tolist() == [False] * 19 + [True]
    for side in ("left", "right"):
        masks, actions = rollout[side, "action_mask"], rollout[side, "action"]
        assert masks.gather(-1, actions[..., None]).all() and not masks.all()


@pytest.mark.parametrize("task", ["hassle", "dribble", "pass_selection"])
def test_torchrl_plays_episodes_to_their_end(task):
    """It makes room for the keys of the first info, and trips over any that comes later."""
    from torchrl.envs import PettingZooWrapper

    rollout = PettingZooWrapper(soccer_envs.parallel_env(task), seed=0).rollout(200)
    assert rollout["next", "terminated"][-1]


def test_minaris_episodes_replay_in_the_recovered_environment(run):
    dataset = run("minari_dataset")["dataset"]
    env = dataset.recover_environment()
    assert dataset.total_episodes == 20
    for seed, episode in enumerate(dataset):
        observations = [env.reset(seed=seed)[0], *(env.step(each)[0] for each in episode.actions)]
        np.testing.assert_array_equal(observations, episode.observations)
        assert episode.infos["success"][-1] == (episode.rewards[-1] == 1.0)


def test_minaris_own_reset_option_is_let_through(run):
    import minari

    env = minari.DataCollector(gymnasium.make("Soccer/Fetch-v0"))
    observation, _ = env.reset(options={"minari_autoseed": False, "start_distance": 7.0})
    assert observation[0] == pytest.approx(7.0)
    env.close()
