"""Where a duel starts."""

from soccer_envs.sim.geometry import heading, polar, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import Stream, chance, disc, random_angle, uniform
from soccer_envs.sim.world import Player, put, type_of
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, GOAL_X, KEEPER, Hassle, goal_distance
from soccer_envs.tasks.hassle.styles import draw_dribbler

KEEPER_OFF_LINE = 2.5
NEAREST_START = 20.0


@jit
def place(game: Hassle, params: Params) -> None:
    """The standard start has all at rest, as in our measurements on the real server.

    A varied one is for training: anywhere on the pitch, on the move, with the ball at any foot.
    """
    dice, ball, players = game.dice, game.world.ball, game.world.players
    defender, attacker = players[DEFENDER], players[ATTACKER]
    varied = chance(dice, game.varied_starts)
    put(players[KEEPER], GOAL_X + KEEPER_OFF_LINE, 0.0)

    depth, width = (85.0, 30.0) if varied else (45.0, 25.0)
    put(attacker, GOAL_X, 0.0)
    while goal_distance(attacker) < NEAREST_START:
        put(attacker, GOAL_X + uniform(dice, 15.0, depth), uniform(dice, -width, width))
    to_goal = heading(GOAL_X - attacker.x, -attacker.y)
    attacker.body = wrap(to_goal + uniform(dice, -45.0, 45.0) * (3.0 if varied else 1.0))

    gap = uniform(dice, 2.5, 6.0) if varied else uniform(dice, 3.0, 5.0)
    dx, dy = polar(gap, to_goal + uniform(dice, -90.0, 90.0))
    put(defender, attacker.x + dx, attacker.y + dy)
    defender.body = random_angle(dice)

    dx, dy = polar(0.5, attacker.body)
    if varied:
        dx, dy = polar(uniform(dice, 0.45, 0.9), random_angle(dice))
    put(ball, attacker.x + dx, attacker.y + dy)
    if varied:
        _set_running(attacker, dice, params)
        _set_running(defender, dice, params)
        error_x, error_y = disc(dice, 0.3)
        ball.vx, ball.vy = 2.0 * attacker.vx + error_x, 2.0 * attacker.vy + error_y

    draw_dribbler(game.dribbler, game.attackers, dice)
    if chance(dice, game.tired_starts):
        _tire(defender, dice, params)
    game.start_distance, game.ball_x, game.ball_y = goal_distance(ball), ball.x, ball.y


@jit
def _set_running(player: Player, dice: Stream, params: Params) -> None:
    top = type_of(player, params).player_decay  # What is left of 1 m a cycle.
    player.vx, player.vy = polar(uniform(dice, 0.0, top), player.body + uniform(dice, -30.0, 30.0))


@jit
def _tire(player: Player, dice: Stream, params: Params) -> None:
    player.stamina = uniform(dice, 0.0, params.stamina_max)
    if player.stamina < params.effort_dec_thr * params.stamina_max:
        kind = type_of(player, params)
        player.effort = uniform(dice, kind.effort_min, kind.effort_max)
