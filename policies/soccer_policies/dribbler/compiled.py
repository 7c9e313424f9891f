"""A trained network as compiled code: an attacker for the duels, and a team's dribble skill."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import clamp
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Array, Floats, Record
from soccer_envs.sim.world import Player, World, can_kick
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.ball_handler import goalward
from soccer_envs.tasks.dribble.game import attacker_outlook
from soccer_envs.tasks.dribble.touches import (
    ACTIONS,
    FIRST_CLEARANCE,
    RUN_ON,
    UNPLAYABLE,
    VIEW,
    Outlook,
    describe,
    outlook_of,
    play_action,
)
from soccer_envs.tasks.hassle import Attacker
from soccer_envs.tasks.hassle.game import ATTACKER
from soccer_policies.dribbler.network import HIDDEN, INPUTS, SLOPE_GAIN
from soccer_policies.storage import Tensors

LIMITS = np.array([(feature.low, feature.high, feature.scale) for feature in VIEW])


class Activations(Record):
    """Room for one forward pass, as compiled code allocates nothing."""

    inputs: Annotated[Array[float], INPUTS]
    first: Annotated[Array[float], HIDDEN]
    second: Annotated[Array[float], HIDDEN]
    scores: Annotated[Array[float], ACTIONS]


class Dribbling(Record):
    activations: Activations


Skill = Callable[[World, Player, Outlook, Activations, Params], tuple[Command, int]]


@jit
def _layer(weights: Any, inputs: Floats, floor: float, out: Floats) -> None:
    """`weights` has a row for each input, then one of biases. Inputs count as at least `floor`."""
    for column in range(len(out)):
        out[column] = weights[len(inputs), column]
    for row in range(len(inputs)):
        value = max(inputs[row], floor)
        for column in range(len(out)):
            out[column] += value * weights[row, column]


def chooser(tensors: Tensors) -> Callable[[Activations], int]:
    """The network's best action, given `inputs` in their own units."""
    first, second, last = (
        np.vstack([tensors[f"layers.{n}.weight"].T, tensors[f"layers.{n}.bias"]]).copy("C")
        for n in (0, 2, 4)
    )
    slopes = SLOPE_GAIN * tensors["slopes"]

    @jit
    def choose(net: Activations) -> int:
        for index in range(INPUTS):
            value = clamp(net.inputs[index], LIMITS[index, 0], LIMITS[index, 1])
            net.inputs[index] = value / LIMITS[index, 2]
        _layer(first, net.inputs, -np.inf, net.first)
        _layer(second, net.first, 0.0, net.second)
        _layer(last, net.second, 0.0, net.scores)
        best, highest = 0, -np.inf
        for action in range(ACTIONS):
            room = net.inputs[FIRST_CLEARANCE + action]
            score = net.scores[action] + slopes[action] * room
            if score > highest and room > UNPLAYABLE:
                best, highest = action, score
        return best

    return choose


def skill_of(tensors: Tensors) -> Skill:
    choose = chooser(tensors)

    @jit
    def skill(
        world: World, player: Player, look: Outlook, net: Activations, params: Params
    ) -> tuple[Command, int]:
        action = RUN_ON
        if can_kick(player, world.ball, params):
            describe(world, player, look, params, net.inputs)
            action = choose(net)
        return play_action(world, player, look, action, params)

    return skill


def attacker_of(skill: Skill) -> Attacker:
    @jit
    def play(game: Any, params: Params) -> Command:
        me, look = game.world.players[ATTACKER], attacker_outlook(game, params)
        command, game.dribbler.cycles_left = skill(game.world, me, look, game.activations, params)
        return command

    return Attacker(play, Dribbling)


def team_of(skill: Skill) -> Team:
    @jit
    def dribbling(game: Any, params: Params, seat: int, course: float) -> Command:
        """The ball handler decides when to dribble. The network finds its own way to the goal."""
        world, mind = game.world, game.minds[seat]
        player = world.players[seat]
        is_new = mind.carry_left == mind.touch_cycles  # The script's touch, which is not played.
        look = outlook_of(world, player, goalward(player), 0 if is_new else mind.carry_left, params)
        command, mind.carry_left = skill(world, player, look, game.activations, params)
        mind.touch_cycles = mind.carry_left
        return command

    return Team(dribbling=dribbling, records=(Dribbling,))
