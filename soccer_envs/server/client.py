"""One player's connection."""

import re
from collections.abc import Callable

from soccer_envs.server import protocol
from soccer_envs.server.errors import ServerError
from soccer_envs.server.link import PATIENCE, Address, Link, ticks
from soccer_envs.server.sight import read_body, read_sight
from soccer_envs.sim.vision.senses import Senses

# The trainer's turn comes last, so a player's has as good as arrived by then.
STRAGGLING = 0.25


class Client:
    """`messages` are those of the latest cycle, and before the first cycle the server's welcome."""

    def __init__(self, address: Address) -> None:
        self.link = Link(address)
        self.messages: list[bytes] = []
        self.body = self.sight = self.fullstate = b""
        self.side = self.unum = 0
        self.mode = ""

    def join(self, init: bytes, check: Callable[[], None], seconds: float = PATIENCE) -> None:
        answer = self.link.greet(init, check, seconds)
        found = re.match(rb"\((?:init ([lr]) (\d\d?)|reconnect ([lr])) (\w+)", answer)
        if found is None:
            reason = answer.rstrip(b"\0").decode(errors="replace")
            raise ServerError(f"The server answered {init.decode()} with {reason}")
        self.side, self.mode = protocol.SIDES[found[1] or found[3]], found[4].decode()
        self.unum = int(found[2] or init.rstrip(b")").split()[-1])
        self.messages = [b"(init %s %d %s)\0" % (found[1] or found[3], self.unum, found[4])]

    def read_turn(self) -> int:
        """Read up to `(think)`. Returns the number of cycles read: 0 if the server is silent."""
        cycles, link = 0, self.link
        for _ in ticks(STRAGGLING):
            while (message := link.receive()) is not None:
                cycles += self.take(message)
                if message == protocol.THINK:
                    return cycles
        return 0

    def read_waiting(self) -> int:
        """Read all that has arrived. Returns the number of cycles in it."""
        return sum(self.take(message) for message in self.link.waiting())

    def take(self, message: bytes) -> bool:
        """File a message, and say whether it opens a cycle."""
        self.messages.append(message)
        start = message[:5]
        if start == b"(sens":
            self.body, self.sight = message, b""
            return True
        if start == b"(full":
            self.fullstate = message
        elif start == b"(see ":
            self.sight = message
        return False

    def read_senses(self, senses: Senses, team: str) -> None:
        """All but the referee's part."""
        read_body(self.body.decode(errors="replace"), senses)
        if self.sight:
            read_sight(self.sight.decode(errors="replace"), senses, team, self.side)

    def leave(self) -> None:
        if self.side:
            self.link.send(b"(bye)")
        self.link.close()
