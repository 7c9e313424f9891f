"""Seats that outside programs play.

A program joins us as if we were the server, and we pass its messages on. So it gets the uniform
number of its seat, its commands can be withheld while a scene is set, and we know what it did.
"""

import os
import shlex
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from soccer_envs.server import protocol
from soccer_envs.server.errors import OutsideProgramError
from soccer_envs.server.link import DATAGRAM, LOOPBACK, PATIENCE, TICK, Link, ticks
from soccer_envs.server.process import Child
from soccer_envs.tasks.definition import Seat

Commands = list[tuple[bytes, bytes]]
OLDEST_PROTOCOL = 18
MOST_DATAGRAMS = 100  # From one player in one cycle. A real one sends one or two.
# `done` is ours to send, and we could not read compressed messages.
WITHHELD = (b"done", b"compression")


@dataclass(frozen=True)
class Program:
    """Who plays `seats`: a `command` that we run, or whoever joins on `port`."""

    seats: dict[int, Seat]
    command: Sequence[str] = ()
    port: int = 0


def split_command(command: str | Sequence[str | os.PathLike[str]]) -> list[str]:
    try:
        words = shlex.split(command) if isinstance(command, str) else list(map(str, command))
    except (ValueError, TypeError) as error:
        raise ValueError(f"Cannot read the outside command {command!r}: {error}") from None
    if not any("{port}" in word for word in words):
        raise ValueError(f"An outside command needs {{port}}, to know where to join: {command!r}")
    return words


def fill_in(command: Sequence[str], **values: object) -> list[str]:
    words = list(command)
    for name, value in values.items():
        words = [word.replace(f"{{{name}}}", str(value)) for word in words]
    return words


class Outsider:
    """A running program. One that we started is kept stopped while it has nothing to think about,
    because clients give up on a silent server."""

    def __init__(self, program: Program, patience: float) -> None:
        self._seats, self._join_patience, self._patience = program.seats, patience, patience
        self._ticks_over = 0
        self.inits: dict[int, protocol.Init] = {}
        self.links: dict[int, Link] = {}
        self.child: Child | None = None
        try:
            self._door = Link(port=program.port)
        except OSError as error:
            raise OutsideProgramError(f"Cannot listen on port {program.port}: {error}") from None
        if program.command:
            try:
                self.child = Child(fill_in(program.command, host=LOOPBACK, port=self._door.port))
            except BaseException:
                self._door.close()
                raise

    def admit(self) -> None:
        """Wait for a player for each seat. A goalie gets the goalie's, and others go in order."""
        if self.child is None:
            names = ", ".join(seat.name for seat in self._seats.values())
            print(f"soccer_envs: {names} can join on port {self._door.port}", file=sys.stderr)
        for _ in ticks(self._join_patience + TICK * len(self._seats)):
            with suppress(TimeoutError, ConnectionError):
                self._seat(*self._door.socket.recvfrom(DATAGRAM))
            if len(self.links) == len(self._seats):
                return
            self._check()
        raise self._error(
            f"Only {len(self.links)} of {len(self._seats)} players joined on port "
            f"{self._door.port} within {self._join_patience:g} s"
        )

    def show(self, messages: dict[int, list[bytes]]) -> None:
        for seat, link in self.links.items():
            for message in messages.get(seat, ()):
                link.forward(message)
        if self.child:
            self.child.signal(signal.SIGCONT)

    def answers(self, seats: Sequence[int]) -> dict[int, Commands]:
        """The commands of those of `seats` that are its own, up to each player's `(done)`."""
        answers = {seat: self._answer(seat) for seat in seats if seat in self.links}
        self._patience = PATIENCE  # The first thought may have included its start-up.
        if self.child:
            self.child.signal(signal.SIGSTOP)
        return answers

    def close(self) -> None:
        if self.child:
            self.child.close()
        for link in (self._door, *self.links.values()):
            link.close()

    def _seat(self, message: bytes, address: tuple[str, int]) -> None:
        init = protocol.read_init(message)
        if any(link.peer == address for link in self.links.values()):
            return
        if init is None:
            if message.lstrip().startswith(b"(init"):
                raise self._error(f"A player sent {message!r:.100}, which the server would refuse")
            return
        if not OLDEST_PROTOCOL <= init.version < protocol.VERSION + 1:
            raise self._error(f"A player asked for protocol {init.version:g}, and not 18 or 19")
        free = [
            i for i, s in self._seats.items() if i not in self.links and s.goalie == init.goalie
        ]
        if not free:
            role = "goalie" if init.goalie else "field player"
            raise self._error(f"A {role} joined, but no such seat is free")
        self.inits[free[0]] = init
        self.links[free[0]] = link = Link(address)
        link.socket.connect(address)

    def _answer(self, seat: int) -> Commands:
        self._ticks_over = 0
        link, commands, name = self.links[seat], Commands(), self._seats[seat].name
        datagrams = count()
        for _ in ticks(self._patience):
            while (datagram := link.receive()) is not None:
                if next(datagrams) == MOST_DATAGRAMS:
                    raise self._error(f"The player of seat {name} goes on sending without (done)")
                commands += protocol.split_commands(datagram)
                names = [command[0] for command in commands]
                if b"bye" in names:
                    raise self._error(f"The player of seat {name} has left")
                if b"done" in names:
                    return [command for command in commands if command[0] not in WITHHELD]
            self._check()
            if link.refused:
                raise self._error(f"The player of seat {name} has gone")
        raise self._error(f"The player of seat {name} sent no (done) for {self._patience:g} s")

    def _check(self) -> None:
        # A team's start script may well end, and leave its players running, even elsewhere.
        self._ticks_over += bool(self.child and self.child.is_over())
        if self.child and (self.child.status() or self._ticks_over > len(ticks(PATIENCE))):
            raise self._error("An outside program has died")

    def _error(self, what: str) -> OutsideProgramError:
        return OutsideProgramError(f"{what}. {self.child.describe() if self.child else ''}".strip())
