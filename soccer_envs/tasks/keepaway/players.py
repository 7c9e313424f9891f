"""What keepers and takers do between decisions. Each works from the world as it knows it."""

import math

import numpy as np

from soccer_envs.sim.commands import Command, Kind, kick_command
from soccer_envs.sim.geometry import aim, heading, in_frame, length, polar, squared_distance, wrap
from soccer_envs.sim.hints import scratch
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Player, can_kick, kick_reach, type_of
from soccer_envs.skills.chasing import NOBODY, SLACK, fastest, receive
from soccer_envs.skills.kicking import kick_to_velocity, velocity_to_keep
from soccer_envs.skills.moving import go_to, turn_to
from soccer_envs.skills.striking import Rolling
from soccer_envs.tasks.keepaway.game import Keepaway
from soccer_envs.tasks.nearest import nearest_to_ball

GRID = 5
SPOTS = GRID * GRID
SPOT_X, SPOT_Y = np.indices((GRID, GRID)).reshape(2, SPOTS) / (GRID - 1) - 0.5
GRID_SHARE = 0.7  # Of the region's length and width.
CONE = 0.3  # A pass is covered within this many metres of its line for each metre along it.
CLOSE_ENOUGH = 1.5
PRESSED = 5.0
SWING = 45.0
KEEPER_HOLD = 0.7  # Where the ball is held, as shares of kickable_margin.
TAKER_HOLD = 0.3
CHASING_TAKERS = 2
MARKING_DISTANCE = 4.0


@jit
def survey(game: Keepaway, params: Params) -> None:
    world, keepers = game.world, game.keepers
    game.chaser = nearest_to_ball(game.world, 0, keepers)
    game.source_x, game.source_y = world.ball.x, world.ball.y
    if not can_kick(world.players[game.chaser], world.ball, params):
        game.chaser, meeting = fastest(world, 0, keepers, NOBODY, params)
        game.source_x, game.source_y = meeting.x, meeting.y


@jit
def hold(game: Keepaway, params: Params, seat: int) -> Command:
    """Keep the ball at the feet, on the far side from a near opponent and off its course."""
    players, ball, keepers = game.world.players, game.world.ball, game.keepers
    me, is_keeper = players[seat], seat < keepers
    first, stop = (keepers, len(players)) if is_keeper else (0, keepers)
    rival, direction = players[nearest_to_ball(game.world, first, stop)], me.body
    if squared_distance(rival, ball) < PRESSED**2:
        away = heading(me.x - rival.x, me.y - rival.y)
        direction = away - math.copysign(SWING, wrap(rival.body - away))
    spare = (1.0 - (KEEPER_HOLD if is_keeper else TAKER_HOLD)) * type_of(me, params).kickable_margin
    dx, dy = polar(kick_reach(me, params) - spare, direction)
    vx, vy = velocity_to_keep(me, ball, dx, dy)
    return kick_to_velocity(me, ball, vx, vy, params)


@jit
def _covering(game: Keepaway, x: float, y: float, skip: int) -> int:
    """How many takers, besides `skip`, are in the cone of a pass to a point."""
    dx, dy, count = x - game.source_x, y - game.source_y, 0
    for seat in range(game.keepers, len(game.world.players)):
        taker = game.world.players[seat]
        to_x, to_y = taker.x - game.source_x, taker.y - game.source_y
        along, across = in_frame(to_x, to_y, dx, dy)
        is_nearer = to_x * to_x + to_y * to_y < dx * dx + dy * dy
        count += (abs(across) < CONE * along) & is_nearer & (seat != skip)
    return count


@jit
def open_spot(game: Keepaway, seat: int) -> tuple[float, float]:
    """The least crowded point of the grid that a pass could reach, or else the centre."""
    xs, ys, crowding = scratch(SPOTS), scratch(SPOTS), scratch(SPOTS)
    for spot in range(SPOTS):
        xs[spot] = GRID_SHARE * game.length * SPOT_X[spot]
        ys[spot], crowding[spot] = GRID_SHARE * game.width * SPOT_Y[spot], 0.0
    for index in range(len(game.world.players)):
        x, y = game.world.players[index].x, game.world.players[index].y
        for spot in range(0 if index == seat else SPOTS):  # Innermost, so that it vectorises.
            crowding[spot] += 1.0 / (length(x - xs[spot], y - ys[spot]) + 1e-9)
    best_x, best_y, least = 0.0, 0.0, math.inf
    for spot in range(SPOTS):
        if crowding[spot] < least and _covering(game, xs[spot], ys[spot], NOBODY) == 0:
            best_x, best_y, least = xs[spot], ys[spot], crowding[spot]
    return best_x, best_y


@jit
def marking_spot(game: Keepaway, seat: int) -> tuple[float, float]:
    """In the way of a pass to the keeper that the fewest other takers cover; the nearest such."""
    players, marked, least = game.world.players, 0, (len(game.world.players), 0.0)
    for index in range(game.keepers):
        keeper = players[index]
        rank = _covering(game, keeper.x, keeper.y, seat), squared_distance(players[seat], keeper)
        if index != game.chaser and rank < least:
            marked, least = index, rank
    keeper = players[marked]
    axis_x, axis_y, gap = aim(keeper.x, keeper.y, game.source_x, game.source_y)
    step = min(MARKING_DISTANCE, gap)
    return keeper.x + step * axis_x, keeper.y + step * axis_y


@jit
def _chases(game: Keepaway, seat: int) -> bool:
    if seat < game.keepers:
        return seat == game.chaser
    players, ball, nearer = game.world.players, game.world.ball, 0
    for other in range(game.keepers, len(players)):
        nearer += squared_distance(players[other], ball) < squared_distance(players[seat], ball)
    return nearer < CHASING_TAKERS


@jit
def _ball_direction(game: Keepaway, player: Player) -> float:
    return heading(game.world.ball.x - player.x, game.world.ball.y - player.y)


@jit
def off_the_ball(game: Keepaway, params: Params, seat: int) -> Command:
    """Chase the ball, or else get open as a keeper and mark as a taker."""
    me, ball = game.world.players[seat], game.world.ball
    facing = _ball_direction(game, me)
    if _chases(game, seat):
        # A held ball's velocity says nothing of where it will be, as the next touch undoes it.
        rolls = 0.0 if can_kick(game.world.players[game.chaser], ball, params) else 1.0
        target = Rolling(ball.x, ball.y, rolls * ball.vx, rolls * ball.vy)
        reach = kick_reach(me, params) - SLACK
        return receive(me, target, reach, facing, params)  # type: ignore[arg-type]
    x, y = open_spot(game, seat) if seat < game.keepers else marking_spot(game, seat)
    command = go_to(me, x, y, CLOSE_ENOUGH, params.max_dash_power, params)
    return turn_to(me, facing, params) if command.kind == Kind.NONE else command


@jit
def _put_out(game: Keepaway, params: Params, player: Player) -> Command:
    """A full kick at the nearest line."""
    ball = game.world.ball
    end_is_nearer = 0.5 * game.length - abs(ball.x) < 0.5 * game.width - abs(ball.y)
    direction = heading(ball.x, 0.0) if end_is_nearer else heading(0.0, ball.y)
    return kick_command(params.maxpower, wrap(direction - player.body))


@jit
def take(game: Keepaway, params: Params, seat: int) -> Command:
    """A taker holds a ball that it has to itself, and kicks out one that a keeper can reach too."""
    players, ball = game.world.players, game.world.ball
    me, keeper = players[seat], players[game.chaser]
    nearest = nearest_to_ball(game.world, game.keepers, len(players))
    if can_kick(players[nearest], ball, params):
        contested = can_kick(keeper, ball, params)
        if seat == nearest:
            return _put_out(game, params, me) if contested else hold(game, params, seat)
        if squared_distance(players[nearest], ball) < squared_distance(keeper, ball):
            return turn_to(me, _ball_direction(game, me), params)
    return off_the_ball(game, params, seat)
