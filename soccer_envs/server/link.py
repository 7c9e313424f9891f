"""One client's UDP conversation."""

import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from soccer_envs.server.errors import ServerError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 6000
LAST_PORT = 65535
LONGEST_MESSAGE = 8192
# Waits are counted in ticks and not by the clock, so that a pause of ours is no timeout of theirs.
TICK = 0.05
PATIENCE = 4.0

Address = tuple[str, int]


def resolve(host: str, port: int) -> Address:
    """rcssserver speaks IPv4 only."""
    try:
        return socket.gethostbyname(host), port
    except (OSError, UnicodeError) as error:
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
        self.socket.sendto(init + b"\0", self.peer)
        for _ in ticks(seconds):
            with suppress(TimeoutError, ConnectionError):
                answer, self.peer = self.socket.recvfrom(LONGEST_MESSAGE)
                self.socket.connect(self.peer)
                return answer
            check()
        raise ServerError(f"No server answered at {host}:{port} within {seconds:g} s")

    def send(self, message: bytes) -> None:
        self.forward(message + b"\0")

    def forward(self, datagram: bytes) -> None:
        try:
            self.socket.send(datagram)
        except ConnectionError:
            self.refused = True

    def receive(self) -> bytes | None:
        """The next datagram, or None after one tick."""
        try:
            return self.socket.recv(LONGEST_MESSAGE)
        except ConnectionError:
            self.refused = True
        except (TimeoutError, BlockingIOError):
            pass
        return None

    def waiting(self) -> Iterator[bytes]:
        """The datagrams that have already arrived."""
        self.socket.setblocking(False)
        try:
            yield from iter(self.receive, None)
        finally:
            self.socket.settimeout(TICK)

    def close(self) -> None:
        self.socket.close()
