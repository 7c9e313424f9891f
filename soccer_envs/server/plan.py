"""The server backend's own options, checked, and the sessions that they describe."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from soccer_envs.arguments import whole_number
from soccer_envs.runner.seating import seats_named
from soccer_envs.server.errors import ServerError
from soccer_envs.server.launch import PrivateServer, find_server
from soccer_envs.server.link import DEFAULT_PORT, LAST_PORT, LOOPBACK, resolve
from soccer_envs.server.outside import Outsider, Program, split_command
from soccer_envs.server.process import find_program
from soccer_envs.server.seating import seat_players
from soccer_envs.server.session import Session
from soccer_envs.server.settings import launch_options, needed_settings
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.tasks.definition import Task

# Each is a process with three ports and a socket a seat.
MOST_SERVERS = 256


class Plan:
    """How to reach each game's server, and who plays on it. Making one starts nothing."""

    def __init__(
        self,
        task: Task,
        games: int,
        agents: Sequence[int],
        *,
        server: str | os.PathLike[str] | None = None,
        host: str | None = None,
        port: int | Sequence[int] | None = None,
        coach_port: int | Sequence[int] | None = None,
        outside: Mapping[str, Any] | None = None,
        join_timeout: float = 60.0,
    ) -> None:
        if games > MOST_SERVERS:
            raise ValueError(f"Each game needs a server: at most {MOST_SERVERS}; got {games}")
        self.task, self._games, self._server = task, games, server
        self.refereed = task.physics is not play_cycle
        self.attached = (host, port, coach_port) != (None, None, None)
        if server is not None and not isinstance(server, (str, os.PathLike)):
            raise TypeError(f"server must be the path of rcssserver; got {server!r}")
        if server is not None and self.attached:
            raise ValueError("Give either server, to start one, or host and port, to attach to one")
        if not isinstance(host, (str, type(None))):
            raise TypeError(f"host must be a name or an address; got {host!r}")
        if isinstance(join_timeout, bool) or not isinstance(join_timeout, (int, float)):
            raise TypeError(f"join_timeout must be a number of seconds; got {join_timeout!r}")
        if not 0.0 < join_timeout <= 1e6:
            raise ValueError(f"join_timeout must be above 0 and at most 1e6; got {join_timeout}")
        self._host, self._join_timeout = host or LOOPBACK, join_timeout
        if self.attached:
            self._ports = self._each("port", DEFAULT_PORT if port is None else port)
            beside = [each + 1 for each in self._ports]
            self._coach_ports = self._each(
                "coach_port", beside if coach_port is None else coach_port
            )
        self._programs = self._read_outside({} if outside is None else outside, agents)
        self.outside_seats = [seat for program, _ in self._programs for seat in program.seats]

    def find_programs(self) -> None:
        if not self.attached:
            find_server(self._server)
        for program, _ in self._programs:
            if program.command:
                find_program(program.command[0])

    def open(self, game: int, params: Params) -> Session:
        session = Session(self.task.seats, share_fullstate=not self.task.limited_vision)
        try:
            if not self.attached:
                options = launch_options(self.task, params, self.refereed, self.outside_seats)
                session.server = PrivateServer(options, self._server)
            for program, ports in self._programs:
                own = replace(program, port=ports[game]) if ports else program
                session.outsiders.append(Outsider(own, self._join_timeout))
            if session.server:
                address = LOOPBACK, session.server.port
                session.meet((LOOPBACK, session.server.coach_port))
            else:
                address = resolve(self._host, self._ports[game])
                session.meet(resolve(self._host, self._coach_ports[game]))
                self._require_settings(session.trainer.settings)
            seat_players(session, address)
        except BaseException:
            session.close()
            raise
        return session

    def _require_settings(self, settings: Mapping[str, float | str]) -> None:
        needed = needed_settings(self.refereed)
        if wrong := [f"server::{k}={v}" for k, v in needed.items() if settings.get(k) != v]:
            raise ServerError(f"For this task, start the server with {' '.join(wrong).lower()}")

    def _each(self, name: str, value: Any) -> list[int]:
        given = value if isinstance(value, (list, tuple, range)) else [value]
        ports = [whole_number(name, each, 1) for each in given]
        if len(set(ports)) != self._games or len(ports) != self._games or max(ports) > LAST_PORT:
            raise ValueError(
                f"{name} must give each of the {self._games} games a port of its own, up to "
                f"{LAST_PORT}; got {value!r}"
            )
        return ports

    def _read_outside(
        self, outside: Mapping[str, Any], agents: Sequence[int]
    ) -> list[tuple[Program, list[int]]]:
        if not isinstance(outside, Mapping):
            raise TypeError(f"outside must be a dict from seats to commands; got {outside!r}")
        programs, taken = [], set(agents)
        for names, who in outside.items():
            numbers = sorted(seats_named(self.task, names), key=lambda i: self.task.seats[i].unum)
            seats = {seat: self.task.seats[seat] for seat in numbers}
            for seat in taken & seats.keys():
                raise ValueError(f"Seat {seats[seat].name} is an agent's or another program's")
            if len({seat.side for seat in seats.values()}) != 1:
                raise ValueError(f"An outside program plays seats of one side; got {names!r}")
            taken |= seats.keys()
            first = who[0] if isinstance(who, (list, tuple, range)) and who else who
            if isinstance(first, (str, os.PathLike)):
                programs.append((Program(seats, split_command(who)), list[int]()))
            else:
                programs.append((Program(seats), self._each(f"outside[{names!r}]", who)))
        return programs
