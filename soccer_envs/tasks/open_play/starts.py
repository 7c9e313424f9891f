"""The start of an attack: both sides in shape around the ball, which an attacker has."""

import math
from collections.abc import Callable
from typing import Any

from soccer_envs.sim.geometry import heading, polar, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.pitch import inside_pitch
from soccer_envs.sim.random import uniform
from soccer_envs.sim.referee import offside_line
from soccer_envs.sim.world import put
from soccer_envs.skills.team import Team, squad_of, survey
from soccer_envs.tasks.match.game import deal_types
from soccer_envs.tasks.nearest import nearest_to_ball
from soccer_envs.tasks.open_play.game import OpenPlay, distance_to_goal

FARTHEST, NEAREST = -10.0, 35.0  # The ball's x, towards the goal under attack.
WIDEST = 27.0
SCATTER = 4.0  # From home, along each axis. For a goalie it is a tenth of that.
APART = 1.5
TRIES = 20
AT_FEET = 0.6

Placer = Callable[[Any, Params], None]


@jit
def _has_room(game: OpenPlay, seat: int) -> bool:
    players = game.world.players
    nearest = squared_distance(players[seat], game.world.ball)
    for other in range(len(players)):
        if other != seat:
            nearest = min(nearest, squared_distance(players[seat], players[other]))
    return nearest > APART * APART


@jit
def _scatter(game: OpenPlay, seat: int, x: float, y: float) -> None:
    player, ball = game.world.players[seat], game.world.ball
    for attempt in range(TRIES):
        reach = 0.1 * SCATTER if player.goalie and attempt == 0 else SCATTER
        near_x, near_y = uniform(game.dice, -reach, reach), uniform(game.dice, -reach, reach)
        near_x, near_y = inside_pitch(x + near_x, y + near_y, 0.5)
        put(player, near_x, near_y)
        if _has_room(game, seat):
            break
    player.body = heading(ball.x - player.x, ball.y - player.y)


@jit
def _grant_ball(game: OpenPlay, attackers: int) -> None:
    """The nearest attacker takes it, facing roughly up the pitch."""
    squad, players, ball = squad_of(game, attackers), game.world.players, game.world.ball
    holder = nearest_to_ball(game.world, squad.first + squad.goalies, squad.stop)
    players[holder].body = heading(float(attackers), uniform(game.dice, -2.0, 2.0))
    dx, dy = polar(AT_FEET, players[holder].body)
    put(players[holder], ball.x - dx, ball.y - dy)


def attack_placer(team: Team, attackers: int) -> Placer:
    """Starts depend on the formations alone, so all ways to mark or to support share them."""
    formation = team.formation

    @jit
    def place_attack(game: OpenPlay, params: Params) -> None:
        world, ball = game.world, game.world.ball
        up_field = uniform(game.dice, FARTHEST, NEAREST)
        put(ball, attackers * up_field, uniform(game.dice, -WIDEST, WIDEST))
        survey(game, params)
        for side in (-attackers, attackers):  # The defenders set the offside line.
            squad = squad_of(game, side)
            line = side * offside_line(world, side) - SCATTER if side == attackers else math.inf
            for seat in range(squad.first, squad.stop):
                x, y = formation(game, params, seat, ball.x, ball.y)
                _scatter(game, seat, side * min(side * x, line), y)
        _grant_ball(game, attackers)
        game.start_distance = distance_to_goal(game, attackers)
        game.tally.ball_x, game.tally.ball_y = ball.x, ball.y  # A first pass is measured from here.

    return place_attack


def kick_off_or(in_open_play: Placer, kick_off: Placer) -> Placer:
    """The start of a task that has the option `whole_match`."""

    @jit
    def place(game: OpenPlay, params: Params) -> None:
        if game.whole_match:
            kick_off(game, params)
            return
        if game.heterogeneous:
            deal_types(game)
            for seat in range(len(game.world.players)):
                refresh(game.world.players[seat], params)  # Its full effort is its type's.
        in_open_play(game, params)

    return place
