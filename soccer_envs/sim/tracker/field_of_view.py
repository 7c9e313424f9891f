"""Where a player has looked, and what follows for the things that it did not find there."""

import math

from soccer_envs.sim.geometry import DEGREES, distance, polar, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.tracker.belief import SECTOR_ANGLE, SECTORS, Belief, older
from soccer_envs.sim.vision.senses import Senses, half_angle
from soccer_envs.sim.world import Body, Player, bearing


@jit
def note_sectors(belief: Belief, me: Player, senses: Senses) -> None:
    for sector in range(SECTORS):
        off_centre = abs(wrap(SECTOR_ANGLE * sector - me.body - me.neck))
        seen = senses.sees and off_centre <= half_angle(me.view_width)
        belief.sector_ages[sector] = 0 if seen else older(belief.sector_ages[sector])


@jit
def rule_out(thing: Body, me: Player, margin: float, params: Params) -> bool:
    """Given that `thing` went unseen, say whether it lay more than `margin` metres within view.

    If so it is stopped, and put at the nearest place from which it would have gone unseen.
    """
    gap, half = distance(me, thing), half_angle(me.view_width)
    direction = wrap(bearing(me, thing) - me.neck)
    in_cone = (half - abs(direction)) * gap > DEGREES * margin
    if not in_cone and gap + margin > params.visible_distance:
        return False
    direction = math.copysign(max(half, abs(direction)), direction)
    x, y = polar(max(gap, params.visible_distance), me.body + me.neck + direction)
    thing.x, thing.y, thing.vx, thing.vy = me.x + x, me.y + y, 0.0, 0.0
    return True
