"""One client's UDP conversation."""

import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from soccer_envs.server.errors import ServerError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 6000
LAST_PORT = 65535
DATAGRAM = 8192  # The server cuts a longer message into pieces of this size.
LONGEST_MESSAGE = 8 * DATAGRAM
# Waits are counted in ticks and not by the clock, so that a pause of ours is no timeout of theirs.
TICK = 0.05
PATIENCE = 4.0

Address = tuple[str, int]


def resolve(host: str, port: int) -> Address:
    """rcssserver speaks IPv4 only."""
    try:
        return socket.gethostbyname(host), port
    except (OSError, ValueError, TypeError) as error:
        raise ServerError(f"Cannot find the host {host!r}: {error}") from None


@cache
def ticks(seconds: float) -> range:
    return range(max(1, round(seconds / TICK)))


class Link:
    """A socket that talks to `peer`, or else listens on a loopback `port`."""

    def __init__(self, peer: Address | None = None, port: int = 0) -> None:
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.settimeout(TICK)
        self.peer = peer
        self._unfinished = b""
        self.refused = False
        """Whether the system has said that nobody listens at the other end."""
        try:
            is_local = peer is None or peer[0].startswith("127.")
            self.socket.bind((LOOPBACK if is_local else "", port))
        except OSError:
            self.socket.close()
            raise

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    def greet(self, init: bytes, check: Callable[[], None], seconds: float = PATIENCE) -> bytes:
        """Send `init` and return the answer, which comes from the port to use from then on."""
        assert self.peer is not None
        host, port = self.peer
        try:
            self.socket.sendto(init + b"\0", self.peer)
        except OSError as error:
            raise ServerError(f"Cannot reach {host}:{port}: {error}") from None
        for _ in ticks(seconds):
            with suppress(TimeoutError, ConnectionError):
                answer, self.peer = self.socket.recvfrom(DATAGRAM)
                self.socket.connect(self.peer)
                return answer
            check()
        raise ServerError(f"No server answered at {host}:{port} within {seconds:g} s")

    def send(self, message: bytes) -> None:
        self.forward(message + b"\0")

    def forward(self, message: bytes) -> None:
        try:
            self.socket.send(message[:DATAGRAM])
            if len(message) > DATAGRAM:
                self.forward(message[DATAGRAM:])
        except ConnectionError:
            self.refused = True

    def receive(self) -> bytes | None:
        """The next message, or None after one tick."""
        try:
            while len(piece := self.socket.recv(DATAGRAM)) == DATAGRAM and piece[-1]:
                self._unfinished += piece
                if len(self._unfinished) >= LONGEST_MESSAGE:
                    raise ServerError(f"A message has over {LONGEST_MESSAGE:,} bytes, the limit")
            message, self._unfinished = self._unfinished + piece, b""
            return message
        except ConnectionError:
            self.refused = True
        except (TimeoutError, BlockingIOError):
            pass
        return None

    def waiting(self) -> Iterator[bytes]:
        """The messages that have already arrived."""
        self.socket.setblocking(False)
        try:
            yield from iter(self.receive, None)
        finally:
            self.socket.settimeout(TICK)

    def close(self) -> None:
        self.socket.close()
