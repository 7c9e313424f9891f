"""A team as a set of replaceable parts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any

from soccer_envs.sim.commands import Command
from soccer_envs.sim.jit import is_jit, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Record
from soccer_envs.sim.world import LEFT
from soccer_envs.skills.striking import Kick
from soccer_envs.skills.team.attack import dribbling, passing, positioning
from soccer_envs.skills.team.defence import blocking, marking
from soccer_envs.skills.team.duties import Duty, keep_duty
from soccer_envs.skills.team.formation import formation
from soccer_envs.skills.team.state import Play

Place = Callable[[Any, Params, int, float, float], tuple[float, float]]
PARTS = (
    "formation", "positioning", "marking", "blocking", "passing", "dribbling", "duty",
    "deliberating",
)  # fmt: skip


@jit
def keep_command(game: Play, params: Params, seat: int, command: Command) -> Command:
    return command


@dataclass(frozen=True)
class Team:
    """Each part is a `@jit` function of `(game, params, seat, ...)`, in pitch coordinates."""

    formation: Place = formation
    """The seat's home while the ball is at (x, y)."""
    positioning: Place = positioning
    """Where to go, given the home (x, y), while one's own side has the ball."""
    marking: Place = marking
    """Where to go, given the home (x, y), while the other side has the ball."""
    blocking: Callable[[Any, Params, int], Command] = blocking
    """This cycle's command for the one player who takes on the ball's owner."""
    passing: Callable[[Any, Params, int, float], Kick] = passing
    """A pass, which is played if its value is above the last argument."""
    dribbling: Callable[[Any, Params, int, float], Command] = dribbling
    """This cycle's command for a player who carries the ball in a direction."""
    duty: Callable[[Any, Params, int, Duty], Duty] = keep_duty
    """What the seat does in this cycle, given what the script would have it do."""
    deliberating: Callable[[Any, Params, int, Command], Command] = keep_command
    """The command of a player who handles or carries the ball, given the one it has chosen."""
    records: tuple[type[Record], ...] = ()
    """Declarations whose fields join the game: options if they have a default, else memory."""

    def __post_init__(self) -> None:
        for name in PARTS:
            part, wanted = getattr(self, name), signature(getattr(Team, name))
            if not is_jit(part):
                raise TypeError(f"The {name} part must be a function marked with @jit")
            try:
                signature(part).bind(*wanted.parameters)
            except TypeError:
                raise TypeError(
                    f"The {name} part must take ({', '.join(wanted.parameters)})"
                ) from None
        if not isinstance(self.records, tuple) or not all(
            isinstance(record, type) and issubclass(record, Record) for record in self.records
        ):
            raise TypeError(f"records must be a tuple of Record classes; got {self.records!r}")

    def with_parts(self, records: tuple[type[Record], ...] = (), **parts: Any) -> "Team":
        """This team with some parts replaced, and the records that they need added."""
        return replace(self, **parts, records=tuple(dict.fromkeys(self.records + records)))


def both_sides(left_team: Team, right_team: Team) -> Team:
    """One team that plays each seat with its own side's parts."""
    for name, given in (("left_team", left_team), ("right_team", right_team)):
        if not isinstance(given, Team):
            raise TypeError(f"{name} must be a Team; got {given!r}")
    return either(_is_left, left_team, right_team)


@jit
def _is_left(game: Play, seat: int) -> bool:
    return game.world.players[seat].side == LEFT


def either(condition: Callable[[Any, int], bool], first: Team, second: Team) -> Team:
    """`first` where `condition(game, seat)` holds, else `second`. What they share compiles once."""

    def choice(one: Any, other: Any) -> Any:
        @jit
        def part(game: Play, params: Params, seat: int, *rest: float) -> Any:
            if condition(game, seat):
                return one(game, params, seat, *rest)
            return other(game, params, seat, *rest)

        return one if one is other else part

    parts = {name: choice(getattr(first, name), getattr(second, name)) for name in PARTS}
    return first.with_parts(second.records, **parts)
