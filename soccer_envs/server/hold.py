"""Keeps a server stopped between cycles, so that no pause of ours outlasts its 1.25 s of patience.

The server's last act before it starts timing us is to send the trainer `(think)`. On Linux the
trainer's socket drops every other message and has the kernel send the server SIGSTOP for each one
that arrives. The server is thus stopped inside that very send, with its timer not yet started, and
no code of ours has to run for it: a debugger may freeze all our threads.

Elsewhere we send SIGSTOP ourselves, a little later. The timer then runs out during a long pause,
but the server mostly reads the commands queued for it before it looks at the timer.
"""

import ctypes
import os
import signal
import socket
import struct
import sys

from soccer_envs.server.process import Child

EXACT = sys.platform == "linux"

_ATTACH_FILTER = 26
_UDP_HEADER = 8
_LOAD_WORD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_KEEP = (_RETURN, 0, 0, 0xFFFF)
_ONLY_THINK = (
    (_LOAD_WORD, 0, 0, _UDP_HEADER),
    (_JUMP_IF_EQUAL, 0, 1, int.from_bytes(b"(thi")),
    _KEEP,
    (_RETURN, 0, 0, 0),
)


class Hold:
    def __init__(self, server: Child, trainer: socket.socket) -> None:
        self._server, self._trainer = server, trainer
        self._armed = False

    def arm(self, armed: bool) -> None:
        """While disarmed, the trainer gets all its messages and none of them stops the server."""
        if not EXACT:
            return
        import fcntl

        program = _ONLY_THINK if armed else (_KEEP,)
        code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *op) for op in program))
        pointer = struct.pack("HP", len(program), ctypes.addressof(code))
        self._trainer.setsockopt(socket.SOL_SOCKET, _ATTACH_FILTER, pointer)
        fcntl.fcntl(self._trainer, fcntl.F_SETOWN, -self._server.pid)
        fcntl.fcntl(self._trainer, fcntl.F_SETSIG, signal.SIGSTOP)
        fcntl.fcntl(self._trainer, fcntl.F_SETFL, os.O_NONBLOCK | (os.O_ASYNC if armed else 0))
        self._armed = armed

    def release(self) -> None:
        self._server.signal(signal.SIGCONT)

    def catch(self, *, in_doubt: bool) -> bool:
        """After `(think)`: see that the server is stopped, and say whether its timer is too."""
        if self._armed and not in_doubt:
            return True
        self._server.signal(signal.SIGSTOP)
        return False
