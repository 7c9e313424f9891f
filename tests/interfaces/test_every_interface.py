"""What every interface promises: safety from bad input, kept results, copies and snapshots."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import soccer_envs

MAKERS = {
    "single": lambda **options: gymnasium.make("Soccer/Race-v0", **options),
    "vector": lambda **options: gymnasium.make_vec(
        "Soccer/Race-v0", 2, autoreset_mode="SameStep", **options
    ),
    "parallel": lambda **options: soccer_envs.parallel_env("race", **options),
    "aec": lambda **options: soccer_envs.env("race", **options),
    "sb3": lambda **options: soccer_envs.sb3_vec_env("race", 1, **options),
}
pytestmark = pytest.mark.parametrize("kind", MAKERS)


def reset(kind, env, seed=None, options=None):
    if kind != "sb3":
        return env.reset(seed=seed, options=options)
    env.set_options(options)
    if seed is not None:
        env.seed(seed)
    return env.reset()


def step(kind, env, action):
    """Every agent takes `action`."""
    if kind == "aec":
        env.step(action)
        return env.last() if env.agents else None
    if kind == "parallel":
        return env.step(dict.fromkeys(env.possible_agents, action))
    return env.step(action if kind == "single" else np.array([action, action]))


def run(kind, env, steps=40):
    results = []
    for index in range(steps):
        if env.runner.games["outcome"].any():
            results.append(reset(kind, env))
        results.append(step(kind, env, (0, 0, 1)[index % 3]))
    return results


def started(kind, **options):
    env = MAKERS[kind](**options)
    reset(kind, env, seed=5)
    return env


def dump(results):
    with np.printoptions(floatmode="unique"):
        return repr(results)


BAD_ACTIONS = {
    "equal": [3, -1, 2**70, np.uint64(2**63), 1.0, True, None, "1", [1], np.nan],
    "continuous": [0.5, [0.0], np.zeros(3), np.array([0.0, np.nan]), [np.inf, 0], ["1", "1"], None],
}


@pytest.mark.parametrize("form", BAD_ACTIONS)
def test_a_bad_action_is_refused_and_changes_nothing(kind, form):
    env, twin = started(kind, form=form), started(kind, form=form)
    for action in BAD_ACTIONS[form]:
        with pytest.raises((TypeError, ValueError), match=r"[Aa]ction"):
            step(kind, env, action)
    good = 0 if form == "equal" else [1.0, 0.0]
    for _ in range(2):
        assert dump(step(kind, env, good)) == dump(step(kind, twin, good))


def test_continuous_actions_are_clipped(kind):
    env, twin = (started(kind, form="continuous") for _ in range(2))
    for _ in range(2):
        wild = step(kind, env, np.array([-1e300, 1.5]))
        assert dump(wild) == dump(step(kind, twin, np.array([-1.0, 1.0], np.float32)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (9, {"start_distance": -1.0}),
        (9, {"start_distance": "far"}),
        (9, {"start_distance": 9.0, "start_distanse": 9.0}),
        (-1, None),
        (1.5, None),
    ],
)
def test_a_refused_reset_changes_nothing(kind, seed, options):
    env = started(kind)
    before = env.snapshot().tobytes()
    with pytest.raises((TypeError, ValueError, UserWarning), match=r"seed|start_dist"):
        reset(kind, env, seed, options)
    assert env.snapshot().tobytes() == before


def test_reset_options_last(kind):
    env = started(kind)
    for options in ({"start_distance": 9.0}, None):
        reset(kind, env, options=options)
        players = env.runner.games["world"]["players"]
        np.testing.assert_allclose(np.hypot(players["x"], players["y"]), 9.0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start_distanse": 1.0}, "Did you mean 'start_distance'"),
        ({"agents": "left_2"}, "Unknown seat"),
        ({"agents": ()}, "needs an agent"),
        ({"render_mode": "ansi"}, "Unknown render_mode"),
        ({"port": 6000}, 'port needs backend="server"'),
        ({"device": "gpu"}, 'must be "cpu", "cuda"'),
        ({"threads": 0}, "threads must be at least 1"),
        ({"params": {"ball_decai": 0.9}}, "Did you mean 'ball_decay'"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_bad_options_are_named(kind, options, message):
    with pytest.raises(ValueError, match=message):
        MAKERS[kind](**options)


def test_a_step_needs_a_running_episode(kind):
    env = MAKERS[kind]()
    with pytest.raises(gymnasium.error.ResetNeeded):
        step(kind, env, 0)
    if kind == "aec":
        for call in (env.last, env.agent_iter):
            with pytest.raises(gymnasium.error.ResetNeeded):
                call()
    if kind in ("single", "parallel"):
        reset(kind, env)
        with pytest.raises(gymnasium.error.ResetNeeded, match="has ended"):
            [step(kind, env, 0) for _ in range(16)]


def test_results_are_the_callers_to_keep(kind):
    env = started(kind)
    kept = [reset(kind, env), *run(kind, env), env.state(), env.look_ahead(), env.snapshot()]
    before = pickle.dumps(kept)
    run(kind, env)
    env.state(), env.look_ahead()
    assert pickle.dumps(kept) == before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_continues_identically_and_apart(kind, duplicate):
    env = started(kind, params={"player_decay": 0.5}, render_mode="rgb_array")
    reset(kind, env, options={"start_distance": 5.0})
    run(kind, env, 3)  # The AEC environment is left in the middle of a round.
    env.render()
    twin = duplicate(env)
    if kind in ("single", "sb3"):
        np.testing.assert_array_equal(twin.action_masks(), env.action_masks())
    assert dump(run(kind, twin)) == dump(run(kind, env))
    unstarted = duplicate(MAKERS[kind]())
    reset(kind, unstarted, seed=5)
    assert dump(run(kind, unstarted)) == dump(run(kind, started(kind)))


def test_a_snapshot_repeats_its_future_unless_reseeded(kind):
    env = started(kind)
    run(kind, env, 2)
    snapshot = pickle.loads(pickle.dumps(env.snapshot()))
    future = dump(run(kind, env)[1:])  # The first turn under AEC still tells of the past.
    other = MAKERS[kind]()
    assert dump(env.restore(snapshot)) == dump(other.restore(snapshot, seed=1))
    assert dump(run(kind, env)[1:]) == future != dump(run(kind, other)[1:])


def test_rendering(kind):
    env = started(kind, render_mode="rgb_array")
    assert env.metadata["render_fps"] == 10
    first = np.array(env.render())
    run(kind, env, 4)
    assert first.dtype == np.uint8 and first.shape[-1] == 3
    assert first.ndim == (4 if kind == "vector" else 3)
    assert not np.array_equal(first, env.render())
    env.close()
    env.close()


def test_a_window_draws_by_itself(kind, monkeypatch):
    drawn = []
    monkeypatch.setattr("soccer_envs.view.viewer.Viewer.render", lambda *args: drawn.append(args))
    env = started(kind, render_mode="human", start_distance=20.0)
    run(kind, env, 4)
    assert len(drawn) == (3 if kind == "aec" else 5)


def test_a_backends_own_info_is_passed_on(kind):
    env = started(kind, start_distance=20.0)
    lost = env.runner.backend.extra_info["lost_cycles"] = np.full(env.runner.num_envs, 7)
    info = run(kind, env, 2)[-1][-1]
    lost[:] = 0
    info = {"parallel": lambda: info["left_1"], "sb3": lambda: info[1]}.get(kind, lambda: info)()
    assert np.all(info["lost_cycles"] == 7)
