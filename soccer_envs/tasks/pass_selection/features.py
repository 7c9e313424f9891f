"""What a seat observes. Everything is turned so that its side attacks +x."""

from collections.abc import Callable

from soccer_envs.sim.geometry import unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import Body, Player
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.tasks.best_corner import (
    CORNERS,
    SCORE_FEATURES,
    SQUARE,
    centre_of,
    corner_scores,
    square_of,
)
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.features import signed
from soccer_envs.tasks.nearest import at_rank, nearest_first
from soccer_envs.tasks.pass_selection.game import PassSelection

MOST_SEEN = 5  # Of each side, nearest first.


def _relative(name: str) -> tuple[Feature, ...]:
    offset = signed(f"{name}_dx {name}_dy", 120.0, "m", 10.0)
    return offset + signed(f"{name}_vx {name}_vy", 3.0, "m/cycle", 0.5)


OWN_FEATURES = (
    *SCORE_FEATURES,
    Feature("on_ball", 0.0, 1.0, "flag"),
    *signed("x y", 60.0, "m", 30.0),
    *signed("square_dx square_dy", SQUARE, "m", 0.5 * SQUARE),
    *signed("body_cos body_sin", 1.0, "ratio", 1.0),
    *_relative("ball"),
)
OWN = len(OWN_FEATURES)
EACH = 4


def mates_seen(size: int) -> int:
    return min(size - 1, MOST_SEEN)


def features(size: int) -> tuple[Feature, ...]:
    others = [f"mate_{rank + 1}" for rank in range(mates_seen(size))]
    others += [f"rival_{rank + 1}" for rank in range(min(size, MOST_SEEN))]
    return OWN_FEATURES + tuple(feature for name in others for feature in _relative(name))


@jit
def _write_relative(me: Player, other: Body, sign: float, out: Floats, at: int) -> None:
    out[at], out[at + 1] = sign * (other.x - me.x), sign * (other.y - me.y)
    out[at + 2], out[at + 3] = sign * other.vx, sign * other.vy


def observer(size: int) -> Callable[[PassSelection, Params, int, Floats], None]:
    mates, others = mates_seen(size), (len(features(size)) - OWN) // EACH

    @jit
    def observe(game: PassSelection, params: Params, seat: int, out: Floats) -> None:
        world, me = game.world, game.world.players[seat]
        side, scores = me.side, corner_scores(world, seat)
        for corner in range(CORNERS):
            out[corner] = scores[corner]
        rank, file = square_of(side, me)
        (x, y), (axis_x, axis_y) = centre_of(side, rank, file), unit(me.body)
        out[8] = game.turn.is_open and game.turn.kicker == seat
        out[9], out[10] = side * me.x, side * me.y
        out[11], out[12] = side * (me.x - x), side * (me.y - y)
        out[13], out[14] = side * axis_x, side * axis_y
        _write_relative(me, world.ball, float(side), out, OWN - EACH)
        own, rivals = nearest_first(world, seat, side), nearest_first(world, seat, -side)
        for slot in range(others):
            other = at_rank(own, slot) if slot < mates else at_rank(rivals, slot - mates)
            sign = 0.0 if other == NOBODY else float(side)
            _write_relative(me, world.players[other], sign, out, OWN + EACH * slot)

    return observe
