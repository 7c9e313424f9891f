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


STYLES = {
    Attackers.SPRINTER: Style(
        caution=(-0.7, 0.2),
        stride=(10, 16),
        swerve=(25, 55),
        sidestep=(65, 100),
        patience=(0, 2),
        shot_range=(13, 18),
        nerves=(0.0, 0.03),
    ),
    Attackers.WEAVER: Style(
        caution=(-0.5, 0.4),
        stride=(6, 11),
        swerve=(60, 125),
        sidestep=(90, 140),
        patience=(0, 4),
        shot_range=(12, 17),
        nerves=(0.0, 0.03),
    ),
    Attackers.SHIELDER: Style(
        caution=(-0.1, 0.6),
        stride=(8, 14),
        swerve=(25, 70),
        sidestep=(90, 125),
        patience=(6, 20),
        shot_range=(12, 18),
        nerves=(0.0, 0.03),
    ),
    Attackers.SHOOTER: Style(
        caution=(-1.0, 0.3),
        stride=(10, 24),
        swerve=(25, 80),
        sidestep=(65, 110),
        patience=(0, 2),
        shot_range=(18, 25),
        nerves=(0.03, 0.15),
    ),
    Attackers.ROAMER: Style(
        caution=(-0.8, 0.4),
        stride=(7, 20),
        swerve=(25, 90),
        sidestep=(65, 110),
        patience=(0, 6),
        shot_range=(12, 22),
        nerves=(0.0, 0.03),
        detour=(10, 45),
    ),
    Attackers.RACER: Style(
        caution=(-1.1, -0.2),
        stride=(16, 26),
        swerve=(48, 100),
        sidestep=(72, 110),
        patience=(0, 1),
        shot_range=(17, 24),
        nerves=(0.0, 0.03),
        detour=(0, 40),
    ),
    Attackers.TRICKSTER: Style(
        caution=(-0.7, 0.3),
        stride=(8, 14),
        swerve=(25, 60),
        sidestep=(65, 100),
        patience=(0, 5),
        shot_range=(12, 19),
        nerves=(0.0, 0.04),
        feints=(0.2, 0.5),
    ),
    Attackers.WINGER: Style(
        caution=(-0.7, 0.3),
        stride=(8, 14),
        swerve=(25, 60),
        sidestep=(65, 100),
        patience=(0, 5),
        shot_range=(12, 19),
        nerves=(0.0, 0.04),
        wing=(0.6, 1.0),
    ),
    Attackers.KNOCKER: Style(
        caution=(-0.8, 0.4),
        stride=(13, 20),
        swerve=(20, 50),
        sidestep=(65, 100),
        patience=(0, 8),
        shot_range=(13, 19),
        nerves=(0.0, 0.04),
    ),
}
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
