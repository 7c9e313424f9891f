"""The real rcssserver: its processes, its protocol, and the backend that runs tasks on it."""

from soccer_envs.server.errors import (
    LostCyclesWarning,
    OutsideProgramError,
    ProgramNotFoundError,
    ServerError,
    UnconfinedServerWarning,
    UnreadableMessageError,
    UnsettableStartError,
)

__all__ = [
    "LostCyclesWarning",
    "OutsideProgramError",
    "ProgramNotFoundError",
    "ServerError",
    "UnconfinedServerWarning",
    "UnreadableMessageError",
    "UnsettableStartError",
]
