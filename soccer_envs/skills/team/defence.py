"""The default parts for a side that has lost the ball: blocking and marking."""

import math

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import aim, heading, length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.world import Player, kick_reach
from soccer_envs.skills.chasing import NOBODY, SLACK, receive
from soccer_envs.skills.moving import resting_place, run_towards
from soccer_envs.skills.team.formation import role_of
from soccer_envs.skills.team.state import Play, Strength, side_of, squad_of, strength_of

DRIBBLE_SPEED = 0.68
RUNNING_SPEED = 0.91
POUNCE = 2.1  # From nearer than this, a blocker goes for the ball itself.
LONGEST_BLOCK = 30
ANTICIPATION = 3.7  # Cycles.
GOAL_SIDE = 0.64  # How much more a marker leans towards its goal than towards the ball.
MARKING_RANGE = 10.6
MARKING_GAP = 2.4
LAST_STAND = 42.5  # Nearer its goal than this x, the back line follows its opponents.


@jit
def blocking(game: Play, params: Params, seat: int) -> Command:
    """Cut off the run that the ball's owner would make on goal, then close in on the ball."""
    world, side = game.world, side_of(game, seat)
    player, rivals = world.players[seat], squad_of(game, -side)
    x, y = rivals.meet_x, rivals.meet_y
    axis_x, axis_y, to_goal = aim(x, y, -side * HALF_LENGTH, 0.3 * y)
    rest_x, rest_y = resting_place(player, params)
    dx, dy = x - rest_x, y - rest_y
    if rivals.cycles <= 1 and dx * dx + dy * dy < POUNCE * POUNCE:
        reach = kick_reach(player, params) - SLACK
        return receive(player, world.ball, reach, heading(dx, dy), params)
    for cycle in range(1, min(LONGEST_BLOCK, int(to_goal)) + 1):
        dx, dy = dx + DRIBBLE_SPEED * axis_x, dy + DRIBBLE_SPEED * axis_y
        if dx * dx + dy * dy < (RUNNING_SPEED * (rivals.cycles + cycle)) ** 2:
            break
    if dx * dx + dy * dy < 0.7**2:
        dx, dy = x - rest_x, y - rest_y
    return run_towards(player, dx, dy, 0.7, params)


@jit
def marking(game: Play, params: Params, seat: int, x: float, y: float) -> tuple[float, float]:
    """Stand by the opponent nearest the home (x, y) that no team-mate is nearer to."""
    side, found, depth = side_of(game, seat), game.survey, role_of(game, seat)[0]
    if strength_of(game, seat) != Strength.STRONG or depth > 1.5:
        return x, y
    rivals, chosen, least = squad_of(game, -side), NOBODY, MARKING_RANGE * MARKING_RANGE
    for other in range(rivals.first + rivals.goalies, rivals.stop):
        rival = game.world.players[other]
        squared = (rival.x - x) ** 2 + (rival.y - y) ** 2
        free = squared < least and rival.active and other != rivals.fastest
        if free and _is_nearest(game, seat, rival):
            chosen, least = other, squared
    if chosen == NOBODY:
        return x, y

    rival = game.world.players[chosen]
    rival_x, rival_y = rival.x + ANTICIPATION * rival.vx, rival.y + ANTICIPATION * rival.vy
    ball_x, ball_y, _ = aim(rival.x, rival.y, found.focus_x, found.focus_y)
    goal_x, goal_y, _ = aim(rival.x, rival.y, -side * HALF_LENGTH, 0.0)
    dx, dy = ball_x + GOAL_SIDE * goal_x, ball_y + GOAL_SIDE * goal_y
    scale = MARKING_GAP / max(length(dx, dy), 1.0)
    mark_x, mark_y = rival_x + scale * dx, rival_y + scale * dy
    if depth < 0.5 and side * x > -LAST_STAND:  # Hold the line: whoever strays past it is offside.
        mark_x = x
    return mark_x, mark_y


@jit
def _is_nearest(game: Play, seat: int, rival: Player) -> bool:
    """Whether no free team-mate is clearly nearer to `rival`."""
    players, squad = game.world.players, squad_of(game, side_of(game, seat))
    own = max(0.0, math.sqrt(squared_distance(players[seat], rival)) - 1.0) ** 2
    for mate in range(squad.first + squad.goalies, squad.stop):
        if squared_distance(players[mate], rival) < own and mate != squad.blocker:
            return False
    return True
