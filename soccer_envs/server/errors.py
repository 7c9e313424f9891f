"""What can go wrong around a server. After any of these errors, the next reset starts afresh."""


class ServerError(RuntimeError):
    """The server has died, is silent, or refuses. The other errors are kinds of this one."""


class ProgramNotFoundError(ServerError):
    """The server's or an outside program's executable is missing."""


class OutsideProgramError(ServerError):
    """An outside program has died, is silent, or does not fit its seats."""


class UnsettableStartError(ServerError, ValueError):
    """An episode's start needs something that the trainer cannot set."""


class UnconfinedServerWarning(UserWarning):
    """A server that we started can be reached from other machines."""
