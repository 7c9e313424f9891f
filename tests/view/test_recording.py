import gymnasium
import imageio.v3 as iio
import numpy as np
import pytest

import soccer_envs
import soccer_policies
from soccer_envs.runner import Autoreset, Runner
from soccer_envs.view import Recorder, State, read_log, record
from soccer_envs.view.__main__ import view


def chase(observations):
    bearing = np.asarray(observations)[..., 1]
    return np.where(np.abs(bearing) < 20, 0, np.where(bearing < 0, 1, 2))


def chase_by_name(observations):
    return {agent: chase(observation) for agent, observation in observations.items()}


ONE = {"agents": "left_1", "render_mode": "rgb_array"}
WAYS = {
    "gymnasium": lambda: (gymnasium.make("Soccer/Race-v0", **ONE), chase),
    "vector": lambda: (gymnasium.make_vec("Soccer/Race-v0", 5, **ONE), chase),
    "parallel": lambda: (soccer_envs.parallel_env("race", **ONE), chase_by_name),
    "aec": lambda: (soccer_envs.env("race", **ONE), chase_by_name),
    "sb3": lambda: (soccer_envs.sb3_vec_env("race", 5, **ONE), chase),
    "batch": lambda: (Runner("race", 5, agents="left_1"), chase),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_interface_gives_every_cycle_of_the_episode(way):
    runner = Runner("race", agents="left_1")  # Its steps last two cycles.
    step, seen = runner.reset(seed=1), {}
    while not step.outcomes[0]:
        step = runner.step(chase(step.observations))
        seen[int(runner.games["cycle"][0])] = runner.games["world"]["players"]["x"][0].tolist()

    replay = record(*WAYS[way](), seed=1)
    assert replay.time.tolist() == list(range(max(seen) + 1)) and len(seen) > 2
    assert {cycle: replay.players["x"][cycle, [0, 11]].tolist() for cycle in seen} == seen
    assert replay.outcome == {7: "win", 8: "loss"}[step.outcomes[0]]
    # Each move is the one that the velocity after it implies, so hidden cycles are true ones.
    runner_up = replay.players[:, 0]
    assert np.diff(runner_up["x"]) * 0.4 == pytest.approx(runner_up["vx"][1:])


@pytest.mark.parametrize("way", [way for way in WAYS if way != "batch"])
def test_no_interface_loses_the_render_mode(way):
    env, _ = WAYS[way]()
    env.reset()
    assert env.render_mode == "rgb_array" and np.ptp(env.render()) > 200


def test_a_loaded_policy_is_taken_as_it_is():
    policy, env = soccer_policies.load("hassle"), gymnasium.make("Soccer/Hassle-v0")
    by_hand = record(env, lambda observation: policy.act(env, observation), seed=1)
    for where in (env, "hassle", soccer_envs.parallel_env("hassle")):
        assert (record(where, policy, seed=1).frames == by_hand.frames).all()


def test_any_game_of_a_batch_and_continuous_actions():
    def policy(observations):
        return np.full((len(observations), 2, 2), 0.5)

    batch = Runner("race", 3, form="continuous", autoreset=Autoreset.SAME_STEP)
    alone = record(Runner("race", form="continuous"), policy, seed=7)
    assert (record(batch, policy, seed=5, game=2).frames == alone.frames).all()


def test_wrappers_that_change_actions_or_end_episodes_add_no_false_frames():
    env = gymnasium.make("Soccer/Race-v0", max_episode_steps=2, **ONE)
    env = gymnasium.wrappers.TransformAction(env, lambda action: 0, env.action_space)
    assert record(env, lambda observation: 1, seed=1).time.tolist() == [0, 2, 4]


def test_a_recorder_in_the_users_own_loop():
    env = gymnasium.make("Soccer/Fetch-v0", max_episode_steps=9)
    env.reset(seed=0)
    recorder = Recorder(env)
    for _ in range(3):
        env.step(0)
        recorder.add()
    env.reset(seed=0)
    recorder.add()
    assert recorder.is_over and recorder.replay().time.tolist() == [0, 1, 2, 3]


def test_a_scripted_episode_shows_its_seats_and_kicks():
    replay = record("hassle", seed=3)
    states = replay.players["state"]
    assert np.flatnonzero(states[0] & State.PRESENT).tolist() == [0, 1, 21]
    assert np.flatnonzero(states[0] & State.GOALIE).tolist() == [0]
    kicked = (states & (State.KICK | State.KICK_FAILED) == State.KICK).any(axis=1)[1:]
    velocity = replay.ball["vx"] + 1j * replay.ball["vy"]
    jolted = np.abs(velocity[1:] / 0.94 - velocity[:-1]) > 0.05 * np.abs(velocity[:-1]) + 1e-9
    bumped = (states & State.HIT_BALL).any(axis=1)[1:]
    assert jolted.any() and (kicked | bumped)[jolted].all()
    assert len(record("hassle", seed=3, max_frames=4)) == 4


def test_bad_requests_to_record():
    with pytest.raises(TypeError, match="policy must choose the actions of left_1"):
        record(Runner("fetch"))
    with pytest.raises(TypeError, match="function or a loaded policy"):
        record("fetch", "hassle")
    with pytest.raises(TypeError, match="needs a Runner"):
        record(gymnasium.make("CartPole-v1"), chase)
    with pytest.raises(ValueError, match="game must be below 1"):
        record("fetch", game=1)


def test_the_command_line_goes_from_task_to_log_to_film(tmp_path):
    log, film = tmp_path / "duel.rcg.gz", tmp_path / "duel.gif"
    view("hassle", out=log, seed=3)
    assert read_log(log).ball["x"] == pytest.approx(record("hassle", seed=3).ball["x"], abs=1e-4)
    view(str(log), out=film, start=2, frames=3, width=320, close_up=True)
    assert iio.imread(film).shape[:3] == (3, 228, 320)
    with pytest.raises(ValueError, match="would replace the log"):
        view(str(log), out=log)
    with pytest.raises(ValueError, match="neither a file nor a task"):
        view("hasle")
