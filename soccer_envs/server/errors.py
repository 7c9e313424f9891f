"""What can go wrong around a server. After any of these errors, the next reset starts afresh."""


class ServerError(RuntimeError):
    """The server has died, is silent, or refuses. The other errors are kinds of this one."""


class ProgramNotFoundError(ServerError):
    """The server's or an outside program's executable is missing."""


class OutsideProgramError(ServerError):
    """An outside program has died, is silent, or does not fit its seats."""


class UnsettableStartError(ServerError, ValueError):
    """An episode's start needs something that the trainer cannot set."""


class UnreadableMessageError(ServerError, ValueError):
    """A message is cut short, or is not as rcssserver 19 spells it. Takes its kind and text."""

    def __str__(self) -> str:
        return f"Cannot read this {self.args[0]} message as rcssserver 19's: {self.args[1]!r:.300}"


class LostCyclesWarning(UserWarning):
    """A server has played on without our commands."""


class UnconfinedServerWarning(UserWarning):
    """A server that we started can be reached from other machines."""
