"""Starts a private rcssserver."""

import os
import socket
import time
import warnings
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from soccer_envs.server.errors import ServerError, UnconfinedServerWarning
from soccer_envs.server.link import LOOPBACK, PATIENCE
from soccer_envs.server.loopback import confine
from soccer_envs.server.process import Child, find_program

ADVICE = (
    " Install it from https://github.com/rcsoccersim/rcssserver, then put it on PATH, pass its path"
    " as server=, or set the environment variable RCSSSERVER."
)
ATTEMPTS = 3
# The server first reads its sockets 50 ms after it has opened them.
POLL = 0.002
# Defaults that keep it from reading or leaving files, and from handing out other player types.
PRIVATE = {
    "game_logging": False,
    "text_logging": False,
    "landmark_file": "none",
    "player::allow_mult_default_type": True,
}
# It finds the home folder through USER, and would read an old `.rcssserver-server.conf` there.
ENVIRONMENT = {"RCSS_CONF_DIR": ".", "USER": "", "LC_ALL": "C"}


def find_server(path: str | os.PathLike[str] | None = None) -> str:
    return find_program(path or os.environ.get("RCSSSERVER") or "rcssserver", ADVICE)


def spell_options(options: Mapping[str, Any]) -> list[str]:
    """Options as the command line takes them. A bare name is one of the `server::` group."""
    return [
        f"{name if '::' in name else 'server::' + name}="
        + (str(value).lower() if isinstance(value, bool) else str(value))
        for name, value in options.items()
    ]


class PrivateServer:
    """A server on free ports, with no configuration but `options`."""

    def __init__(
        self, options: Mapping[str, Any], path: str | os.PathLike[str] | None = None
    ) -> None:
        program = find_server(path)
        for attempts_left in reversed(range(ATTEMPTS)):
            self.port, self.coach_port, self.olcoach_port = ports = _free_ports(3)
            named = dict(zip(("port", "coach_port", "olcoach_port"), ports, strict=True))
            command = [program, *spell_options({**PRIVATE, **options, **named})]
            self.child = Child(command, ENVIRONMENT, private=True)
            try:
                self._await_ports(ports)
                return
            except BaseException as error:
                self.close()
                # Another program can take a port between our choice and the server's start.
                if "Error initializing sockets" not in str(error) or not attempts_left:
                    raise

    def check(self) -> None:
        if self.child.status() is not None:
            raise ServerError(self.child.describe())

    def close(self) -> None:
        self.child.close()

    def _await_ports(self, ports: list[int]) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            self.check()
            try:
                if confine(self.child.pid, ports):
                    return
            except OSError as error:
                if _is_open(self.olcoach_port):  # The last that it opens.
                    warnings.warn(
                        f"rcssserver listens on every network interface, on UDP ports {ports}. It "
                        f"could not be confined to loopback here ({error}), so use a firewall.",
                        UnconfinedServerWarning,
                        stacklevel=2,
                    )
                    return
            time.sleep(POLL)
        raise ServerError(f"No port was opened within {PATIENCE:g} s. {self.child.describe()}")


def _is_open(port: int) -> bool:
    """Asked with a datagram, since binding the port could take it from the server."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((LOOPBACK, port))
        probe.settimeout(POLL)
        probe.send(b"()\0")
        try:
            probe.recv(1)
        except ConnectionError:
            return False
        except TimeoutError:
            pass
    return True


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(count)]
        for each in sockets:
            each.bind((LOOPBACK, 0))
        return [each.getsockname()[1] for each in sockets]
