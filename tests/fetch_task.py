"""Fetch: one player runs down a rolling ball. The smallest task, for testing the machinery."""

from soccer_envs.sim.commands import dash_command, turn_command
from soccer_envs.sim.geometry import distance, polar
from soccer_envs.sim.jit import jit
from soccer_envs.sim.random import random_angle
from soccer_envs.sim.records import Size
from soccer_envs.sim.world import bearing, can_kick, put
from soccer_envs.tasks.definition import Feature, Game, Outcome, Task, teams

RUNNER = 0
DASH, LEFT, RIGHT = range(3)
TURN_MOMENT = 30.0
FEATURES = (
    Feature("ball_distance", 0.0, 150.0, "m"),
    Feature("ball_bearing", -180.0, 180.0, "deg"),
)


class Fetch(Game):
    start_distance: Size = 10.0
    ball_speed: Size = 1.0


@jit
def place(game, params):
    ball = game.world.ball
    put(game.world.players[RUNNER], 0.0, 0.0)
    ball.x, ball.y = polar(game.start_distance, random_angle(game.dice))
    ball.vx, ball.vy = polar(game.ball_speed, random_angle(game.dice))


@jit
def commands(game, params, seat, action):
    if action == DASH:
        return dash_command(params.max_dash_power)
    return turn_command(-TURN_MOMENT if action == LEFT else TURN_MOMENT)


@jit
def judge(game, params, rewards):
    if can_kick(game.world.players[RUNNER], game.world.ball, params):
        rewards[RUNNER] += 1.0
        return Outcome.SUCCESS
    return Outcome.RUNNING


@jit
def observe(game, params, seat, out):
    me, ball = game.world.players[seat], game.world.ball
    out[0] = distance(me, ball)
    out[1] = bearing(me, ball)


FETCH = Task(
    "fetch", version=0, game=Fetch, seats=teams(1, 0), actions=3, features=FEATURES, max_cycles=100,
    place=place, commands=commands, judge=judge, observe=observe,
)  # fmt: skip
