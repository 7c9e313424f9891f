"""Marking: defenders choose whom to mark during one attack (Nemesis 2010, section 2). The left
side defends, and its outfield players are the agents. The script still blocks, chases and tackles
for them, and the strong scripted team attacks.

Actions: every 4 cycles, 0 to stay at home, or k to mark the attacker whose mark position is the
k-th nearest to home. Attackers out of the player's range are masked, and choosing one means home.
One that nobody may mark, as it is sent off or has the ball with `mark_cover=0`, comes last, and its
features put it 120 m ahead.

Rewards: at the end, to the whole side: 1 for winning the ball or the restart, 0.5 for putting the
ball out or driving the attack back, and -1 for a goal or a sure shot. Attackers get the opposite.

Starts: an attacker has the ball between 10 m inside its own half and the edge of the penalty area.
The others are within 4 m of their homes along each axis, and onside. A home that is less than 4 m
onside is drawn back first. With `whole_match`, a kick-off, and the rewards and the end of `match`.

Ends: `success` with a positive reward, `failure` with a negative one, `erroneous` after a foul by a
defender, or `timeout` after 200 cycles.

Versions: v0, the first.
"""

from dataclasses import replace

from soccer_envs.arguments import whole_number
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import RIGHT, TEAM_SIZE
from soccer_envs.skills.assignment import UNMATCHED
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.parts import Place, both_sides
from soccer_envs.skills.team.state import Job, side_of
from soccer_envs.tasks.definition import Task
from soccer_envs.tasks.marking.factors import (
    DrawUp,
    MarkingSpace,
    MarkingStyle,
    board_drawer,
    range_of,
)
from soccer_envs.tasks.marking.features import features, senses, survey_afresh
from soccer_envs.tasks.marking.game import Marking, MarkingOptions, rules
from soccer_envs.tasks.marking.markers import Method, index_of, matched, nearest, ranked, target_for
from soccer_envs.tasks.match.task import DEFAULT_TEAM
from soccer_envs.tasks.open_play.alertness import Alertness, alerter
from soccer_envs.tasks.open_play.game import is_scripted
from soccer_envs.tasks.open_play.task import SMALLEST, open_play

ACT_EVERY = 4  # As often as a scripted marker near the ball thinks again.


def marking(
    size: int = TEAM_SIZE, left_team: Team = DEFAULT_TEAM, right_team: Team = DEFAULT_TEAM
) -> Task:
    """One attack by the right side.

    Args:
        size: Players a side, from 4 to 11. Number 1 keeps goal.
        left_team: The defenders' parts.
        right_team: The attackers' parts.
    """
    size = whole_number("size", size, SMALLEST, TEAM_SIZE)
    team = both_sides(left_team, right_team)
    draw_up = board_drawer(team.formation)
    observe, mask = senses(draw_up)
    team = team.with_parts(
        records=(MarkingOptions, MarkingStyle, MarkingSpace, Alertness),
        marking=_marker(team.marking, draw_up),
        duty=alerter(team.duty, Job.MARK, _alert_shift),
    )
    return replace(
        open_play(size, team, RIGHT, (0, 2, 1), rules, ACT_EVERY),
        name="marking", version=0, actions=size, features=features(size),
        observe=observe, mask=mask, survey=survey_afresh, steady=("*_confidence",),
    )  # fmt: skip


@jit
def _alert_shift(game: Marking) -> float:
    return game.mark_alert


def _marker(scripted: Place, draw_up: DrawUp) -> Place:
    @jit
    def mark(game: Marking, params: Params, seat: int, x: float, y: float) -> tuple[float, float]:
        side, action = side_of(game, seat), game.orders[seat] - 1
        if is_scripted(game, seat, game.method):
            return scripted(game, params, seat, x, y)
        if (action < 0 and game.method == Method.NONE) or range_of(game, seat, game) == 0.0:
            return x, y
        draw_up(game, params, side, game)
        board, me, chosen = game.marking_board, index_of(game, seat), UNMATCHED
        if action >= 0:
            chosen = ranked(board, me, action - 1)
        elif game.method == Method.NEAREST:
            chosen = nearest(board, me)
        else:
            chosen = matched(board, me, game, game.method == Method.GREEDY)
        return target_for(game, seat, chosen, x, y, game)

    return mark
