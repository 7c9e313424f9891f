import gymnasium
import numpy as np
import pytest

from mangling import FUZZ
from soccer_envs.runner import Autoreset, Runner
from soccer_envs.sim.world import Mode
from soccer_envs.view import Recorder, State, read_log, record, save, start_from
from soccer_envs.view.replay import check_frames
from view_samples import random_match, scene, server_log

NOBODY = np.zeros((1, 0), int)


@pytest.fixture
def match():
    return Runner("match", agents=(), noise=False)


def coasting(log):
    """The frames in which a rolling ball is out of everybody's reach, and stays in play."""
    ball, players = log.ball, log.players
    gaps = np.hypot(players["x"] - ball["x"][:, None], players["y"] - ball["y"][:, None])
    free = (gaps.min(axis=1) > 2.5) & (log.mode == "play_on")
    return np.flatnonzero(free[:-1] & free[1:] & (np.hypot(ball["vx"], ball["vy"])[:-1] > 0.5))


def miss(runner, frame):
    ball = runner.games[0].world.ball
    return np.hypot(ball.x - frame.ball.x, ball.y - frame.ball.y)


def test_a_saved_match_goes_on_with_its_own_parameters_and_types(match, tmp_path):
    params = {"ball_decay": 0.92, "random_seed": 5}
    played = Runner("match", agents=(), noise=False, heterogeneous=True, params=params)
    save(record(played, seed=0, max_frames=120), tmp_path / "game.rcg")
    log = read_log(tmp_path / "game.rcg")
    index = coasting(log)[0]
    start_from(match, log, index)
    assert (
        Recorder(match).replay().players[["x", "type"]] == log.players[index][["x", "type"]]
    ).all()
    types = played.setups[0].params.types
    assert (match.setups[0].params.types == types).all() and len(set(types["player_decay"])) > 9
    match.step(NOBODY)
    assert miss(match, log.frames[index + 1]) < 3e-4
    assert match.games[0].world.ball.vx == pytest.approx(log.ball["vx"][index + 1], abs=2e-4)


@pytest.mark.parametrize("name", ["match", "short_v5", "short_json"])
def test_the_ball_coasts_as_in_the_servers_logs(match, name):
    log = server_log(name)
    for index in np.random.default_rng(0).choice(coasting(log), 15):
        start_from(match, log, index)
        step = match.step(NOBODY)
        speed = np.hypot(log.ball["vx"][index], log.ball["vy"][index])
        assert miss(match, log.frames[index + 1]) <= log.params.ball_rand * speed + 3e-4
        assert match.games[0].world.time == log.time[index + 1] and not step.outcomes[0]


def test_a_wait_ends_when_it_did_on_the_server(match):
    log = server_log("match")
    for word in ("goal_l", "goal_r", "foul_charge_l", "foul_charge_r", "back_pass_l"):
        index = np.flatnonzero(log.mode == word)[7]
        end = index + np.flatnonzero(log.mode[index:] != word)[0]
        start_from(match, log, index)
        assert match.step(NOBODY).cycles[0] == end - index  # A step lasts while the ball is dead.
        after = Recorder(match).replay()
        assert (after.mode[0], after.time[0]) == (log.mode[end], log.time[end])


def test_freezes_and_a_held_ball_are_read_from_the_frames_around(match):
    log, world = server_log("match"), match.games[0].world
    states = log.players["state"]
    index, slot = np.argwhere(states & State.TACKLE_FAILED)[0]
    start_from(match, log, index + 3)
    assert world.players[slot].tackle == 6
    caught = (states & (State.CATCH | State.CATCH_FAILED) == State.CATCH).any(axis=1)
    index = np.flatnonzero(caught & np.char.startswith(log.mode, "free_kick"))[0]
    start_from(match, log, index + 5)
    assert world.mode == Mode.GOALIE_CATCH_BALL


def test_old_goals_pay_nothing_and_games_get_noise_of_their_own():
    replay = random_match()
    replay.score[:] = (3, 0)
    runner = Runner("match", 3, agents="left_2", shaping=[0.0, 0.0, 1.0])
    futures = []
    for _ in range(2):
        start_from(runner, replay, 2, seed=4)
        rewards = runner.step(np.zeros((3, 1), int)).rewards[:, 0]
        futures.append(runner.games["world"]["ball"]["x"].tolist())
    assert rewards[:2].tolist() == [0, 0] and 0 < abs(rewards[2]) < 0.05
    assert futures[0] == futures[1] and len(set(futures[0])) == 3


@pytest.mark.parametrize("vision", ["full", "limited"])
def test_an_env_observes_the_frame(vision):
    replay = scene()
    replay.players["state"][0, 0], replay.players["x"][0, 0] = State.PRESENT, 3.0
    replay.ball["x"], replay.ball["y"] = 3.0, 4.0
    observation, _ = start_from(gymnasium.make("Soccer/Fetch-v0", vision=vision), replay, 0)
    assert observation == pytest.approx([4.0, 90.0], abs=1e-3)


def test_a_match_goes_on_from_any_frame_that_a_log_may_hold():
    """With NUMBA_BOUNDSCHECK=1, this checks every index as well."""
    runner = Runner("match", agents="left_2", autoreset=Autoreset.SAME_STEP)
    random = np.random.default_rng(0)
    extremes, states = [0.0, -1e9, 1e9, 52.5], [0, 1, 9, 0x1001, 0x80001, 2**31 - 1]
    for seed in range(25 * FUZZ):
        replay, some = random_match(2, seed), random.random(22) < random.choice([0.2, 1.0])
        for things, where in ((replay.ball, ...), (replay.players, (..., some))):
            name = random.choice([it for it in things.dtype.names if things.dtype[it].kind == "f"])
            things[name][where] = random.choice(extremes)
        replay.players["state"][:, some] = random.choice(states)
        replay.mode[:] = random.choice(["play_on", "kick_in_l", "free_kick_r", "goal_l"])
        check_frames(replay.frames)
        start_from(runner, replay, 0, seed=seed)
        for action in random.integers(runner.action_space[0], size=3):
            step = runner.step([[action]])
            assert np.isfinite(step.observations).all() and np.isfinite(step.rewards).all()


def test_a_frame_that_does_not_fit_changes_nothing():
    runner, replay = Runner("fetch"), random_match()
    runner.reset(seed=0)
    before = runner.games.tobytes(), runner.setups.tobytes()
    replay.mode[1] = "penalty_ready_l"
    with pytest.raises(ValueError, match="no seat for these players of the frame: left 2, "):
        start_from(runner, replay, 0)
    with pytest.raises(ValueError, match="no play mode 'penalty_ready_l'"):
        start_from(runner, replay, 1)
    with pytest.raises(IndexError, match="no frame 12"):
        start_from(runner, replay, 12)
    alone = scene()
    alone.players["type"][0, 0] = 18
    with pytest.raises(ValueError, match="type must be between"):
        start_from(runner, alone, 0)
    alone.params["ball_decay"] = np.nan
    with pytest.raises(ValueError, match="ball_decay must be between"):
        start_from(runner, alone, 0)
    assert (runner.games.tobytes(), runner.setups.tobytes()) == before
