import shlex
import sys
import warnings
from pathlib import Path

import pytest

from soccer_envs.server import ProgramNotFoundError, UnconfinedServerWarning
from soccer_envs.server.launch import PrivateServer, find_server

STAND_IN = [sys.executable, "-S", str(Path(__file__).with_name("stand_in.py"))]


@pytest.fixture
def stand_in(tmp_path):
    """The path of an executable that passes for rcssserver."""
    if sys.platform == "win32":
        pytest.skip("programs are started on Linux and macOS only")
    path = tmp_path / "stand in"
    path.write_text(f'#!/bin/sh\nexec {shlex.join(STAND_IN)} "$@"\n')
    path.chmod(0o755)
    return path


@pytest.fixture(params=["stand_in", "live"])
def server(request):
    """The executable of the stand-in, and then that of the real server if there is one."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def guest():
    """The command of an outside player that dashes in every cycle."""
    return [*STAND_IN, "player", "{port}"]


@pytest.fixture(scope="session")
def live():
    """The real server's path. Skips unless it can be started, and kept off the network."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", UnconfinedServerWarning)
        try:
            PrivateServer({}).close()
        except ProgramNotFoundError:
            pytest.skip("rcssserver is not on PATH")
        except UnconfinedServerWarning:
            pytest.skip("rcssserver cannot be confined to loopback on this system")
    return find_server()
