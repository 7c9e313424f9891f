"""The features that both tasks begin with, turned so that the seat's side attacks +x."""

from collections.abc import Callable
from typing import Any

from soccer_envs.sim.geometry import unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Array, Floats
from soccer_envs.skills.interception import HORIZON
from soccer_envs.skills.team import squad_of
from soccer_envs.skills.team.formation import FRONT, role_of
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.features import shares, signed
from soccer_envs.tasks.open_play.game import OpenPlay

Observe = Callable[[Any, Params, int, Floats], None]
Mask = Callable[[Any, Params, int, Array[int]], None]


def offsets(prefix: str) -> tuple[Feature, ...]:
    """A place as seen from the player."""
    return signed(f"{prefix}dx {prefix}dy", 120.0, "m", 20.0)


SCENE = (
    *signed("x y", 60.0, "m", 40.0),
    *signed("body_cos body_sin", 1.0, "ratio"),
    *shares("stamina depth time_left"),
    *offsets("ball_"),
    *offsets("next_touch_"),
    Feature("own_cycles", 0.0, HORIZON + 1.0, "cycles", 20.0),
    Feature("rival_cycles", 0.0, HORIZON + 1.0, "cycles", 20.0),
    *signed("own_offside_dx rival_offside_dx", 120.0, "m", 20.0),
)


@jit
def describe_scene(game: OpenPlay, params: Params, seat: int, out: Floats) -> None:
    player, ball, found = game.world.players[seat], game.world.ball, game.survey
    side, (axis_x, axis_y) = side_of(game, seat), unit(player.body)
    own, rivals = squad_of(game, side), squad_of(game, -side)
    out[0], out[1], out[2], out[3] = side * player.x, side * player.y, side * axis_x, side * axis_y
    out[4], out[5] = player.stamina / params.stamina_max, role_of(game, seat)[0] / FRONT
    out[6] = 1.0 if game.whole_match else 1.0 - game.cycle / game.time_limit
    out[7], out[8] = side * (ball.x - player.x), side * (ball.y - player.y)
    out[9], out[10] = side * (found.focus_x - player.x), side * (found.focus_y - player.y)
    out[11], out[12] = own.cycles, rivals.cycles
    out[13], out[14] = side * (own.offside_x - player.x), side * (rivals.offside_x - player.x)
