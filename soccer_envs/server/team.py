"""`python -m soccer_envs.server.team`: our team plays one match on a running rcssserver."""

import sys
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, Literal

import tyro

from soccer_envs.server import protocol
from soccer_envs.server.errors import ServerError
from soccer_envs.server.league import LeagueTeam
from soccer_envs.server.link import DEFAULT_PORT, LAST_PORT, LOOPBACK, resolve
from soccer_envs.skills.team import Team


def load_team(name: str | None) -> dict[str, Any]:
    """`LeagueTeam`'s keywords from the thing that "module:name" names."""
    if name is None:
        return {}
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise ValueError(f"Cannot load the team {name!r}, as module:name: {error}") from error
    found = found() if callable(found) else found
    if not isinstance(found, (Team, Mapping)):
        raise ValueError(f"{name} must give a Team or a dict of options; got {found!r}")
    return {"team": found} if isinstance(found, Team) else dict(found)


def main(
    host: str = LOOPBACK,
    port: int = DEFAULT_PORT,
    name: str = "SoccerEnvs",
    team: str | None = None,
    strength: Literal["weak", "medium", "strong"] = "strong",
) -> str | None:
    """Connect eleven players to a server, in real time or in synch mode, and play the match.

    Args:
        host: The server's.
        port: The server's port for players.
        name: The team's name: up to 15 letters, digits or marks such as _-+.@
        team: "module:name" of a Team, of a dict with `team` and other options of the match task,
            or of a function that returns either. By default, the scripted team.
        strength: That of the scripted parts.
    """
    try:
        protocol.write_init(name)  # Bad arguments are refused before the wait for the compiler.
        if not 0 < port <= LAST_PORT:
            raise ValueError(f"The port must be from 1 to {LAST_PORT}; got {port}")
        resolve(host, port)
        players = LeagueTeam(**{"strength": strength, **load_team(team)})
        players.join(host, port, name)
        print(f"{name} has joined {host}:{port}", flush=True)
        result = players.play()
    except (ServerError, ValueError, TypeError) as error:
        return f"Error: {error}"
    except KeyboardInterrupt:
        return "Stopped before the end of the match."
    print(
        f"{name} ({result.side}): {result.goals_for} for, {result.goals_against} against, "
        f"{result.missed} decisions too late"
    )
    return None


if __name__ == "__main__":
    sys.exit(tyro.cli(main))
