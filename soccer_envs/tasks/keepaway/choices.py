"""The choice between holding and passing: when it falls due, who makes it, and the scripts'."""

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import below
from soccer_envs.sim.records import Array
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.striking import kick_to
from soccer_envs.tasks.definition import is_agent
from soccer_envs.tasks.keepaway.features import openness
from soccer_envs.tasks.keepaway.game import CAPTAIN, HOLD, Keepaway, Script
from soccer_envs.tasks.keepaway.players import hold, off_the_ball, take
from soccer_envs.tasks.nearest import nth_nearest

# The benchmark's hand-coded keeper.
SAFE_DISTANCE = 5.0
DEGREES_A_METRE = 4.0
WORTH_A_PASS = 90.0


@jit
def chooser(game: Keepaway) -> int:
    """The agent whose action counts now: the holder, or else the captain; NOBODY for neither."""
    holder = game.holder
    if holder == NOBODY or game.receiver != NOBODY:  # A pass may take several kicks.
        return NOBODY
    if is_agent(game, holder):
        return holder
    return CAPTAIN if is_agent(game, CAPTAIN) else NOBODY


@jit
def decides(game: Keepaway, params: Params) -> bool:
    return chooser(game) != NOBODY


@jit
def mask(game: Keepaway, params: Params, seat: int, out: Array[int]) -> None:
    for action in range(len(out)):
        out[action] = action == HOLD or seat == chooser(game)


@jit
def hand_coded(game: Keepaway, seat: int) -> int:
    players = game.world.players
    taker = nth_nearest(game.world, seat, RIGHT, 0)
    action, best = HOLD, WORTH_A_PASS
    if distance(players[seat], players[taker]) <= SAFE_DISTANCE:
        for rank in range(1, game.keepers):
            mate = nth_nearest(game.world, seat, LEFT, rank - 1)
            gap, angle = openness(game, players[seat], players[mate])
            if DEGREES_A_METRE * gap + angle > best:
                action, best = rank, DEGREES_A_METRE * gap + angle
    return action


@jit
def _choose(game: Keepaway, seat: int) -> int:
    if chooser(game) != NOBODY:
        return game.order
    if game.script == Script.RANDOM:
        return below(game.dice, game.keepers)
    return hand_coded(game, seat) if game.script == Script.HAND_CODED else HOLD


@jit
def play(game: Keepaway, params: Params, seat: int) -> Command:
    world = game.world
    if seat >= game.keepers:
        return take(game, params, seat)
    if seat != game.holder:
        return off_the_ball(game, params, seat)
    if game.receiver == NOBODY:
        action = _choose(game, seat)
        if action == HOLD:
            return hold(game, params, seat)
        game.receiver = nth_nearest(world, seat, LEFT, action - 1)
    mate = world.players[game.receiver]
    return kick_to(world.players[seat], world.ball, mate.x, mate.y, game.arrival_speed, params)


@jit
def commands(game: Keepaway, params: Params, seat: int, action: int) -> Command:
    if seat == chooser(game):
        game.order = action
    return play(game, params, seat)
