"""Against a real rcssserver, which each test starts for itself on loopback."""

import socket
import subprocess
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

import fidelity
import record
import soccer_envs
from fetch_task import FETCH
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.runner import Autoreset, Runner
from soccer_envs.server import LostCyclesWarning, ServerError, UnsettableStartError, backend, hold
from soccer_envs.server.launch import PrivateServer
from soccer_envs.server.league import LeagueTeam
from soccer_envs.server.link import LOOPBACK
from soccer_envs.server.settings import needed_settings
from soccer_envs.sim.commands import View, tackle_command, with_head
from soccer_envs.sim.jit import jit
from soccer_envs.sim.world import Mode

pytestmark = pytest.mark.usefixtures("live")


@pytest.fixture
def make():
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(
            closing(Runner(*args, **{"backend": "server", **options}))
        )


def assert_alike(real, simulated, tolerance=2e-2):
    for name in ("terminated", "truncated", "outcomes", "cycles", "rewards"):
        assert getattr(real, name) == pytest.approx(getattr(simulated, name), abs=1e-3), name
    assert real.observations == pytest.approx(simulated.observations, abs=tolerance)


@jit
def every_third(game, params):
    return game.cycle % 3 == 0


@jit
def contort(game, params, seat, action):
    return with_head(tackle_command(0.0), 70.0, View.WIDE)


SLOW_FETCH = replace(FETCH, decides=every_third, max_cycles=10)


@pytest.mark.parametrize("autoreset", [Autoreset.NEXT_STEP, Autoreset.SAME_STEP])
def test_without_noise_a_batch_follows_the_simulator(make, autoreset):
    options = {"noise": False, "autoreset": autoreset, "params": {"ball_decay": 0.9}}
    options["start_distance"] = [2.0, 10.0, 10.0]
    real, twin = make(SLOW_FETCH, 3, **options), Runner(SLOW_FETCH, 3, **options)
    assert np.array_equal(real.reset(4).observations, twin.reset(4).observations)
    for actions in np.random.default_rng(0).integers(3, size=(30, 3, 1)):
        step, expected = real.step(actions), twin.step(actions)
        assert_alike(step, expected)
        if autoreset == Autoreset.SAME_STEP:
            ended = step.outcomes != 0
            assert step.finals[ended] == pytest.approx(expected.finals[ended], abs=2e-2)


def test_whole_episodes_are_reported_although_steps_would_reset_them(make):
    options = {"agents": (), "autoreset": Autoreset.SAME_STEP, "max_steps": 3, "noise": False}
    real, twin = make(FETCH, **options).play(2, 0), Runner(FETCH, **options).play(2, 0)
    assert real.outcomes.all() and (real.cycles == twin.cycles).all()


def test_servers_started_together_have_noise_of_their_own(make):
    runner = make(FETCH, 4)
    runner.reset([1] * 4)
    assert len(np.unique(runner.step(np.zeros((4, 1), int)).observations[:, 0, 0])) > 2


def test_a_reset_undoes_a_freeze_a_neck_and_a_view(make):
    runner = make(replace(FETCH, commands=contort))
    runner.reset(0)
    runner.step([[0]])
    player, session = runner.games[0].world.players[0], runner.backend.sessions[0]
    assert (player.tackle, player.neck, player.view_width) == (9, 70.0, View.WIDE)
    runner.reset(0)
    assert session.conditions[0][:2] == (View.NORMAL, 0)
    assert session.state.players[session.shirts[0]][6] == 0.0


@pytest.mark.skipif(not hold.EXACT, reason="needs Linux")
def test_more_slow_steps_in_a_row_than_the_server_tolerates(make):
    real, twin = make(FETCH, noise=False), Runner(FETCH, noise=False)
    real.reset(0), twin.reset(0)
    for _ in range(23):
        time.sleep(1.3)
        assert_alike(real.step([[1]]), twin.step([[1]]))
        assert not real.backend.extra_info["lost_cycles"].any()
    assert "missed" not in real.backend.sessions[0].server.child.describe()


def test_a_plain_stop_bridges_a_pause_or_owns_up(make, monkeypatch):
    monkeypatch.setattr(hold, "EXACT", False)
    runner = make(FETCH, ball_speed=0.0)
    runner.reset(0)
    session = runner.backend.sessions[0]
    for _ in range(3):
        before = session.state.time
        time.sleep(1.3)
        runner.step([[1]])
        assert session.state.time - before - 1 == runner.backend.extra_info["lost_cycles"][0]


def test_attaching_twice_with_the_servers_parameters(make, monkeypatch):
    monkeypatch.setattr(backend, "KEEP_ALIVE", 0.5)
    with closing(PrivateServer(needed_settings(False) | {"ball_decay": 0.8})) as server:
        address = {"host": LOOPBACK, "port": server.port, "coach_port": server.coach_port}
        for _ in range(2):
            runner = make(FETCH, **address)
            runner.reset(0)
            assert runner.setups[0].params.ball_decay == 0.8
            runner.step([[0]])
            before = runner.backend.sessions[0].state.time
            time.sleep(2.0)
            with pytest.warns(LostCyclesWarning):
                runner.step([[0]])
            lost = runner.backend.extra_info["lost_cycles"][0]
            assert lost == runner.backend.sessions[0].state.time - before - 1 > 0
            runner.close()
        with pytest.raises(ServerError, match=r"ball_rand=0\.05, and not 0"):
            make(FETCH, noise=False, **address).reset()


def test_an_unfit_server_is_refused_with_the_options_it_needs(make):
    with closing(PrivateServer({"coach": True})) as server:
        runner = make(FETCH, port=server.port, coach_port=server.coach_port)
        with pytest.raises(ServerError, match="server::synch_mode=true"):
            runner.reset()


def test_a_tired_start_is_refused(make):
    with pytest.raises(UnsettableStartError, match="defender a stamina"):
        make("hassle", tired_starts=1.0).reset(0)


def test_a_program_that_the_user_starts_does_not_spoil_resets(make, guest):
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind((LOOPBACK, 0))
        port = free.getsockname()[1]
    runner, twin = make("hassle", outside={"attacker": port}), Runner("hassle")
    make("hassle").reset(0)  # Compiles, so that we listen before the program knocks.
    with subprocess.Popen(["sh", "-c", 'sleep 2; exec "$@"', "-", *guest[:-1], str(port)]) as bot:
        try:
            for seed in range(3):
                assert_alike(runner.reset(seed), twin.reset(seed))
                runner.step([[0]])
                assert runner.games[0].commands[1]["first"] == 100.0
                assert runner.games[0].world.players[1].stamina == 8000.0 - 100.0 + 45.0
        finally:
            bot.kill()


def test_the_interfaces_pass_their_checkers():
    with closing(gymnasium.make("Soccer/Hassle-v0", backend="server")) as env:
        check_env(env.unwrapped, skip_render_check=True)
        env.reset(seed=0)
        assert env.step(0)[4]["lost_cycles"] == 0
    with closing(soccer_envs.parallel_env("hassle", backend="server", agents="all")) as env:
        parallel_api_test(env, 50)
    with closing(soccer_envs.sb3_vec_env("hassle", 2, backend="server")) as envs:
        envs.reset()
        assert any(envs.step(np.zeros(2, int))[2].any() for _ in range(36))


@pytest.mark.parametrize("task", CATALOGUE)
def test_every_task_runs_with_its_default_options(make, task):
    runner = make(task, autoreset=Autoreset.SAME_STEP, max_steps=20)
    step, twin = runner.reset(0), Runner(task)
    assert np.array_equal(step.observations, twin.reset(0).observations)
    shape = (1, len(runner.agents), runner.action_space.size)
    discrete = isinstance(runner.action_space, np.ndarray)
    actions = np.zeros(shape[:2], int) if discrete else np.zeros(shape)
    assert sum(runner.step(actions).outcomes[0] != 0 for _ in range(100)) >= 5


def test_limited_vision_believes_real_sights(make):
    runner, errors = make("hassle", agents=(), vision="limited"), []
    game = runner.games[0]
    for seed in range(10):
        step = runner.reset(seed)
        while not step.outcomes[0]:
            step = runner.step(np.zeros((1, 0), int))
            believed, ball = game.beliefs[0].world.ball, game.world.ball
            errors.append(np.hypot(believed.x - ball.x, believed.y - ball.y))
    assert 0.01 < np.median(errors) < 0.4


def test_refereed_matches_have_halves_and_start_afresh(make):
    options = {"agents": (), "left": 3, "right": 3, "heterogeneous": True}
    runner = make("match", params={"half_time": 30}, right_strength="weak", **options)
    world = runner.games[0].world
    for seed in range(2):
        step, seen, touched = runner.reset(seed), [], 0
        session = runner.backend.sessions[0]
        score = np.array(session.state.score)
        while not step.outcomes[0]:
            step = runner.step(np.zeros((1, 0), int))
            seen.append((world.time, world.mode, world.mode_side))
            touched += world.referee.toucher != 0
        assert (300, Mode.KICK_OFF, -1) in seen
        assert seen[-1][:2] == (600, Mode.TIME_OVER)
        assert [world.left_score, world.right_score] == (session.state.score - score).tolist()
        assert touched > 300


@pytest.mark.parametrize("synch_mode", [True, False])
def test_the_league_team_plays_a_match_as_ordinary_clients(synch_mode):
    team = LeagueTeam()
    options = {"auto_mode": True, "synch_mode": synch_mode, "half_time": 20, "connect_wait": 30}
    options |= {"nr_normal_halfs": 1, "nr_extra_halfs": 0, "penalty_shoot_outs": False}
    options["use_offside"] = False  # With no opponents, every forward would be offside.
    with closing(PrivateServer(options)) as server:
        team.join(LOOPBACK, server.port, "Ours")
        result = team.play()
    assert (result.side, result.goals_against) == ("left", 0)
    assert result.goals_for >= 1


def test_fresh_recordings_pass_the_fidelity_check(tmp_path):
    record.main(tmp_path, steps=200, noise_repeats=100, seed=0)
    assert fidelity.main((tmp_path,)) == 0
    with pytest.raises(SystemExit, match="exists already"):
        record.main(tmp_path)
