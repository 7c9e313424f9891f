"""The policy as compiled code: the look-ahead, the network and the search, inside a kernel."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple

import numpy as np

from soccer_envs.sim.commands import Command, Kind, no_command
from soccer_envs.sim.geometry import clamp, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.cycle import advance
from soccer_envs.sim.physics.dashing import dash
from soccer_envs.sim.physics.turning import turn
from soccer_envs.sim.records import Array, Record, copy_record
from soccer_envs.sim.world import Body, World
from soccer_envs.skills.network import Single, dense, pack
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle import Hassler, endings, features, pairs
from soccer_envs.tasks.hassle.actions import commands_for, moves
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, KEEPER, Hassle
from soccer_policies.caching import cache_by_value
from soccer_policies.neuro_hassle.settings import COLUMN, FLAGS, Design
from soccer_policies.neuro_hassle.stack import stack_record
from soccer_policies.storage import Tensors

ANGLE, ON_BALL = COLUMN["strategic_angle"], COLUMN["rival_on_ball"]
HORIZON, SUCCESS_REWARD = Hassle.time_limit, Hassle.success_reward  # As in training.
SIZE = "size"
# A pruned search first tries these dashes, and turns that are this many degrees apart.
COARSE_POWERS = (100, 50)
COARSE_TURNS = 30


class Duel(NamedTuple):
    """Who plays which part of a duel, by seat in any world, and on what terms."""

    defender: int
    attacker: int
    marker: int  # Only a policy for two a side asks for these two.
    receiver: int
    time_left: int
    tackle_counts: bool


Choose = Callable[[World, Duel, bool, Command, float, Params], Command]


class Vector(Record):
    values: Annotated[Array[Single], SIZE]


class Room(Record):
    """A duel as the task would hold it: with the defender on the left, and without noise."""

    now: World
    then: Hassle  # A cycle later, after the command that is being valued.
    quiet: Params
    mirrored: bool  # Duels on either side of the attacker's line are valued as one.
    rival_on_ball: bool


class Pruning(Record):
    hassle_prunes: bool = False  # Try about 20 of the 76 actions, coarsely and then finely.


def _network(layers: Sequence[tuple[Any, Any]], sigmoid: bool, first: bool = True) -> Any:
    """From the inputs to the value. With a function for each layer, sizes are constants."""
    weights, new_vector = pack(*layers[0]), stack_record(Vector, size=len(layers[0][1]))
    floor = -math.inf if first or sigmoid else 0.0
    squashes = sigmoid and len(layers) > 1
    following = _network(layers[1:], sigmoid, False) if len(layers) > 1 else _only

    @jit
    def forward(inputs: Any) -> float:
        out = new_vector().values
        dense(weights, inputs, floor, out)
        for index in range(len(out) if squashes else 0):  # The logistic sigmoid.
            out[index] = 0.5 + 0.5 * math.tanh(0.5 * out[index])
        return float(following(out))

    return forward


@jit
def _only(values: Any) -> float:
    return float(values[0])


@jit
def _stage(body: Body, source: Body, side: int) -> None:
    """Copy a ball or a player, turning the pitch round for a defender of the right side."""
    copy_record(body, source)
    body.x, body.y, body.vx, body.vy = side * body.x, side * body.y, side * body.vx, side * body.vy


@jit
def _set_up(room: Room, world: World, duel: Duel, params: Params) -> None:
    side, seats = world.players[duel.defender].side, len(room.now.players)
    parts = (duel.defender, duel.attacker, duel.defender, duel.marker, duel.receiver)
    _stage(room.now.ball, world.ball, side)
    for seat in range(seats):
        if seat != KEEPER:
            player = room.now.players[seat]
            _stage(player, world.players[parts[seat]], side)
            # Half a turn for the right side, and none for the left.
            player.body, player.touched = wrap(player.body + 90.0 * (1 - side)), False
    copy_record(room.quiet, params)
    room.quiet.player_rand = room.quiet.ball_rand = 0.0
    copy_record(room.then.world, room.now)
    room.then.cycle, room.then.time_limit = 1, min(duel.time_left, HORIZON)
    room.then.tackle_counts = duel.tackle_counts


def _appraiser(design: Design, tensors: Tensors) -> tuple[Any, Any]:
    """Functions that prepare a Room, and that give the value of a command in it."""
    numbers = range(0, len(tensors), 2)  # Torch counts the activations as layers too.
    layers = [(tensors[f"{number}.weight"], tensors[f"{number}.bias"]) for number in numbers]
    forward, paper = _network(layers, design.activation == "sigmoid"), design.inputs == "paper"
    observe: Any = pairs.observe if design.sides else features.observe
    outcome_of = pairs.outcome_of if design.sides else endings.outcome_of
    size, count = design.input_size, len(design.features)
    new_seen = stack_record(Vector, size=len(pairs.FEATURES))
    new_inputs = stack_record(Vector, size=size)
    low, high, scale = np.array([(f.low, f.high, f.scale) for f in design.features], np.float32).T
    low, high = low.copy(), high.copy()
    signs = np.ones(count) if paper else features.mirror(design.features)
    gains = np.array([1.0 / scale, signs / scale], np.float32)

    @jit
    def prepare(room: Room, world: World, duel: Duel, params: Params) -> None:
        _set_up(room, world, duel, params)
        seen = new_seen().values
        observe(room.then, room.quiet, DEFENDER, seen)
        room.mirrored, room.rival_on_ball = seen[ANGLE] < 0.0, seen[ON_BALL] > 0.0

    @jit
    def appraise(room: Room, command: Command) -> float:
        game, quiet, seen, inputs = room.then, room.quiet, new_seen().values, new_inputs().values
        copy_record(game.world, room.now)
        me, first, second = game.world.players[DEFENDER], command.first, command.second
        if command.kind == Kind.DASH:
            dash(me, first, second, first, second, True, quiet, game.world.noise)
        else:
            turn(me, first, quiet, game.world.noise)
        advance(game.world, quiet)
        outcome = outcome_of(game, quiet)
        if paper and outcome == Outcome.SUCCESS:
            return SUCCESS_REWARD
        observe(game, quiet, DEFENDER, seen)
        for index in range(count):
            inputs[index] = clamp(seen[index], low[index], high[index])
            inputs[index] *= gains[int(room.mirrored), index]
        if not paper:
            inputs[size - FLAGS] = outcome == Outcome.SUCCESS
            inputs[size - FLAGS + 1] = outcome == Outcome.FAILURE
            inputs[size - FLAGS + 2] = room.rival_on_ball
        return float(forward(inputs))

    return prepare, appraise


@cache_by_value
def chooser(design: Design, tensors: Tensors) -> Choose:
    """The function that picks the defender's command."""
    prepare, appraise = _appraiser(design, tensors)
    new_room = stack_record(Room, seats=pairs.RECEIVER + 1 if design.sides else ATTACKER + 1)
    actions = moves(design.actions)
    command_of, count = commands_for(actions), len(actions)
    coarse = np.array(
        [
            a in COARSE_POWERS if kind == Kind.DASH else a % COARSE_TURNS == 0
            for kind, a, _ in actions
        ]
    )

    @jit
    def choose(
        world: World, duel: Duel, prunes: bool, usual: Command, margin: float, params: Params
    ) -> Command:
        """The best action, if it is worth `margin` more than the `usual` dash or turn."""
        room = new_room()
        prepare(room, world, duel, params)
        best, highest, centre = 0, -math.inf, 0
        for fine in range(2 if prunes else 1):
            for action in range(count):
                near = abs(action - centre) <= 2 and not coarse[action]
                if not prunes or (near if fine else coarse[action]):
                    value = appraise(room, command_of(room.then, params, DEFENDER, action))
                    if value > highest:
                        best, highest = action, value
            centre = best
        if highest - appraise(room, usual) < margin:
            return usual
        return command_of(room.then, params, DEFENDER, best)

    return choose


@cache
def hassler_of(choose: Choose) -> Hassler:
    @jit
    def play(game: Any, params: Params) -> Command:
        left, counts = game.time_limit - game.cycle, game.tackle_counts
        duel = Duel(DEFENDER, ATTACKER, pairs.MARKER, pairs.RECEIVER, left, counts)
        return choose(game.world, duel, game.hassle_prunes, no_command(), -math.inf, params)

    return Hassler(play, Pruning)
