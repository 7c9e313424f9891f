"""`backend="server"`: each game of a batch runs on an rcssserver of its own."""

import secrets
import threading
import warnings
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import loop
from soccer_envs.runner.results import Autoreset, Step
from soccer_envs.runner.setup import SCRIPTED, set_params
from soccer_envs.runner.simulator import Simulator
from soccer_envs.server import kernels, protocol, scene
from soccer_envs.server.errors import LostCyclesWarning, ServerError
from soccer_envs.server.plan import Plan
from soccer_envs.server.report import Report, write_report
from soccer_envs.server.session import Session, Work, together
from soccer_envs.server.settings import server_params
from soccer_envs.sim.records import new_records
from soccer_envs.sim.referee import kick_off_side
from soccer_envs.sim.vision.senses import Senses
from soccer_envs.sim.world import World
from soccer_envs.tasks.definition import Continuous

# An attached server exits after 26 s without an answer.
KEEP_ALIVE = 5.0
MOST_WARM_UP = 60
LOST = (
    "The server played on without our commands, during a pause between steps. "
    'info["lost_cycles"] counts such cycles.'
)


class ServerBackend:
    holds_all_state = False

    def __init__(self, simulator: Simulator, **options: Any) -> None:
        self._simulator, self._games = simulator, simulator.games
        self._setup = setup = simulator.setups[0]
        count, seats = len(self._games), len(simulator.task.seats)
        agents = np.flatnonzero(setup.agent_of != SCRIPTED).tolist()  # And networks.
        self._plan = Plan(simulator.task, count, agents, **options)
        self._wished_params = simulator.setups["params"].copy()[0]
        self.extra_info: dict[str, NDArray[Any]] = {"lost_cycles": np.zeros(count, np.int32)}
        self.sessions: list[Session] = []
        """One for each game, from the first reset until an error or `close`."""

        self._reports = new_records(Report, count, seats=seats)
        self._numbers = self._reports.view(np.float64).reshape(count, -1)
        sighted = seats if simulator.task.limited_vision else 0
        self._senses = new_records(Senses, count * sighted).reshape(count, sighted)
        self._spares = new_records(World, count, seats=seats)
        self._whistles = np.zeros(count, np.bool_)
        self._told = self._reports, self._senses, self._spares, self._whistles
        self._commands, self._outcomes = list(self._games["commands"]), self._games["outcome"]
        self._worlds = self._games["world"]
        self._catch_bans = self._worlds["players"]["catch_ban"]
        self._lock = threading.Lock()
        self._keeper: threading.Event | None = None
        weakref.finalize(self, _close_all, self.sessions)

    def reset(self, chosen: NDArray[np.bool_], out: Step) -> None:
        if not (self.sessions or chosen.all()):
            raise ServerError("The servers are gone, so this reset must include every game")
        self._guarded(self._reset, chosen, out)

    def step(self, actions: NDArray[Any], out: Step) -> None:
        if not self.sessions:
            raise ServerError("The server is gone, after an error or close(): reset to start anew")
        self._guarded(self._step, actions, out)
        if any(self.extra_info["lost_cycles"].tolist()):
            warnings.warn(LOST, LostCyclesWarning, stacklevel=1)  # From one place, so only once.

    def close(self) -> None:
        with self._lock:
            self._close()

    def _guarded(self, work: Callable[..., None], *arguments: Any) -> None:
        """Any failure, Ctrl-C included, may leave a cycle half played, so it ends the servers."""
        with self._lock:
            try:
                work(*arguments)
            except BaseException:
                self._close()
                raise

    def _reset(self, chosen: NDArray[np.bool_], out: Step) -> None:
        if not self.sessions:
            self._plan.find_programs()
            self._compile(chosen, out)
            self._start()
        self._begin(chosen, out)

    def _step(self, actions: NDArray[Any], out: Step) -> None:
        run, outcomes = self._simulator.run, self._outcomes
        playing = outcomes == 0
        rows = playing.nonzero()[0].tolist()
        out.cycles.fill(0)
        if len(rows) < len(playing):  # Only NEXT_STEP gets here.
            for array in (out.rewards, out.terminated, out.truncated, out.outcomes):
                array[~playing] = 0
            self._begin(~playing, out)
        while rows:
            run(kernels.before_cycle, playing, actions, out.cycles)
            together(map(self._cycle, rows))
            run(kernels.after_cycle, playing, *self._told, out)
            rows = playing.nonzero()[0].tolist()
        lost = [session.take_lost_cycles() for session in self.sessions]
        self.extra_info["lost_cycles"] = np.array(lost, np.int32)
        if self._setup.autoreset == Autoreset.SAME_STEP and outcomes.any():  # `play` changes it.
            ended = outcomes != 0
            out.finals[ended] = out.observations[ended]
            self._begin(ended, out)

    def _close(self) -> None:
        if self._keeper:
            self._keeper.set()
        _close_all(self.sessions)

    def _compile(self, chosen: NDArray[np.bool_], out: Step) -> None:
        """Before anybody is kept waiting for it."""
        bind, continuous = self._simulator.bind, isinstance(self._plan.task.actions, Continuous)
        actions = np.zeros((0, 0, 0), np.float32) if continuous else np.zeros((0, 0), np.int64)
        bind(loop.reset, chosen, out)
        bind(kernels.before_cycle, chosen, actions, out.cycles)
        bind(kernels.after_cycle, chosen, *self._told, out)

    def _start(self) -> None:
        for row in range(len(self._games)):
            self.sessions.append(self._open(row))
        trainers = [session.trainer for session in self.sessions]
        set_params(self._simulator.setups, server_params(trainers, self._wished_params))
        _warm_up(self.sessions)
        if self._plan.attached:
            self._keeper = threading.Event()
            arguments = self.sessions, self._lock, self._keeper
            weakref.finalize(self, self._keeper.set)
            threading.Thread(target=_keep_alive, args=arguments, daemon=True).start()

    def _open(self, row: int) -> Session:
        return self._plan.open(row, self._wished_params)

    def _begin(self, chosen: NDArray[np.bool_], out: Step) -> None:
        bans = self._catch_bans.max(axis=1).tolist()
        self._simulator.reset(chosen, out)
        self._whistles[chosen] = False
        together(self._stage(row, bans[row]) for row in chosen.nonzero()[0].tolist())

    def _stage(self, row: int, catch_ban: int) -> Work:
        session = self.sessions[row]
        if session.has_cards():  # Nothing takes a card back.
            if self._plan.attached:
                raise ServerError("A player has had a card, which lasts: restart the server")
            session.close()
            session = self.sessions[row] = self._open(row)
            _warm_up([session])
        start = scene.read_start(self._worlds[row])
        yield from scene.stage(session, start, refereed=self._plan.refereed, rest=catch_ban)
        session.take_lost_cycles()  # Those between episodes cost nothing.
        session.trim_output()

    def _cycle(self, row: int) -> Work:
        session, commands = self.sessions[row], self._commands[row]
        texts = dict(enumerate(map(protocol.write_command, commands.tolist())))
        if self._whistles[row]:
            world = self._games[row].world
            session.pending = scene.whistle(world.mode, kick_off_side(world, self._setup.params))
        yield from session.consult()
        if session.pending:
            scene.settle(session, scene.read_start(self._worlds[row]))
        yield from session.act(texts)
        for seat, given in session.outside_commands.items():
            commands[seat] = protocol.read_command(given)
        write_report(session, self._numbers[row])
        for seat, client in session.clients.items() if self._senses.size else ():
            client.read_senses(self._senses[row, seat], session.teams[client.side])


def _warm_up(sessions: list[Session]) -> None:
    """Servers started within one second share a seed, so each uses up a random stretch of it."""

    def roll(session: Session) -> Work:
        for _ in range(1 + secrets.randbelow(MOST_WARM_UP)):
            yield from session.play({}, [b"(move (ball) 0 0 0 1 0)"], muted=True)

    together(map(roll, sessions))


def _close_all(sessions: list[Session]) -> None:
    while sessions:
        sessions.pop().close()


def _keep_alive(sessions: list[Session], lock: threading.Lock, closed: threading.Event) -> None:
    """An attached server cannot be stopped. Cycles are lost in a pause, but the server is not."""
    while not closed.wait(KEEP_ALIVE):
        with lock, suppress(ServerError):  # The next step will meet the same error.
            for session in sessions:
                if session.trainer.waited() > KEEP_ALIVE:
                    session.idle()
