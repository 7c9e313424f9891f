"""A trained network as compiled code: an attacker for the duels, and a team's dribble skill."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

import numpy as np

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import clamp, distance, heading, polar
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Array, Record, Size
from soccer_envs.sim.world import Player, World, can_kick
from soccer_envs.skills.carrying import plan_run, touch_value
from soccer_envs.skills.network import dense, pack
from soccer_envs.skills.prospects import loss_at, worth
from soccer_envs.skills.team import Team
from soccer_envs.tasks.dribble.game import attacker_outlook
from soccer_envs.tasks.dribble.touches import (
    ACTIONS,
    FIRST_CLEARANCE,
    FIRST_TOUCH,
    HOLD,
    RUN_ON,
    TOUCHES,
    VIEW,
    WORST,
    Outlook,
    describe,
    outlook_of,
    plan_action,
    play_action,
)
from soccer_envs.tasks.hassle import Attacker
from soccer_envs.tasks.hassle.game import ATTACKER
from soccer_policies.caching import cache_by_value
from soccer_policies.dribbler.network import HIDDEN, INPUTS, SLOPE_GAIN
from soccer_policies.storage import Tensors

LIMITS = np.array([(feature.low, feature.high, feature.scale) for feature in VIEW])
DASHES = np.array([0] * FIRST_TOUCH + TOUCHES[:, 2].tolist())


class Activations(Record):
    """Room for one forward pass, as compiled code allocates nothing."""

    inputs: Annotated[Array[float], INPUTS]
    first: Annotated[Array[float], HIDDEN]
    second: Annotated[Array[float], HIDDEN]
    scores: Annotated[Array[float], ACTIONS]


class Dribbling(Record):
    activations: Activations


class TeamDribbling(Dribbling):
    """A duel has no price on a lost ball and no pass to miss, so a team reins the network in."""

    dribble_range: Size = 10.0  # With no opponent this near the ball, the script dribbles.
    dribble_vetted: bool = True  # Play its touch only if the team values it above its own.


Choose = Callable[[Activations, bool], int]


@cache_by_value
def chooser(tensors: Tensors) -> Choose:
    """The best action that can be played, which is holding the ball only if `holds`."""
    first, second, last = (
        pack(tensors[f"layers.{n}.weight"], tensors[f"layers.{n}.bias"]) for n in (0, 2, 4)
    )
    slopes = SLOPE_GAIN * tensors["slopes"]

    @jit
    def choose(net: Activations, holds: bool) -> int:
        for index in range(INPUTS):
            value = clamp(net.inputs[index], LIMITS[index, 0], LIMITS[index, 1])
            net.inputs[index] = value / LIMITS[index, 2]
        dense(first, net.inputs, -np.inf, net.first)
        dense(second, net.first, 0.0, net.second)
        dense(last, net.second, 0.0, net.scores)
        best, highest = RUN_ON, -np.inf
        for action in range(ACTIONS):
            room = net.inputs[FIRST_CLEARANCE + action]
            score = net.scores[action] + slopes[action] * room
            if room >= WORST and (holds or action != HOLD) and score > highest:
                best, highest = action, score
        return best

    return choose


@cache
def attacker_of(choose: Choose) -> Attacker:
    @jit
    def play(game: Any, params: Params) -> Command:
        world, action = game.world, RUN_ON
        me, look = world.players[ATTACKER], attacker_outlook(game, params)
        if can_kick(me, world.ball, params):
            describe(world, me, look, params, game.activations.inputs)
            action = choose(game.activations, True)
        command, game.dribbler.cycles_left = play_action(world, me, look, action, params)
        return command

    return Attacker(play, Dribbling)


@jit
def _beats_script(world: World, me: Player, look: Outlook, action: int, params: Params) -> bool:
    """Whether the ball handler values an action above its own touch along the course."""
    touch = plan_action(world, me, look, action, params)
    dx, dy = polar(float(DASHES[action]), heading(touch.vx, touch.vy))
    side, x, y = me.side, me.x + dx, me.y + dy
    value = touch_value(worth(side, x, y), loss_at(side, x, y), touch.clearance)
    return value > plan_run(world, me, look.course, look.situation, value, params).value


@cache
def with_dribbler(team: Team, choose: Choose) -> Team:
    own_dribbling = team.dribbling

    @jit
    def dribbling(game: Any, params: Params, seat: int, course: float) -> Command:
        """The ball handler decides when and where to dribble, and the network decides how."""
        world, mind, net = game.world, game.minds[seat], game.activations
        me = world.players[seat]
        # Only in place of a new touch: more in mid-run would keep the ball handler from passing.
        if mind.carry_left == mind.touch_cycles and can_kick(me, world.ball, params):
            look = outlook_of(world, me, course, 0, params)
            if distance(world.players[look.situation.nearest], world.ball) < game.dribble_range:
                describe(world, me, look, params, net.inputs)
                action = choose(net, False)  # The ball handler has decided against holding.
                if not game.dribble_vetted or _beats_script(world, me, look, action, params):
                    command, mind.carry_left = play_action(world, me, look, action, params)
                    mind.touch_cycles = mind.carry_left
                    return command
        return own_dribbling(game, params, seat, course)

    return team.with_parts(dribbling=dribbling, records=(TeamDribbling,))
