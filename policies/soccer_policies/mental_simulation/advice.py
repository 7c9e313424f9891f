"""The thinking team's commands as actions of `match`, for seats that are agents."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Runner
from soccer_envs.runner.compiler import kernel, task, template
from soccer_envs.runner.limited_vision import show_belief
from soccer_envs.runner.loop import Rows
from soccer_envs.sim.commands import Command, Kind
from soccer_envs.sim.geometry import aim, polar
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.kicking import kick_rate
from soccer_envs.sim.physics.turning import inertia
from soccer_envs.sim.records import Floats, copy_record
from soccer_envs.sim.world import World
from soccer_envs.tasks.definition import Task
from soccer_envs.tasks.match.low_level import BOX_NAMES, IDLE

_KERNELS: dict[Task, Callable[..., None]] = {}


@jit
def write_action(world: World, params: Params, seat: int, command: Command, out: Floats) -> None:
    """The continuous action nearest to a command. A kick is exact; a step to the side is a run."""
    player, ball, kind = world.players[seat], world.ball, command.kind
    run_x = run_y = kick_x = kick_y = 0.0
    if kind == Kind.DASH:
        run_x, run_y = polar(command.first / params.max_dash_power, player.body + command.second)
    elif kind == Kind.TURN:
        run_x, run_y = polar(2.0 * IDLE, player.body + command.first / inertia(player, params))
    elif kind == Kind.TACKLE:  # `strike` tackles only a ball that an opponent has.
        run_x, run_y, _ = aim(player.x, player.y, ball.x, ball.y)
    elif kind == Kind.KICK:
        force = command.first * kick_rate(player, ball, params)
        ax, ay = polar(force, player.body + command.second)
        kick_x, kick_y = ball.vx + ax, ball.vy + ay
    out[0], out[1] = player.side * run_x, player.side * run_y
    out[2] = 1.0 if kind == Kind.KICK or kind == Kind.TACKLE or kind == Kind.CATCH else -1.0
    out[3] = player.side * kick_x / params.ball_speed_max
    out[4] = player.side * kick_y / params.ball_speed_max


@template
def advise(games: Rows, setups: Rows, copies: Rows, actions: Rows) -> None:
    setup, copy = setups[0], copies[0]
    for row in range(len(games)):
        copy_record(copy, games[row])
        for agent in range(setup.agent_count):
            seat = setup.seat_of[agent]
            show_belief(copy, setup, seat)
            copy.minds[seat].waited = copy.world.referee.steps  # Agents keep no such count.
            command = task.script(copy, setup.params, seat)
            write_action(copy.world, setup.params, seat, command, actions[row, agent])


def advised_actions(runner: Runner) -> NDArray[np.float32]:
    """By game and agent. The games are left as they are, so no plan outlasts its cycle."""
    runner.require_started()
    actions = np.zeros((runner.num_envs, len(runner.agents), len(BOX_NAMES)), np.float32)
    arguments = runner.games, runner.setups, np.empty_like(runner.games[:1]), actions
    if runner.task not in _KERNELS:  # Typing records this large takes far longer than a decision.
        _KERNELS[runner.task] = kernel(advise, runner.task, *arguments)
    _KERNELS[runner.task](*arguments)
    return actions.clip(-1.0, 1.0)
