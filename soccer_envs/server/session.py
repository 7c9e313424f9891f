"""One server, its trainer and a player for each seat, driven cycle by cycle from one thread.

Whatever waits for another process is a generator that yields before it waits, so that `together`
can keep several servers busy at once.
"""

import os
from collections.abc import Iterable, Iterator, Sequence

from soccer_envs.server import protocol
from soccer_envs.server.client import Client
from soccer_envs.server.launch import PrivateServer
from soccer_envs.server.link import Address
from soccer_envs.server.outside import Commands, Outsider
from soccer_envs.server.trainer import SURELY_WAITED, Trainer
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.tasks.definition import Seat

Work = Iterator[None]
# The server exits when it has waited in vain for 21 cycles in a row.
MOST_LATE_CYCLES = 19


def together(works: Iterable[Work]) -> None:
    unfinished = list(works)
    while unfinished:
        unfinished = [work for work in unfinished if next(work, False) is None]


class Session:
    """`state` and `conditions` tell the latest cycle. A sent-off seat drops out of `clients`."""

    state: protocol.Fullstate
    conditions: dict[int, protocol.Condition]

    def __init__(self, seats: Sequence[Seat], *, share_fullstate: bool = True) -> None:
        self.seats, self._share_fullstate = seats, share_fullstate
        self.shirts = [(seat.side, seat.unum) for seat in seats]
        self.teams = {LEFT: "Left", RIGHT: "Right"}
        self.server: PrivateServer | None = None
        self.outsiders: list[Outsider] = []
        self.clients: dict[int, Client] = {}
        self.fillers: list[Client] = []
        """They hold the numbers that no seat has, until the first cycle."""
        self.outside_commands: dict[int, Commands] = {}
        self.pending: list[bytes] = []
        """The trainer's orders that must take effect before the next cycle's commands."""
        self.counted_score = (0, 0)
        self._owner = os.getpid()
        self._lost_cycles = 0
        self._trainer: Trainer | None = None
        self._late_cycles = 0

    @property
    def trainer(self) -> Trainer:
        assert self._trainer is not None
        return self._trainer

    def meet(self, coach_address: Address) -> None:
        """Connect the trainer, which learns the server's settings."""
        self._trainer = Trainer(coach_address, self.server)
        self._trainer.join()

    def play_first_cycle(self) -> None:
        # Only now, as the server crashes if the referee speaks just after a `(bye)`.
        for client in self.fillers:
            client.link.send(b"(bye)")
        # Newcomers are not waited for, and a `(done)` read late would count for the next cycle.
        for client in self.clients.values():
            client.link.send(protocol.DONE)
        self.trainer.hold_between_cycles()
        self.trainer.catch_up()
        for client in self.clients.values():
            client.read_waiting()
            client.messages = [each for each in client.messages if each != protocol.THINK]
        self.trainer.end_turn()
        self._read_cycle(late=False)
        while self.fillers:
            self.fillers.pop().link.close()

    def play(
        self,
        commands: dict[int, bytes],
        orders: Sequence[bytes] = (),
        *,
        muted: bool = False,
    ) -> Work:
        """Play a cycle. The trainer's `orders` may take effect before or after the commands.

        Outside programs that are `muted` think as usual, but do not move.
        """
        yield from self.consult()
        yield from self.act(commands, orders, muted=muted)

    def consult(self) -> Work:
        """Let the outside programs think about the latest cycle."""
        if not self.outsiders:
            return
        for outsider in self.outsiders:
            outsider.show({s: self._shown(s) for s in outsider.links if s in self.clients})
        yield
        self.outside_commands = {}
        for outsider in self.outsiders:
            self.outside_commands |= outsider.answers(list(self.clients))

    def act(
        self, commands: dict[int, bytes], orders: Sequence[bytes] = (), *, muted: bool = False
    ) -> Work:
        """The second half of `play`."""
        if self.trainer.waited() > SURELY_WAITED:
            self._make_up_for_pause()
        else:
            self._late_cycles = 0
        for seat, given in self.outside_commands.items():
            commands.pop(seat, None)
            if text := b"".join(
                b"(%s%s)" % command
                for command in given
                if not (muted and command[0] in protocol.MOVING_COMMANDS)
            ):  # Apart from our `(done)`, which a syntax error would take with it.
                self.clients[seat].link.send(text)
        self.trainer.tell(orders)
        yield from self._run(commands)

    def idle(self) -> None:
        """Give up a cycle, so that the server does not give up on us."""
        kept = {seat: client.messages for seat, client in self.clients.items()}
        if self.server is None:
            self._catch_up()
        together([self._run({})])
        self._lost_cycles += 1
        self._late_cycles = 0
        for seat, client in self.clients.items():
            client.messages[:0] = [m for m in kept[seat] if m.startswith(b"(hear")]

    def take_lost_cycles(self) -> int:
        """The cycles that the server has played without our commands since the last call."""
        lost, self._lost_cycles = self._lost_cycles, 0
        return lost

    def has_cards(self) -> bool:
        sent_off = len(self.clients) < len(self.seats)
        return sent_off or any(condition.booked for condition in self.conditions.values())

    def trim_output(self) -> None:
        for process in (self.server, *self.outsiders):
            if process and process.child:
                process.child.trim_output()

    def close(self) -> None:
        if os.getpid() != self._owner:  # A fork must not say goodbye for the original.
            return
        for client in (*self.clients.values(), *self.fillers):
            client.leave()
        if self._trainer:
            # The server drops a trainer only when a message to it bounces.
            self._trainer.tell([protocol.DONE] if self._trainer.settings else [])
            self._trainer.close()
        for process in (self.server, *self.outsiders):
            if process:
                process.close()
        self.clients, self.fillers, self._trainer = {}, [], None

    def _shown(self, seat: int) -> list[bytes]:
        messages = self.clients[seat].messages
        if self._share_fullstate:
            return messages
        return [message for message in messages if not message.startswith(b"(fullstate")]

    def _make_up_for_pause(self) -> None:
        if self.server is None:
            self._catch_up()
        elif self._late_cycles == MOST_LATE_CYCLES:
            self.idle()  # Late as well, but the cycle after it is prompt.
        else:
            self._late_cycles += 1

    def _catch_up(self) -> None:
        self.trainer.catch_up()
        self._lost_cycles += max(client.read_waiting() for client in self.clients.values())

    def _run(self, commands: dict[int, bytes]) -> Work:
        for seat, client in self.clients.items():
            client.messages, client.fullstate = [], b""
            client.link.send(commands.get(seat, b"") + protocol.DONE)
        late = self.trainer.waited() > SURELY_WAITED
        self.trainer.end_turn()
        yield
        self._read_cycle(late=late)

    def _read_cycle(self, *, late: bool) -> None:
        self.trainer.await_turn()
        silent = [seat for seat, client in self.clients.items() if not client.read_turn()]
        if late:  # The server may have gone on just before our commands came.
            self._catch_up()
        self._read_state(silent)

    def _read_state(self, silent: list[int]) -> None:
        witness = next((client for client in self.clients.values() if client.fullstate), None)
        if witness is None:
            raise self.trainer.error("No player got the server's fullstate")
        self.state = protocol.read_fullstate(witness.fullstate)
        if witness.side == RIGHT:
            self.state = self.state._replace(score=self.state.score[::-1])
        for seat in silent:
            if self.shirts[seat] in self.state.players:
                raise self.trainer.error(f"Messages to seat {self.seats[seat].name} were lost")
            self.clients.pop(seat).link.close()
        self.conditions = {s: protocol.read_condition(c.body) for s, c in self.clients.items()}
