"""The population of dribblers. Changing it changes the task, and so its version."""

from typing import NamedTuple

import numpy as np

from soccer_envs.sim.jit import jit
from soccer_envs.sim.random import Stream, below, uniform
from soccer_envs.tasks.hassle.game import Attackers, Dribbler

Range = tuple[float, float]


class Style(NamedTuple):
    """Each trait is drawn from its range for every episode.

    Against a fixed caution, a learner would only find the few centimetres by which it errs.
    """

    caution: Range  # Metres that the ball must stay out of the defender's reach; bold if negative.
    stride: Range  # Dashes to a touch, when there is room.
    swerve: Range  # The most degrees by which it leaves its line to go round.
    sidestep: Range  # The same for a short touch, when the defender stands in its way.
    patience: Range  # Cycles for which it shields the ball when no touch is safe.
    shot_range: Range  # Metres from the goal.
    nerves: Range  # The chance, each cycle with no safe move, of kicking the ball away.
    feints: Range = (0.0, 0.0)  # The chance that a touch sets off in a random direction.
    detour: Range = (0.0, 0.0)  # Degrees between its line and the goal, to a side of its choosing.
    wing: Range = (0.0, 0.0)  # How far it prefers running down the pitch to running at the goal.


# fmt: off
STYLES = {
    #                          caution      stride    swerve     sidestep    patience shot_range nerves
    Attackers.SPRINTER:  Style((-0.3, 0.4), (9, 15),  (30, 70),  (75, 110),  (0, 3),  (13, 18), (0.0, 0.03)),
    Attackers.WEAVER:    Style((-0.3, 0.5), (6, 11),  (60, 125), (100, 150), (0, 4),  (12, 17), (0.0, 0.03)),
    Attackers.SHIELDER:  Style((0.0, 0.7),  (8, 14),  (30, 80),  (90, 130),  (6, 20), (12, 18), (0.0, 0.03)),
    Attackers.SHOOTER:   Style((-0.3, 0.5), (8, 14),  (30, 80),  (90, 130),  (1, 6),  (16, 22), (0.03, 0.15)),
    Attackers.ROAMER:    Style((-0.5, 0.5), (7, 15),  (30, 100), (90, 130),  (0, 8),  (12, 19), (0.0, 0.03), detour=(10, 40)),
    Attackers.TRICKSTER: Style((-0.3, 0.5), (8, 14),  (30, 70),  (90, 130),  (2, 10), (12, 19), (0.0, 0.05), feints=(0.2, 0.5)),
    Attackers.WINGER:    Style((-0.3, 0.5), (8, 14),  (30, 70),  (90, 130),  (1, 8),  (12, 19), (0.0, 0.05), wing=(0.6, 1.0)),
    Attackers.KNOCKER:   Style((-0.5, 0.6), (13, 18), (30, 70),  (90, 130),  (0, 12), (13, 20), (0.0, 0.05)),
}  # noqa: E501
# fmt: on
SEEN_STYLES = int(Attackers.TRICKSTER)
UNSEEN_STYLES = len(STYLES) - SEEN_STYLES
RANGES = np.array([STYLES[Attackers(index)] for index in range(len(STYLES))], np.float64)


@jit
def draw_dribbler(dribbler: Dribbler, attackers: Attackers, dice: Stream) -> None:
    seen, unseen = below(dice, SEEN_STYLES), SEEN_STYLES + below(dice, UNSEEN_STYLES)
    style = seen if attackers == Attackers.SEEN else int(attackers)
    style = unseen if attackers == Attackers.UNSEEN else style
    dribbler.caution = _draw(style, 0, dice)
    dribbler.stride = int(_draw(style, 1, dice))
    dribbler.swerve = _draw(style, 2, dice)
    dribbler.sidestep = _draw(style, 3, dice)
    dribbler.patience = int(_draw(style, 4, dice))
    dribbler.shot_range = _draw(style, 5, dice)
    dribbler.nerves = _draw(style, 6, dice)
    dribbler.feints = _draw(style, 7, dice)
    dribbler.detour = _draw(style, 8, dice) * (2 * below(dice, 2) - 1)
    dribbler.wing = _draw(style, 9, dice)


@jit
def _draw(style: int, trait: int, dice: Stream) -> float:
    return uniform(dice, RANGES[style, trait, 0], RANGES[style, trait, 1])
