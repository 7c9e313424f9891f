"""Offensive positioning: attackers choose where to offer themselves during one attack (Nemesis
2010, section 4.2). The left side attacks, and its halves and forwards are the agents. The script
still receives and plays the ball for them, and the strong scripted team defends.

Actions: every 7 cycles, 0 to go home, or 1 to 40 for a point that is within 10 m of both the player
and its home. They spiral outwards from the middle of that overlap; the player stays onside. Without
an overlap, or with the ball out of the player's range, all but 0 are masked and mean home.

Rewards: to the whole side, 1 for a goal or a sure shot and 0.01 for each pass, paid when its
receiver plays the ball. The defenders get the opposite.

Starts: an attacker has the ball between 10 m inside its own half and the edge of the penalty area.
The others are within 4 m of their homes along each axis, and onside. A home that is less than 4 m
onside is drawn back first. With `whole_match`, a kick-off, and the rewards and the end of `match`.

Ends: `success` with a goal or a sure shot, `failure` when the defenders win the ball or the restart
or put the ball out, `erroneous` after a foul by one of them, or `timeout` after 200 cycles.

Versions: v0, the first.
"""

from dataclasses import replace

from soccer_envs.arguments import whole_number
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import below
from soccer_envs.sim.world import LEFT, TEAM_SIZE
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.parts import Place, both_sides
from soccer_envs.skills.team.state import Job
from soccer_envs.tasks.definition import Task
from soccer_envs.tasks.match.task import DEFAULT_TEAM
from soccer_envs.tasks.open_play.alertness import Alertness, alerter
from soccer_envs.tasks.open_play.game import is_scripted
from soccer_envs.tasks.open_play.task import SMALLEST, open_play
from soccer_envs.tasks.positioning.factors import (
    SupportSpace,
    SupportStyle,
    appraise,
    best_point,
    lay_out,
)
from soccer_envs.tasks.positioning.features import FEATURES, senses
from soccer_envs.tasks.positioning.game import Method, Positioning, PositioningOptions, rules
from soccer_envs.tasks.positioning.points import HOME, POINTS

ACT_EVERY = 7  # As often as a scripted player near the ball thinks again.


def positioning(
    size: int = TEAM_SIZE, left_team: Team = DEFAULT_TEAM, right_team: Team = DEFAULT_TEAM
) -> Task:
    """One attack by the left side.

    Args:
        size: Players a side, from 4 to 11. Number 1 keeps goal.
        left_team: The attackers' parts.
        right_team: The defenders' parts.
    """
    size = whole_number("size", size, SMALLEST, TEAM_SIZE)
    team = both_sides(left_team, right_team)
    observe, mask = senses(team.formation)
    team = team.with_parts(
        records=(PositioningOptions, SupportStyle, SupportSpace, Alertness),
        positioning=_supporter(team.positioning),
        duty=alerter(team.duty, Job.SUPPORT, _alert_shift),
    )
    return replace(
        open_play(size, team, LEFT, (1, 2), rules, ACT_EVERY),
        name="positioning", version=0, actions=POINTS, features=FEATURES,
        observe=observe, mask=mask, steady=("point_0_near_home",),  # Point 0 is the home.
    )  # fmt: skip


@jit
def _alert_shift(game: Positioning) -> float:
    return game.support_alert


def _supporter(scripted: Place) -> Place:
    @jit
    def support(
        game: Positioning, params: Params, seat: int, x: float, y: float
    ) -> tuple[float, float]:
        outlook, point = game.support_outlook, game.orders[seat] - 1
        if is_scripted(game, seat, game.method):
            return scripted(game, params, seat, x, y)
        roams = lay_out(game, seat, x, y, game)
        if point < 0 and roams and game.method == Method.WEIGHTED:
            appraise(game, params, seat)
            point = best_point(outlook, game)
        elif point < 0:
            point = below(game.dice, POINTS) if game.method == Method.RANDOM else HOME
        return outlook.x[point], outlook.y[point]

    return support
