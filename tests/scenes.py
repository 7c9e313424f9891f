"""Plays hand-built scenes in plain Python, which needs no compiling."""

import numpy as np

from soccer_envs.runner.setup import make_setup
from soccer_envs.sim.commands import no_command
from soccer_envs.sim.params import make_params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.records import new_records
from soccer_envs.sim.world import World, put
from soccer_envs.tasks.definition import Outcome

PARAMS = make_params()


def scene(seed, ball, *players):
    """A world from a ball (x, y[, vx, vy]) and players (side, x, y[, body]), with noise on."""
    world = new_records(World, 1, seats=len(players))[0]
    world.noise.state = seed
    set_ball(world, *ball)
    for unum, (player, (side, x, y, *body)) in enumerate(zip(world.players, players, strict=True)):
        player.side, player.unum, player.active, player.confidence = side, unum + 1, True, 1.0
        put(player, x, y)
        player.body = body[0] if body else 0.0
        refresh(player, PARAMS)
    return world


def set_ball(world, x, y, vx=0.0, vy=0.0):
    world.ball.x, world.ball.y, world.ball.vx, world.ball.vy = x, y, vx, vy


def advance(world, *commands, physics=play_cycle):
    """One cycle, in which the seats after those with a command send nothing."""
    physics(world, [*commands, *[no_command()] * (len(world.players) - len(commands))], PARAMS)


class PlainGame:
    """One game of a task, driven through its hooks as the runner would drive it."""

    def __init__(self, task, seed=0, params=None, **options):
        self.task, self.params = task, make_params(params)
        self.game = make_setup(task, self.params, [])[0].blank
        for name, value in options.items():
            self.game[name] = value
        self.world = self.game.world
        self.game.dice.state, self.world.noise.state = seed, seed + 1000
        task.place(self.game, self.params)
        self.survey()

    def survey(self):
        self.task.survey(self.game, self.params)

    def command(self, seat, action=None):
        if action is None:
            return self.task.script(self.game, self.params, seat)
        return self.task.commands(self.game, self.params, seat, action)

    def cycle(self, actions=None):
        """Play one cycle with actions by seat, and return the outcome and the rewards."""
        seats = range(len(self.world.players))
        commands = [self.command(seat, (actions or {}).get(seat)) for seat in seats]
        self.task.physics(self.world, commands, self.params)
        self.survey()
        rewards = np.zeros(len(seats))
        return Outcome(self.task.judge(self.game, self.params, rewards)), rewards

    def features(self, seat):
        out = np.full(len(self.task.features), np.nan)
        self.task.observe(self.game, self.params, seat, out)
        return dict(zip((feature.name for feature in self.task.features), out, strict=True))

    def mask(self, seat):
        out = np.full(self.task.actions, -1, np.int8)
        self.task.mask(self.game, self.params, seat, out)
        return out
