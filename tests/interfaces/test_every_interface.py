"""What every interface does alike, whatever the task. The battery has what depends on the task."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

from doors import KINDS, Door, make, same, started

pytestmark = pytest.mark.parametrize("kind", KINDS)


def test_continuous_actions_are_clipped(kind):
    door, twin = (started(kind, "race", form="continuous") for _ in range(2))
    for _ in range(2):
        wild = door.step(np.array([-1e300, 1.5]))
        assert same(wild, twin.step(np.array([-1.0, 1.0], np.float32)))


def test_a_flag_or_a_float_is_no_discrete_action(kind):
    for action in (True, 1.0):
        with pytest.raises(TypeError, match="whole numbers"):
            started(kind, "race").step(action)


def test_reset_options_last(kind):
    door = started(kind, "race")
    for options in ({"start_distance": 9.0}, None):
        door.reset(options=options)
        players = door.runner.games["world"]["players"]
        np.testing.assert_allclose(np.hypot(players["x"], players["y"]), 9.0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start_distanse": 1.0}, "Did you mean 'start_distance'"),
        ({"agents": "left_2"}, "Unknown seat"),
        ({"agents": [["left_1"]]}, "Unknown seat"),
        ({"agents": ()}, "needs an agent"),
        ({"render_mode": "ansi"}, "Unknown render_mode"),
        ({"port": 6000}, 'port needs backend="server"'),
        ({"device": "gpu"}, 'must be "cpu", "cuda"'),
        ({"threads": 0}, "threads must be at least 1"),
        ({"params": {"ball_decai": 0.9}}, "Did you mean 'ball_decay'"),
        ({"params": {"player_rand": 1e9}}, "player_rand must be between"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_bad_options_are_named(kind, options, message):
    with pytest.raises(ValueError, match=message):
        make(kind, "race", **options)


def test_looking_needs_an_episode_and_gives_results_to_keep(kind):
    door = Door(kind, make(kind, "race"))
    env = door.env
    calls = [env.state, env.snapshot, env.look_ahead]
    for call in [*calls, *([env.last, env.agent_iter] if kind == "aec" else [])]:
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()
    door.reset(0)
    ahead = env.look_ahead()
    before = copy.deepcopy(ahead)
    door.run(), env.look_ahead()
    assert same(ahead, before)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_options_and_masks_and_can_be_made_before_a_reset(kind, duplicate):
    door = started(kind, "race", render_mode="rgb_array")
    door.reset(options={"start_distance": 5.0})
    door.run(3), door.env.render()
    twin = Door(kind, duplicate(door.env))
    if kind in ("single", "sb3"):
        np.testing.assert_array_equal(twin.env.action_masks(), door.env.action_masks())
    assert same(twin.run(20), door.run(20))
    unstarted = Door(kind, duplicate(make(kind, "race")))
    unstarted.reset(seed=5)
    assert same(unstarted.run(), started(kind, "race").run())


def test_rendering(kind):
    door = started(kind, "race", render_mode="rgb_array")
    assert door.env.metadata["render_fps"] == 10
    first = np.array(door.env.render())
    door.run(4)
    assert first.dtype == np.uint8 and first.shape[-1] == 3
    assert first.ndim == (4 if kind == "vector" else 3)
    assert not np.array_equal(first, door.env.render())
    door.env.close()
    door.env.close()


def test_a_window_draws_by_itself(kind, monkeypatch):
    drawn = []
    monkeypatch.setattr("soccer_envs.view.viewer.Viewer.render", lambda *args: drawn.append(args))
    started(kind, "race", render_mode="human", start_distance=20.0).run(4)
    assert len(drawn) == 5


def test_a_backends_own_info_is_passed_on(kind):
    door = started(kind, "race", start_distance=20.0)
    lost = door.runner.backend.extra_info["lost_cycles"] = np.full(door.runner.num_envs, 7)
    info = door.run(2)[-1][-1]
    lost[:] = 0
    info = {"parallel": lambda: info["left_1"], "sb3": lambda: info[1]}.get(kind, lambda: info)()
    assert np.all(info["lost_cycles"] == 7)
