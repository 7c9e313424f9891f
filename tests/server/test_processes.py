"""Starting, holding, watching and ending processes, with stand-ins for the real ones."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from fetch_task import FETCH
from soccer_envs.runner import Runner
from soccer_envs.server import (
    OutsideProgramError,
    ProgramNotFoundError,
    ServerError,
    UnconfinedServerWarning,
    hold,
    launch,
    link,
    loopback,
)
from soccer_envs.server.launch import PrivateServer
from soccer_envs.server.outside import Outsider, Program
from soccer_envs.server.plan import Plan
from soccer_envs.server.process import Child
from soccer_envs.server.seating import seat_players
from soccer_envs.server.session import Session, together
from soccer_envs.sim.params import make_params
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.tasks.definition import Seat

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="programs start on Linux and macOS only"),
    # A stand-in listens on loopback alone.
    pytest.mark.filterwarnings("ignore::soccer_envs.server.UnconfinedServerWarning"),
]
SEATS = (Seat("ours", LEFT, 2), Seat("theirs", RIGHT, 3))


@contextmanager
def seated(stand_in, command=None, *, attached=False):
    with closing(PrivateServer({}, stand_in)) as server, closing(Session(SEATS)) as session:
        session.server = None if attached else server
        if command:
            session.outsiders.append(Outsider(Program({1: SEATS[1]}, command), 20.0))
        session.meet((link.LOOPBACK, server.coach_port))
        seat_players(session, (link.LOOPBACK, server.port))
        yield session


def dash(session, **keywords):
    together([session.play({0: b"(dash 100)"}, **keywords)])
    return [session.state.players[shirt][1] for shirt in session.shirts]


def are_gone(processes):
    for _ in range(100):
        running = []
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                running += [process] * (process.status() != psutil.STATUS_ZOMBIE)
        if not running:
            return True
        time.sleep(0.05)
    return False


def test_a_missing_server_is_named_at_the_first_reset_and_not_before(tmp_path):
    runner = Runner(FETCH, backend="server", server=tmp_path / "nothing")
    with pytest.raises(ProgramNotFoundError, match=r"nothing.*rcsoccersim/rcssserver"):
        runner.reset()


def test_the_handshake_has_a_deadline_and_leaves_nothing(stand_in, monkeypatch):
    monkeypatch.setenv("STAND_IN", "mute")
    before = psutil.Process().children(recursive=True)
    with pytest.raises(ServerError, match="No server answered"):
        Plan(FETCH, 1, [0], server=stand_in).open(0, make_params())
    assert psutil.Process().children(recursive=True) == before


def test_a_server_is_tied_to_loopback(stand_in):
    with closing(PrivateServer({}, stand_in)) as server:
        try:
            numbers = [each.fd for each in psutil.Process(server.child.pid).net_connections("udp")]
            copies = [loopback._borrow(server.child.pid, number) for number in numbers]
        except (OSError, AttributeError):
            pytest.skip("this system does not let us reach a child's sockets")
        assert len(copies) == 3
        for copy in copies:
            with socket.socket(fileno=copy) as theirs:
                assert theirs.getsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, 16) == b"lo\0"


def test_a_server_that_cannot_be_confined_is_reported(stand_in, monkeypatch):
    def forbidden(pid, ports):
        raise PermissionError("not here")

    monkeypatch.setattr(launch, "confine", forbidden)
    with pytest.warns(UnconfinedServerWarning, match="every network interface.*not here"):
        PrivateServer({}, stand_in).close()


@pytest.mark.skipif(not hold.EXACT, reason="needs Linux")
def test_pauses_cost_neither_a_cycle_nor_an_impatient_opponent(stand_in, guest, monkeypatch):
    monkeypatch.setenv("STAND_IN", "impatient")
    with seated(stand_in, guest) as session:
        dash(session)
        first = session.state.time
        time.sleep(1.5)
        assert dash(session) == [2, 2]
        assert (session.state.time, session.take_lost_cycles()) == (first + 1, 0)


def test_cycles_lost_on_an_attached_server_are_counted(stand_in):
    with seated(stand_in, attached=True) as session:
        first = session.state.time
        time.sleep(1.6)
        assert dash(session) == [1, 0]
        assert session.take_lost_cycles() == session.state.time - first - 1 > 0
        assert dash(session) == [2, 0]


def test_an_outside_program_gets_its_number_and_can_be_muted(stand_in, guest):
    with seated(stand_in, guest) as session:
        assert session.teams == {LEFT: "Left", RIGHT: "Guests"}
        assert set(session.state.players) == {(LEFT, 2), (RIGHT, 3)}
        assert [dash(session), dash(session, muted=True), dash(session)] == [[1, 1], [2, 1], [3, 2]]


@pytest.mark.parametrize(
    ("victim", "error", "words"),
    [("server", ServerError, "stand-in"), ("outsider", OutsideProgramError, "thinking")],
)
def test_a_death_is_reported_with_the_last_output(stand_in, guest, victim, error, words):
    with seated(stand_in, guest) as session:
        dash(session)
        child = (session.server if victim == "server" else session.outsiders[0]).child
        os.kill(child.pid, signal.SIGKILL)
        with pytest.raises(error, match=f"(?s)died of signal 9.*{words}"):
            dash(session)


@pytest.mark.parametrize(
    ("script", "words"), [("echo oops; exit 3", "status 3.*oops"), ("echo bye", "status 0.*bye")]
)
def test_an_outside_program_that_never_joins(script, words):
    outsider = Outsider(Program({1: SEATS[1]}, ["sh", "-c", script]), 60.0)
    with closing(outsider), pytest.raises(OutsideProgramError, match=f"(?s)has died.*{words}"):
        outsider.admit()


@pytest.mark.parametrize(
    ("init", "words"),
    [
        ("(init Guests (goalie) (version 18))", "goalie joined"),
        ("(init Guests)", "asked for protocol 3"),
        ("(init Sixteen_letters_ (version 18))", "which the server would refuse"),
    ],
)
def test_a_player_that_does_not_fit_is_refused_at_once(stand_in, guest, init, words):
    with (
        pytest.raises(OutsideProgramError, match=words),
        seated(stand_in, [*guest, init]),
    ):
        pass


def test_close_ends_a_stopped_child_and_its_own_children():
    child = Child(["sh", "-c", "sleep 60 & echo started; wait"])
    while "started" not in child.describe():
        time.sleep(0.01)
    family = [psutil.Process(child.pid), *psutil.Process(child.pid).children()]
    child.signal(signal.SIGSTOP)
    child.close()
    assert len(family) == 2
    assert are_gone(family)


PARENT = """
import os, signal, sys, threading, time
from soccer_envs.server.process import Child

children = []
thread = threading.Thread(target=lambda: children.append(Child(["sleep", "60"])))
thread.start(), thread.join()
time.sleep(0.2)
if (fork := os.fork()) == 0:
    sys.exit()  # Its exit must not end the child.
os.waitpid(fork, 0)
if (fork := os.fork()) == 0:
    time.sleep(60)  # Its life must not prolong the child's.
children[0].signal(signal.SIGSTOP)
signal.signal(signal.SIGINT, signal.default_int_handler)
print(children[0].pid, children[0].status(), fork, flush=True)
raise RuntimeError(input())
"""


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM, None])
def test_no_child_outlives_its_parent(ending):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE) | {"stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", PARENT], text=True, **pipes) as parent:
        pid, status, fork = parent.stdout.readline().split()
        try:
            child = psutil.Process(int(pid))
            assert status == "None"
            parent.send_signal(ending) if ending else parent.stdin.close()
            assert are_gone([child])
        finally:
            os.kill(int(fork), signal.SIGKILL)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"port": 70000}, ValueError, "port must give"),
        ({"port": "6000"}, TypeError, "whole number"),
        ({"port": [6000, 6000], "num_envs": 2}, ValueError, "a port of its own"),
        ({"host": "localhost", "num_envs": 2}, ValueError, "a port of its own"),
        ({"host": "localhost", "server": "rcssserver"}, ValueError, "either server"),
        ({"server": True}, TypeError, "path of rcssserver"),
        ({"num_envs": 1000}, ValueError, "at most 256"),
        ({"join_timeout": float("nan")}, ValueError, "join_timeout"),
        ({"outside": "bot {port}"}, TypeError, "dict"),
        ({"outside": {"atacker": "bot {port}"}}, ValueError, "Did you mean 'attacker'"),
        ({"outside": {"attacker": "bot"}}, ValueError, "needs {port}"),
        ({"outside": {"attacker": "bot's {port}"}}, ValueError, "outside command.*quotation"),
        ({"outside": {"defender": "bot {port}"}}, ValueError, "an agent's"),
        ({"outside": {("keeper", "attacker"): 7000}}, ValueError, "one side"),
    ],
)
def test_options_are_checked_by_the_constructor(options, error, words):
    with pytest.raises(error, match=words):
        Runner("hassle", backend="server", **options)
