import gymnasium
import numpy as np
import pytest

from soccer_envs.runner import Runner
from soccer_envs.sim.world import Mode
from soccer_envs.view import Recorder, State, read_log, record, save, start_from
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
    assert (runner.games.tobytes(), runner.setups.tobytes()) == before
