"""Spy: hooks that pass on all they can about a ball and a player behind the agent's back."""

from soccer_envs.sim.commands import View, dash_command, no_command, turn_command, with_head
from soccer_envs.sim.geometry import distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.random import uniform
from soccer_envs.sim.world import put
from soccer_envs.tasks.definition import Feature, Game, Outcome, Task, teams

SCRIPT, HIDDEN = 1, 2
STARE, LOOK = range(2)
NAMES = ("ball_x", "gap", "hidden_y", "hidden_body", "hidden_stamina", "toucher")


class Spy(Game):
    gap: float
    last_x: float


@jit
def place(game, params):
    world = game.world
    put(world.ball, uniform(game.dice, -15.0, -10.0), 6.0)
    put(world.players[0], 0.0, 0.0)
    put(world.players[SCRIPT], 10.0, 0.0)
    put(world.players[HIDDEN], -20.0, 0.0)
    world.players[HIDDEN].type = 3
    world.players[0].stamina = world.players[HIDDEN].stamina = 4000.0
    game.last_x = world.ball.x


@jit
def survey(game, params):
    game.gap = distance(game.world.players[0], game.world.ball)


@jit
def commands(game, params, seat, action):
    dash = dash_command(game.gap)
    return with_head(dash, 0.0, View.NORMAL) if action == STARE else dash


@jit
def script(game, params, seat):
    if seat == HIDDEN:
        return no_command()
    return with_head(turn_command(0.1 * game.world.ball.x), 0.0, View.NARROW)


@jit
def judge(game, params, rewards):
    rewards[0] += game.world.ball.x - game.last_x
    game.last_x = game.world.ball.x
    return Outcome.RUNNING


@jit
def observe(game, params, seat, out):
    hidden = game.world.players[HIDDEN]
    out[0], out[1], out[2] = game.world.ball.x, game.gap, hidden.y
    out[3], out[4], out[5] = hidden.body, hidden.stamina, game.world.referee.toucher


@jit
def mask(game, params, seat, out):
    out[STARE], out[LOOK] = 1, game.world.players[HIDDEN].y == 0.0


SPY = Task(
    "spy", version=0, game=Spy, seats=teams(2, 1), actions=2,
    features=tuple(Feature(name, -1e4, 1e4, "any") for name in NAMES),
    place=place, commands=commands, judge=judge, observe=observe, script=script, survey=survey,
    mask=mask,
)  # fmt: skip
