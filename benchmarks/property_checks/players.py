"""Random legal commands. Some players are keen, as purely random ones seldom meet the referee."""

from property_checks.scenes import Manner
from soccer_envs.sim.commands import Command, Kind, View
from soccer_envs.sim.geometry import squared_distance, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.random import Stream, below, chance, uniform
from soccer_envs.sim.world import LEFT, Player, World, bearing

KINDS, VIEWS = len(Kind), len(View)
ODD_ARGUMENTS = (
    0.0,
    0.0,
    90.0,
    100.0,
    -100.0,
    180.0,
    -180.0,
    1e6,
    1e-200,
)


@jit
def choose(world: World, seat: int, manner: int, dice: Stream, out: Command) -> None:
    player, kind = world.players[seat], Kind.NONE.value
    out.first = out.second = out.third = out.fourth = out.neck = 0.0
    out.view_width = View.UNCHANGED
    if manner == Manner.KEEN and chance(dice, 0.9):
        kind, out.first, out.second = _keen(world, player, dice)
    elif manner != Manner.IDLE:
        kind = below(dice, KINDS)
        if (kind == Kind.TACKLE or kind == Kind.FOUL) and chance(dice, 0.8):
            kind = Kind.DASH.value  # Or it would be frozen for most of the time.
        reach = 60.0 if kind == Kind.MOVE else 200.0
        out.first, out.second = _argument(dice, reach), _argument(dice, reach)
        out.third, out.fourth = _argument(dice, reach), _argument(dice, reach)
        out.neck, out.view_width = _argument(dice, reach), below(dice, VIEWS)
        if kind == Kind.RIGHT_LEG:
            out.first = out.second = 0.0
    out.kind = kind


@jit
def _argument(dice: Stream, reach: float) -> float:
    draw = uniform(dice, -reach, reach)
    odd = int(1e6 * abs(draw)) % (50 * len(ODD_ARGUMENTS))
    return ODD_ARGUMENTS[odd] if odd < len(ODD_ARGUMENTS) else draw


@jit
def _keen(world: World, player: Player, dice: Stream) -> tuple[int, float, float]:
    squared, angle = squared_distance(player, world.ball), bearing(player, world.ball)
    if squared < 1.5**2:
        lot = uniform(dice, 0.0, 1.0)
        if player.goalie and lot < (0.6 if -player.side * player.x > 36.0 else 0.03):
            return Kind.CATCH.value, angle, 0.0
        if lot > 0.85:
            return Kind.FOUL.value if lot > 0.92 else Kind.TACKLE.value, angle, 0.0
        if squared < 1.0 and lot > 0.2:
            goalward = (0.0 if player.side == LEFT else 180.0) - player.body
            direction = wrap(goalward + uniform(dice, -80.0, 80.0))
            return Kind.KICK.value, uniform(dice, 0.0, 110.0), direction
    return (Kind.TURN.value, angle, 0.0) if abs(angle) > 20.0 else (Kind.DASH.value, 100.0, 0.0)
