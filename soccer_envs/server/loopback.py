"""Confines a running server to the loopback interface. It has no option for that."""

import ctypes
import os
import socket
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import psutil

_PIDFD_GETFD = 438  # The same on every architecture.


def confine(pid: int, ports: Collection[int]) -> bool:
    """Tie our child's sockets on `ports` to loopback; False if it has not opened them all yet.

    Raises OSError where the system does not allow it. The sockets that the server opens later
    are each connected to one client, and hear nobody else.
    """
    if sys.platform != "linux":
        raise OSError("only Linux can do it")
    confined = set()
    for owner, entry in _open_files(pid):
        with suppress(FileNotFoundError):  # It has closed the file meanwhile.
            if not str(entry.readlink()).startswith("socket:"):
                continue
            with socket.socket(fileno=_borrow(owner, int(entry.name))) as theirs:
                if theirs.family == socket.AF_INET and theirs.getsockname()[1] in ports:
                    theirs.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
                    confined.add(theirs.getsockname()[1])
                    with suppress(BlockingIOError):
                        while True:  # Whatever got in first goes unread.
                            theirs.recv(1, socket.MSG_DONTWAIT)
    return confined == set(ports)


def _open_files(pid: int) -> Iterator[tuple[int, Path]]:
    """Its descendants' too, in case the server is behind a script."""
    with suppress(psutil.NoSuchProcess, FileNotFoundError):
        for owner in (pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))):
            for entry in Path(f"/proc/{owner}/fd").iterdir():
                yield owner, entry


def _borrow(pid: int, descriptor: int) -> int:
    process = os.pidfd_open(pid)
    try:
        copy: int = ctypes.CDLL(None, use_errno=True).syscall(_PIDFD_GETFD, process, descriptor, 0)
    finally:
        os.close(process)
    if copy < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return copy
