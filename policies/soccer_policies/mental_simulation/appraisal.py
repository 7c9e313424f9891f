"""Recognising a situation: its cues, and what experience says that it is worth.

Each cue is scaled to be about 1 at most. Stored weights depend on their order:

    0-3    where the ball is next played, what it is worth there, and how near the goal that is
    4-6    whether the side that thinks gets the ball, its room to the offside line, a restart
    7-10   the race for the ball
    11-15  the ball's velocity, and whether it is bound for a goal or out of play
    16-22  the ball's owner: facing, pace, stamina, and its best shot, pass and kick
    23-29  team-mates in support, opponents still to be beaten, and the goalie
    30-47  the three nearest opponents: nearness, distance, direction, facing, and lying down
"""

import math

from soccer_envs.sim.geometry import clamp, length, speed, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import Mode, is_frozen
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.prospects import worth
from soccer_envs.skills.tackling import heads_into_goal
from soccer_envs.skills.team import Play, squad_of
from soccer_envs.skills.team.attack import openness, passing, situation_of
from soccer_envs.skills.team.ball_handler import consider_shot
from soccer_policies.mental_simulation.experience import GOALS_PER_OUTPUT, Thinker, consult

NEAREST = 3  # Opponents that are described one by one.
FIRST_RIVAL = 30
PER_RIVAL = 6


@jit
def appraise(game: Thinker, params: Params, side: int) -> float:
    """The discounted next goal that `side` may expect: 1 for its own now, -1 for one against."""
    room = game.mental_thought.activations
    attacker = describe(game, params, side, room.cues)
    consult(game.mental_appraisal, room.cues, room)
    return attacker * side * clamp(GOALS_PER_OUTPUT * room.out[0], -1.0, 1.0)


@jit
def describe(game: Play, params: Params, side: int, cues: Floats) -> int:
    """Write the cues as the side that gets the ball sees them, and return that side.

    `side` is the one that thinks. The pitch is mirrored so that the play is always on one wing.
    """
    world, found, ball = game.world, game.survey, game.world.ball
    attacker = found.owner if found.owner != 0 else side
    own, rivals = squad_of(game, attacker), squad_of(game, -attacker)
    x, y, in_play = found.focus_x, found.focus_y, world.mode == Mode.PLAY_ON
    wing = math.copysign(1.0, y)
    for index in range(len(cues)):
        cues[index] = 0.0
    cues[0], cues[1] = attacker * x / HALF_LENGTH, wing * y / HALF_WIDTH
    cues[2] = 4.0 * worth(attacker, x, y)
    cues[3] = 10.0 / (5.0 + length(HALF_LENGTH - attacker * x, y))
    cues[4] = attacker == side
    cues[5] = clamp(attacker * (own.offside_x - x) * 0.1, 0.0, 3.0)
    _describe_support(game, attacker, wing, cues)
    if not in_play:  # By the time of the restart, those near the ball will have moved.
        cues[6] = 1.0
        return attacker

    cues[7], cues[8] = min(own.cycles, 20) * 0.1, clamp(rivals.cycles - own.cycles, 0.0, 8.0) * 0.25
    cues[9], cues[10] = own.cycles == 0, rivals.cycles == own.cycles
    cues[11], cues[12], cues[13] = 0.5 * attacker * ball.vx, 0.5 * wing * ball.vy, 0.5 * speed(ball)
    cues[14] = heads_into_goal(ball, ball.vx, ball.vy, attacker, 0.0, params)
    cues[14] -= heads_into_goal(ball, ball.vx, ball.vy, -attacker, 0.0, params)
    cues[15] = abs(x) > HALF_LENGTH or abs(y) > HALF_WIDTH
    if own.fastest != NOBODY:
        _describe_owner(game, params, own.fastest, wing, cues)
    _describe_rivals(game, attacker, wing, cues)
    return attacker


@jit
def _describe_owner(game: Play, params: Params, seat: int, wing: float, cues: Floats) -> None:
    player = game.world.players[seat]
    side, (ahead, across) = player.side, unit(player.body)
    cues[16], cues[17], cues[18] = side * ahead, wing * across, 2.0 * side * player.vx
    cues[19] = player.stamina / params.stamina_max
    if squad_of(game, side).cycles == 0:
        situation = situation_of(game, params, seat)
        cues[20] = 2.0 * consider_shot(game, params, seat, situation).odds
        gain = passing(game, params, seat, 0.0).value
        cues[21], cues[22] = 4.0 * max(gain, 0.0), situation.kick - 2.0


@jit
def _describe_support(game: Play, side: int, wing: float, cues: Floats) -> None:
    """The best-placed team-mates, the goalie, and how many opponents are still to be beaten."""
    players, x, y = game.world.players, game.survey.focus_x, game.survey.focus_y
    own, rivals = squad_of(game, side), squad_of(game, -side)
    best = second = 0.0
    for seat in range(own.first + own.goalies, own.stop):
        mate = players[seat]
        ahead = side * (mate.x - x)
        if seat != own.fastest and mate.active and -12.0 < ahead < 30.0:
            onside = side * mate.x <= side * own.offside_x
            place = worth(side, mate.x, mate.y) * openness(game, side, mate.x, mate.y)
            place = place if onside else 0.0
            best, second = max(best, place), max(second, min(best, place))
            cues[23] += 0.3 * (ahead > 0.0)
    cues[24], cues[25] = 5.0 * best, 5.0 * second
    for seat in range(rivals.first + rivals.goalies, rivals.stop):
        ahead, across = side * (players[seat].x - x), abs(players[seat].y - y)
        if players[seat].active and ahead > 0.0:
            cues[26] += 0.2
            cues[27] += 0.5 * (across < 2.0 + 0.6 * ahead)
    if rivals.goalies == 1:
        goalie = players[rivals.first]
        cues[28] = clamp(side * (goalie.x - x) * 0.1, -1.0, 2.5)
        cues[29] = wing * goalie.y * 0.25


@jit
def _describe_rivals(game: Play, side: int, wing: float, cues: Floats) -> None:
    players, x, y = game.world.players, game.survey.focus_x, game.survey.focus_y
    rivals, taken = squad_of(game, -side), 0
    for rank in range(NEAREST):
        nearest, least = NOBODY, math.inf
        for seat in range(rivals.first + rivals.goalies, rivals.stop):
            squared = (players[seat].x - x) ** 2 + (players[seat].y - y) ** 2
            if squared < least and players[seat].active and not (taken >> seat) & 1:
                nearest, least = seat, squared
        if nearest == NOBODY:
            return
        taken |= 1 << nearest
        rival, gap, at = players[nearest], math.sqrt(least) + 1e-6, FIRST_RIVAL + rank * PER_RIVAL
        towards_x, towards_y = (x - rival.x) / gap, (y - rival.y) / gap
        axis_x, axis_y = unit(rival.body)
        cues[at], cues[at + 1] = 4.0 / (2.0 + gap), min(gap, 20.0) * 0.1
        cues[at + 2], cues[at + 3] = side * towards_x, wing * towards_y
        cues[at + 4], cues[at + 5] = axis_x * towards_x + axis_y * towards_y, is_frozen(rival)
