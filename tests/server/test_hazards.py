"""What goes wrong around a server. Tests run on the stand-in, and on the real one if they can."""

import gc
import os
import signal
import socket
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from fetch_task import FETCH
from soccer_envs import view
from soccer_envs.runner import Autoreset, Runner
from soccer_envs.server import LostCyclesWarning, OutsideProgramError, ServerError, hold, launch
from soccer_envs.server.launch import PrivateServer
from soccer_envs.server.link import LOOPBACK
from soccer_envs.server.settings import needed_settings
from soccer_envs.server.team import main as league_command
from soccer_envs.server.trainer import Trainer
from soccer_envs.tasks.definition import teams

# A stand-in listens on loopback alone, and the real one is skipped where it cannot be confined.
pytestmark = pytest.mark.filterwarnings("ignore::soccer_envs.server.UnconfinedServerWarning")
WATCHED_FETCH = replace(FETCH, seats=teams(1, 1))
DASH = [[0]]


@pytest.fixture
def started(server):
    def start(**options):
        options = options if "port" in options else {"server": server, **options}
        runner = Runner(WATCHED_FETCH, agents="left_1", backend="server", ball_speed=0.0, **options)
        stack.enter_context(closing(runner)).reset(0)
        return runner

    with ExitStack() as stack:
        yield start


def session_of(runner):
    return runner.backend.sessions[0]


def settings_of(server, options):
    with closing(PrivateServer({"coach": True, **options}, server)) as private:
        trainer = Trainer((LOOPBACK, private.coach_port), private)
        with closing(trainer):
            trainer.join()
        process = psutil.Process(private.child.pid)
        return trainer.settings, process.environ(), Path(process.cwd())


def test_ports_taken_at_the_last_moment_are_replaced(started, monkeypatch):
    free_ports, rivals = launch._free_ports, []

    def snatched(count):
        ports = free_ports(count)
        if len(rivals) < 2:  # First the players' port, and then the one that it opens last.
            rivals.append(stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)))
            rivals[-1].bind((LOOPBACK, ports[2 * len(rivals) - 2]))
        return ports

    monkeypatch.setattr(launch, "_free_ports", snatched)
    with ExitStack() as stack:
        assert started().step(DASH).cycles[0] == 1
    assert len(rivals) == 2


def test_a_slow_start_is_waited_for(server, started, tmp_path):
    slow = tmp_path / "slow; $(server)"
    slow.write_text('#!/bin/sh\nsleep 1\nexec "$(dirname "$0")/real" "$@"\n')
    slow.chmod(0o755)
    (tmp_path / "real").symlink_to(server)
    assert started(server=slow).step(DASH).cycles[0] == 1


def test_the_servers_complaint_is_not_lost_in_its_help(server):
    with pytest.raises(ServerError, match=r"(?s)status 1.*nonsense.*\[\.\.\.\].*current value"):
        PrivateServer({"nonsense": 1}, server)


def test_the_users_own_configuration_and_locale_are_kept_out(server, tmp_path, monkeypatch):
    (tmp_path / "server.conf").write_text("server::ball_decay=0.5\n")
    for name, value in {"RCSS_CONF_DIR": tmp_path, "LC_ALL": "de_DE.UTF-8", "USER": "me"}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.chdir(tmp_path)
    settings, environment, folder = settings_of(server, {"ball_rand": 0.25})
    assert (settings["ball_decay"], settings["ball_rand"]) == (0.94, 0.25)
    assert (environment["LC_ALL"], environment["USER"]) == ("C", "")  # No user, so no home folder.
    assert not folder.exists()


def test_a_message_of_several_datagrams_arrives_whole(server):
    settings, *_ = settings_of(server, {"game_log_dir": "x" * 9000})
    assert (settings["game_log_dir"], settings["wind_force"]) == ("x" * 9000, 0.0)


def test_a_dead_server_is_an_error_and_a_reset_starts_another(started):
    runner = started(autoreset=Autoreset.SAME_STEP)
    os.kill(session_of(runner).server.child.pid, signal.SIGKILL)
    with pytest.raises(ServerError, match=r"(?s)signal 9.*rcssserver-19"):
        runner.step(DASH)
    with pytest.raises(ServerError, match="reset to start anew"):
        runner.step(DASH)
    runner.reset(0)
    assert runner.step(DASH).cycles[0] == 1


def test_a_dead_opponent_is_an_error_and_takes_the_server_with_it(started, guest):
    runner = started(outside={"right_1": [*guest, "(init C++.Team@2D (version 19))"]})
    runner.step(DASH)
    assert runner.games[0].commands[1]["first"] == 100.0
    pid = session_of(runner).server.child.pid
    os.kill(session_of(runner).outsiders[0].child.pid, signal.SIGKILL)
    with pytest.raises(OutsideProgramError, match=r"(?s)signal 9.*thinking"):
        runner.step(DASH)
    assert not psutil.pid_exists(pid)


def test_an_opponent_that_never_finishes_its_turn_is_an_error(started, guest, monkeypatch):
    monkeypatch.setenv("STAND_IN", "chatter")
    with pytest.raises(OutsideProgramError, match="right_1 goes on sending"):
        started(outside={"right_1": guest})


def test_an_interrupt_ends_our_server_and_nobody_elses(started, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    ours, theirs = started(), started()
    pid = session_of(ours).server.child.pid
    monkeypatch.setattr(session_of(ours).trainer, "await_turn", interrupt)
    with pytest.raises(KeyboardInterrupt):
        ours.step(DASH)
    assert not psutil.pid_exists(pid)
    assert theirs.step(DASH).cycles[0] == 1


def test_a_forgotten_runner_takes_its_server_with_it(server):
    runner = Runner(WATCHED_FETCH, agents="left_1", backend="server", server=server, ball_speed=0)
    runner.reset()
    pid = session_of(runner).server.child.pid
    del runner
    gc.collect()
    assert not psutil.pid_exists(pid)


def test_an_episode_on_a_server_is_recorded(started, tmp_path):
    replay = view.record(started(max_steps=3), lambda observations: DASH, seed=0)
    view.save(replay, tmp_path / "game.rcg")
    x = view.read_log(tmp_path / "game.rcg").players["x"][:, 0]
    assert len(x) == 4 and (x[1:] > x[:-1] + 0.5).all()


def after_a_pause(runner):
    """The cycles that one dash took, those reported lost, and how far the player got."""
    before = session_of(runner).state.time
    time.sleep(1.6)
    runner.step(DASH)
    lost, player = runner.backend.extra_info["lost_cycles"][0], runner.games[0].world.players[0]
    return session_of(runner).state.time - before, lost, player.x


@pytest.mark.skipif(not hold.EXACT, reason="needs Linux")
@pytest.mark.filterwarnings("error::soccer_envs.server.LostCyclesWarning")
def test_a_pause_costs_our_own_server_nothing(started):
    cycles, lost, x = after_a_pause(started())
    assert (cycles, lost) == (1, 0) and x > 0.5


def test_a_pause_that_costs_an_attached_server_cycles_is_reported(server, started):
    with closing(PrivateServer(needed_settings(False), server)) as theirs:
        runner = started(port=theirs.port, coach_port=theirs.coach_port)
        with pytest.warns(LostCyclesWarning):
            cycles, lost, x = after_a_pause(runner)
    assert cycles - 1 == lost > 0 and x > 0.5


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"name": "two words"}, "A team's name"),
        ({"name": "Ours\r"}, "got 'Ours\\r'"),  # From a script with Windows line ends.
        ({"port": 0}, "The port must be"),
        ({"team": "teams/mine.py"}, "as module:name"),
        ({"team": "math:pi"}, "must give a Team"),
        ({"team": "math:floor"}, "floor"),
    ],
)
def test_the_league_command_refuses_bad_arguments(arguments, words, monkeypatch):
    monkeypatch.setattr("soccer_envs.server.team.LeagueTeam", lambda **_: pytest.fail("accepted"))
    assert words in league_command(**arguments)
