"""Where a player has looked, and what follows for the things that it did not find there."""

import math
from typing import NamedTuple

from soccer_envs.sim.geometry import in_frame, length, unit
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.tracker.belief import SECTOR_ANGLE, SECTORS, Belief, older
from soccer_envs.sim.vision.senses import Senses, half_angle
from soccer_envs.sim.world import Body, Player


class Cone(NamedTuple):
    """Unit vectors: the gaze on the pitch, and the view's right edge in the frame of the gaze."""

    axis_x: float
    axis_y: float
    edge_ahead: float
    edge_across: float


@jit
def cone_of(me: Player) -> Cone:
    axis_x, axis_y = unit(me.body + me.neck)
    edge_ahead, edge_across = unit(half_angle(me.view_width))
    return Cone(axis_x, axis_y, edge_ahead, edge_across)


@jit
def note_sectors(belief: Belief, me: Player, senses: Senses) -> None:
    for sector in range(SECTORS):
        belief.sector_ages[sector] = older(belief.sector_ages[sector])
    if senses.sees:
        face, half = me.body + me.neck, half_angle(me.view_width)
        first = math.ceil((face - half) / SECTOR_ANGLE)
        for sector in range(first, first + round(2.0 * half / SECTOR_ANGLE)):
            belief.sector_ages[sector % SECTORS] = 0


@inline
def rule_out(thing: Body, me: Player, cone: Cone, margin: float, params: Params) -> bool:
    """Given that `thing` went unseen, say whether it lay more than `margin` metres within view.

    If so it is stopped, and put at the nearest place from which it would have gone unseen.
    """
    ahead, across = in_frame(thing.x - me.x, thing.y - me.y, cone.axis_x, cone.axis_y)
    gap, depth = length(ahead, across), ahead * cone.edge_across - abs(across) * cone.edge_ahead
    if max(depth, params.visible_distance - gap) <= margin:
        return False
    if depth >= 0.0:
        ahead, across = cone.edge_ahead, math.copysign(cone.edge_across, across)
    scale = max(gap, params.visible_distance) / length(ahead, across)
    x, y = in_frame(scale * ahead, scale * across, cone.axis_x, -cone.axis_y)
    thing.x, thing.y, thing.vx, thing.vy = me.x + x, me.y + y, 0.0, 0.0
    return True
