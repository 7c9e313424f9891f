"""Race: two players run for a ball. A small task with all that Fetch lacks.

It has a scripted seat, masks, decisions that last two cycles, and three forms of action.
"""

from dataclasses import replace

from fetch_task import DASH, FEATURES, commands, observe
from soccer_envs.sim.commands import dash_command, turn_command
from soccer_envs.sim.geometry import polar
from soccer_envs.sim.jit import jit
from soccer_envs.sim.random import random_angle, uniform
from soccer_envs.sim.records import Size
from soccer_envs.sim.world import bearing, can_kick, put
from soccer_envs.tasks.definition import Continuous, Game, Outcome, Task, teams

MAX_CYCLES = 30


class Race(Game):
    start_distance: Size = 4.0


@jit
def place(game, params):
    for player in game.world.players:
        x, y = polar(game.start_distance, random_angle(game.dice))
        put(player, x, y)
        player.body = random_angle(game.dice)


@jit
def script(game, params, seat):
    angle = bearing(game.world.players[seat], game.world.ball)
    if abs(angle) > 20.0:
        return turn_command(angle)
    return dash_command(uniform(game.dice, 0.0, 40.0))


@jit
def judge(game, params, rewards):
    for seat in range(2):
        rewards[seat] -= 0.01
    for seat in range(2):
        if can_kick(game.world.players[seat], game.world.ball, params):
            rewards[seat] += 1.0
            return Outcome.WIN if seat == 0 else Outcome.LOSS
    return Outcome.RUNNING


@jit
def decides(game, params):
    return game.cycle % 2 == 0


@jit
def mask(game, params, seat, out):
    for action in range(len(out)):
        out[action] = 1
    out[DASH] = abs(bearing(game.world.players[seat], game.world.ball)) < 90.0


@jit
def steer(game, params, seat, action):
    return dash_command(100.0 * action[0]) if action[0] > 0.0 else turn_command(90.0 * action[1])


RACE = Task(
    "race", version=0, game=Race, seats=teams(1, 1), actions=3, features=FEATURES,
    max_cycles=MAX_CYCLES, agents=("left_1", "right_1"), place=place, commands=commands,
    judge=judge, observe=observe, script=script, decides=decides, mask=mask,
)  # fmt: skip


def race(form="equal"):
    if form == "continuous":
        return replace(RACE, actions=Continuous(2), commands=steer, mask=Task.mask)
    if form == "unequal":
        return replace(RACE, seats=(RACE.seats[0], replace(RACE.seats[1], actions=5)))
    return RACE
