"""The real rcssserver: its processes, its protocol, and the backend that runs tasks on it."""

from soccer_envs.server.errors import (
    OutsideProgramError,
    ProgramNotFoundError,
    ServerError,
    UnconfinedServerWarning,
    UnsettableStartError,
)

__all__ = [
    "OutsideProgramError",
    "ProgramNotFoundError",
    "ServerError",
    "UnconfinedServerWarning",
    "UnsettableStartError",
]
