"""What a player sends in one cycle: a body command, perhaps with a neck turn and a view width."""

from enum import IntEnum
from typing import NamedTuple

from soccer_envs.sim.jit import jit


class Kind(IntEnum):
    NONE = 0
    DASH = 1
    TURN = 2
    KICK = 3
    TACKLE = 4
    FOUL = 5
    CATCH = 6
    MOVE = 7
    TWO_LEGS = 8
    RIGHT_LEG = 9  # Apart from TWO_LEGS, as the body turns only if the left leg is named.


class View(IntEnum):
    """A view width. The value is also the number of cycles between two sights."""

    UNCHANGED = 0
    NARROW = 1
    NORMAL = 2
    WIDE = 3


class Command(NamedTuple):
    """The arguments stand in the order in which the server takes them."""

    kind: Kind
    first: float
    second: float
    third: float
    fourth: float
    neck: float
    view_width: View


@jit
def _body_command(kind: Kind, first: float, second: float) -> Command:
    return Command(kind, float(first), float(second), 0.0, 0.0, 0.0, View.UNCHANGED)


@jit
def no_command() -> Command:
    return _body_command(Kind.NONE, 0.0, 0.0)


@jit
def dash_command(power: float, direction: float = 0.0) -> Command:
    return _body_command(Kind.DASH, power, direction)


@jit
def turn_command(moment: float) -> Command:
    return _body_command(Kind.TURN, moment, 0.0)


@jit
def kick_command(power: float, direction: float) -> Command:
    return _body_command(Kind.KICK, power, direction)


@jit
def tackle_command(direction: float, foul: bool = False) -> Command:
    return _body_command(Kind.FOUL if foul else Kind.TACKLE, direction, 0.0)


@jit
def catch_command(direction: float) -> Command:
    return _body_command(Kind.CATCH, direction, 0.0)


@jit
def move_command(x: float, y: float) -> Command:
    """As on the server, the right team's coordinates are mirrored."""
    return _body_command(Kind.MOVE, x, y)


@jit
def legs_command(
    left_power: float, left_direction: float, right_power: float, right_direction: float
) -> Command:
    return Command(
        Kind.TWO_LEGS, left_power, left_direction, right_power, right_direction, 0.0, View.UNCHANGED
    )


@jit
def with_head(command: Command, neck: float, view: View) -> Command:
    """`command`, together with a turn of the neck and a view width."""
    return Command(
        command.kind, command.first, command.second, command.third, command.fourth, neck, view
    )


@jit
def store_command(record: Command, command: Command) -> None:
    """Write a command into a record made from the same declaration."""
    record.kind, record.view_width = command.kind, command.view_width  # type: ignore[misc]
    record.first, record.second = command.first, command.second  # type: ignore[misc]
    record.third, record.fourth = command.third, command.fourth  # type: ignore[misc]
    record.neck = command.neck  # type: ignore[misc]
