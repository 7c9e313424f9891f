"""The trainer's connection, which also paces the server: no cycle runs before its `(done)`."""

import time
from collections.abc import Iterable

from soccer_envs.server import protocol
from soccer_envs.server.errors import ServerError
from soccer_envs.server.hold import Hold
from soccer_envs.server.launch import PrivateServer
from soccer_envs.server.link import PATIENCE, TICK, Address, Link, ticks

# The server waits 1.25 s for `(done)` and then goes on without us.
SURELY_WAITED = 1.0
DEPARTURE = 3.0  # It can take the server two such waits to notice that a trainer has gone.
SETTLING = 0.02
TICKS_BEFORE_NUDGE = 10


class Trainer:
    def __init__(self, address: Address, server: PrivateServer | None) -> None:
        self._link, self._server = Link(address), server
        self._hold: Hold | None = None
        self._timed_since: float | None = None
        self._nudged = False
        self.settings = protocol.Settings()
        self.player_types: list[protocol.Settings] = []

    def join(self) -> None:
        """Connect and learn the parameters."""
        address, init = self._link.peer, b"(init (version %d))" % protocol.VERSION
        for _ in ticks(DEPARTURE):
            answer = self._link.greet(init, self.check)
            if b"already_have" not in answer:
                break
            self._link.close()
            self._link = Link(address)
            time.sleep(TICK)
        if not answer.startswith(b"(init ok"):
            raise self.error(
                f"The server refused a trainer with {answer.rstrip(bytes(1))!r:.100}. It needs "
                "server::coach=true or server::coach_w_referee=true, and no other trainer"
            )
        self.settings = protocol.read_settings(self._await(b"(server_param"))
        count = protocol.read_settings(self._await(b"(player_param"))["player_types"]
        for _ in range(int(count)):
            self.player_types.append(protocol.read_settings(self._await(b"(player_type")))

    def take_charge(self) -> None:
        """From here on the server waits for us."""
        self.ask([b"(eye on)"], b"(ok eye on")
        self._await(protocol.THINK)
        self._timed_since = time.monotonic()

    def hold_between_cycles(self) -> None:
        if self._server:
            self._hold = Hold(self._server.child, self._link.socket)
            self._hold.arm(True)

    def tell(self, orders: Iterable[bytes]) -> None:
        for order in orders:  # The server reads only the first command of a datagram.
            self._link.send(order)

    def ask(self, orders: Iterable[bytes], answer: bytes) -> bytes:
        """Have the orders carried out now, up to the one whose answer begins with `answer`."""
        if self._hold:
            self._hold.arm(False)
        self.tell(orders)
        self._let_run()
        message = self._await(answer)
        if self._hold:
            self._hold.arm(True)
        return message

    def end_turn(self) -> None:
        self._link.send(protocol.DONE)
        if self._hold:
            self._hold.release()

    def await_turn(self) -> None:
        """Wait until the server has played a cycle and sent all its senses."""
        self._await(protocol.THINK)
        stopped = self._hold and self._hold.catch(in_doubt=self._nudged)
        self._timed_since = None if stopped else time.monotonic()

    def waited(self) -> float:
        """For how long the server has been timing us."""
        return 0.0 if self._timed_since is None else time.monotonic() - self._timed_since

    def catch_up(self) -> None:
        """Discard the turns that went by without us."""
        self._let_run()
        time.sleep(SETTLING)
        for _ in self._link.waiting():
            pass
        if self._hold:
            self._hold.catch(in_doubt=True)

    def check(self) -> None:
        if self._server:
            self._server.check()
        if self._link.refused:
            raise self.error("The server has gone")

    def error(self, what: str) -> ServerError:
        return ServerError(f"{what}. {self._server.child.describe()}" if self._server else what)

    def close(self) -> None:
        self._link.close()

    def _let_run(self) -> None:
        if self._hold:
            self._timed_since = self._timed_since or time.monotonic()
            self._hold.release()

    def _await(self, start: bytes) -> bytes:
        self._nudged = False
        for tick in ticks(PATIENCE):
            while (message := self._link.receive()) is not None:
                if message.startswith(start):
                    return message
            self.check()
            if self._hold and tick >= TICKS_BEFORE_NUDGE:  # In case SIGCONT overtook SIGSTOP.
                self._nudged = True
                self._hold.release()
        raise self.error(f"The server has been silent for {PATIENCE:g} s")
