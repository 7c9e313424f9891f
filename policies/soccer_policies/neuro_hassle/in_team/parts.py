"""Hassling as two parts of a team: `duty` hands out the roles, and `blocking` plays them."""

import math
from functools import cache

from soccer_envs.sim.commands import Command, Kind
from soccer_envs.sim.geometry import aim, distance, length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.moving import go_to, turn_to
from soccer_envs.skills.prospects import worth
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.duties import Duty
from soccer_envs.skills.team.position_maker import face_ball
from soccer_envs.skills.team.state import Play, side_of, squad_of
from soccer_envs.tasks.hassle.starts import NEAREST_START
from soccer_policies.neuro_hassle.compiled import HORIZON, Choose, Duel
from soccer_policies.neuro_hassle.in_team.pressing import receiver_to_press
from soccer_policies.neuro_hassle.in_team.roles import (
    Hassling,
    HasslingPlay,
    Role,
    assign,
    is_defending,
    signal_direction,
)
from soccer_policies.neuro_hassle.in_team.tackles import plan_lunge, tackle_to_mate

CONTAINING_GAP = 2.5  # Metres from the ball, towards the goal.
PRESSING_GAP = 3.5  # Metres from the receiver, towards the ball.
TOLERANCE = 1.0
PASS_COST = 0.01  # What each metre of a pass takes off its receiver's worth.


@jit
def revise(game: HasslingPlay, params: Params, seat: int, duty: Duty) -> Duty:
    """While the other side has the ball, one player goes to it and the rest take position."""
    side = side_of(game, seat)
    game.hassle_roles[seat] = Role.NONE
    if not (game.hassle_on and is_defending(game, side)) or game.world.players[seat].goalie:
        return duty
    hassler, role = assign(game, params, seat)
    own = squad_of(game, side)
    own.blocker, own.presser = hassler, NOBODY  # So that the marking part leaves out only it.
    if duty == Duty.NOTHING or duty == Duty.STAND_BACK:
        return duty
    game.hassle_roles[seat] = role
    # An opponent in reach of the ball adds a kick of its own, and spoils any fine aim.
    if role == Role.TACKLE and not (game.hassle_aims and squad_of(game, -side).cycles > 0):
        return Duty.TACKLE
    if role == Role.CHASE:
        return Duty.CHASE
    return Duty.TAKE_POSITION if role == Role.NONE else Duty.BLOCK


@jit
def _stand_in_way(game: HasslingPlay, params: Params, seat: int) -> Command:
    """Between the ball and the goal to contain, or between a receiver and the ball to press."""
    world, side = game.world, side_of(game, seat)
    x, y, gap = game.survey.focus_x, game.survey.focus_y, CONTAINING_GAP
    axis_x, axis_y, _ = aim(x, y, -side * HALF_LENGTH, 0.0)
    if game.hassle_roles[seat] == Role.PRESS:
        rival = world.players[receiver_to_press(game, seat, squad_of(game, side).blocker)]
        axis_x, axis_y, _ = aim(rival.x, rival.y, x, y)
        x, y, gap = rival.x, rival.y, PRESSING_GAP
    player, power = world.players[seat], params.max_dash_power
    command = go_to(player, x + gap * axis_x, y + gap * axis_y, TOLERANCE, power, params)
    return face_ball(player, world.ball, params) if command.kind == Kind.NONE else command


@jit
def is_like_duel(game: HasslingPlay, seat: int) -> bool:
    """Whether the network has met such a state: close up, not beaten, and not at the goal."""
    world, side = game.world, side_of(game, seat)
    owner, goal_x = squad_of(game, -side).fastest, -side * HALF_LENGTH
    if owner == NOBODY or not game.hassle_on:
        return False
    me, rival = world.players[seat], world.players[owner]
    to_goal = length(rival.x - goal_x, rival.y)
    close = max(distance(me, world.ball), distance(rival, world.ball)) < game.hassle_range
    return close and to_goal > max(NEAREST_START, length(me.x - goal_x, me.y))


@jit
def duel_of(game: Play, seat: int) -> Duel:
    """The seat against the ball's owner, with the best-placed receiver and its nearest marker."""
    players, side = game.world.players, side_of(game, seat)
    own, rivals = squad_of(game, side), squad_of(game, -side)
    owner = rivals.fastest + 0  # Widens it to the type of the other seats in a Duel.
    receiver, best = owner, -math.inf
    for other in range(rivals.first + rivals.goalies, rivals.stop):
        rival = players[other]
        score = worth(-side, rival.x, rival.y) - PASS_COST * distance(rival, players[owner])
        if other != owner and rival.active and score > best:
            receiver, best = other, score
    marker, least = seat, math.inf
    for mate in range(own.first, own.stop):
        squared = squared_distance(players[mate], players[receiver])
        if mate != seat and players[mate].active and squared < least:
            marker, least = mate, squared
    return Duel(seat, owner, marker, receiver, HORIZON, True)


@cache  # Kernels are looked up by identity.
def hassling_team(team: Team, choose: Choose) -> Team:
    earlier_duty, approach = team.duty, team.blocking

    @jit
    def duty(game: HasslingPlay, params: Params, seat: int, duty: Duty) -> Duty:
        return revise(game, params, seat, earlier_duty(game, params, seat, duty))

    @jit
    def blocking(game: HasslingPlay, params: Params, seat: int) -> Command:
        world, role = game.world, game.hassle_roles[seat]
        player = world.players[seat]
        if role == Role.TACKLE:
            return tackle_to_mate(game, params, seat)
        if role == Role.LUNGE:
            latest = squad_of(game, -side_of(game, seat)).cycles
            return plan_lunge(player, world.ball, latest, params).command
        if role == Role.CALL:
            return turn_to(player, signal_direction(player), params)
        if role == Role.CONTAIN or role == Role.PRESS:
            return _stand_in_way(game, params, seat)
        usual = approach(game, params, seat)
        if is_like_duel(game, seat):
            return choose(world, duel_of(game, seat), True, usual, game.hassle_margin, params)
        return usual

    return team.with_parts(duty=duty, blocking=blocking, records=(Hassling,))
