"""Takes what the server reports of a cycle into a world.

Messages leave out who touched the ball, the referee's memory and its calls. So the simulator plays
the same commands, with fresh luck until its result is like the server's. That fills in what is
hidden, and then all that the server does tell is written over it.
"""

import struct
from functools import cache
from typing import Annotated, Any

from soccer_envs.runner.compiler import task, template
from soccer_envs.server.errors import ServerError
from soccer_envs.server.session import Session
from soccer_envs.sim.geometry import length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import parse_mode
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import SEATS, Array, Record, copy_record
from soccer_envs.sim.referee import await_kick_off, start_half
from soccer_envs.sim.referee.restarts import resume_play, stop_play
from soccer_envs.sim.world import Mode, Player, World
from soccer_envs.tasks.definition import Game

REPLAYS = 24
# Noise rarely sets two runs of one cycle this far apart. A tackle or a collision does.
ALIKE = 0.35


class PlayerReport(Record):
    """The fields of `Fullstate.players`, then those of `Condition`."""

    type: float
    x: float
    y: float
    vx: float
    vy: float
    body: float
    neck: float
    stamina: float
    effort: float
    recovery: float
    capacity: float
    view_width: float
    tackle: float
    charged: float
    hit_ball: float
    hit_player: float
    hit_post: float
    booked: float
    present: float


class Report(Record):
    """All floats, so that one flat list fills it. x, y, vx and vy are the ball's."""

    mode: float
    mode_side: float
    left_goals: float  # Since the cycle before.
    right_goals: float
    x: float
    y: float
    vx: float
    vy: float
    players: Annotated[Array[PlayerReport], SEATS]


_parse_mode = cache(parse_mode)
_ABSENT = (0.0,) * len(PlayerReport.__annotations__)


def write_report(session: Session, out: Any) -> None:
    state, conditions = session.state, session.conditions
    mode = _parse_mode(state.mode)
    if mode is None:
        raise ServerError(f"The server has entered the mode {state.mode}, which we do not support")
    counted, session.counted_score = session.counted_score, state.score
    goals = state.score[0] - counted[0], state.score[1] - counted[1]
    numbers = [*mode, *goals, *state.ball]
    for seat, shirt in enumerate(session.shirts):
        present = seat in conditions and shirt in state.players
        numbers += (*state.players[shirt], *conditions[seat], 1.0) if present else _ABSENT
    struct.pack_into(f"{len(numbers)}d", out, 0, *numbers)


@template
def follow(game: Game, report: Report, earlier: World, params: Params) -> bool:
    """Advance the game's world to the report. True if the server must be told of a whistle.

    The server's clock cannot be reset, so it plays without halves and ours calls them.
    """
    world = game.world
    copy_record(earlier, world)
    whistled = False
    for _ in range(REPLAYS):
        earlier.noise.state = world.noise.state
        copy_record(world, earlier)
        task.physics(world, game.commands, params)
        whistled = world.mode != earlier.mode and (
            world.mode == Mode.BEFORE_KICK_OFF
            or world.mode == Mode.TIME_OVER
            or earlier.mode == Mode.BEFORE_KICK_OFF
        )
        if whistled or _is_alike(world, report):
            break

    if not (whistled or _same_mode(world, report) or world.mode == Mode.TIME_OVER):
        _change_mode(world, report, earlier)
    ball = world.ball
    ball.x, ball.y, ball.vx, ball.vy = report.x, report.y, report.vx, report.vy
    world.left_score = earlier.left_score + int(report.left_goals)
    world.right_score = earlier.right_score + int(report.right_goals)
    for seat in range(len(world.players)):
        _take(world.players[seat], report.players[seat], earlier.players[seat])
    if whistled and world.mode == Mode.BEFORE_KICK_OFF:
        await_kick_off(world)
    elif whistled and world.mode == Mode.KICK_OFF:
        start_half(world, params)
    return whistled and world.mode != Mode.TIME_OVER


@jit
def _same_mode(world: World, report: Report) -> bool:
    return world.mode == int(report.mode) and world.mode_side == int(report.mode_side)


@jit
def _is_alike(world: World, report: Report) -> bool:
    ball = world.ball
    alike = _same_mode(world, report) and squared_distance(ball, report) < ALIKE**2
    for seat in range(len(world.players)):
        alike &= world.players[seat].hit_ball == (report.players[seat].hit_ball > 0.0)
    return alike and length(ball.vx - report.vx, ball.vy - report.vy) < ALIKE


@jit
def _change_mode(world: World, report: Report, earlier: World) -> None:
    """No replay ended in the server's mode, so take back the last one's ruling."""
    copy_record(world.referee, earlier.referee)
    world.referee.call_count = 0
    world.mode, world.mode_side = earlier.mode, earlier.mode_side
    if _same_mode(world, report):
        return
    if int(report.mode) == Mode.PLAY_ON.value:
        resume_play(world)
    else:
        stop_play(world, int(report.mode), int(report.mode_side))  # type: ignore[arg-type]


@jit
def _take(player: Player, report: PlayerReport, earlier: Player) -> None:
    if not earlier.active:
        return
    player.active = report.present > 0.0
    player.red_card = not player.active
    if player.active:
        player.x, player.y, player.vx, player.vy = report.x, report.y, report.vx, report.vy
        player.body, player.neck, player.type = report.body, report.neck, int(report.type)
        player.stamina, player.effort = report.stamina, report.effort
        player.recovery, player.capacity = report.recovery, report.capacity
        player.view_width = int(report.view_width)  # type: ignore[assignment]
        player.tackle, player.charged = int(report.tackle), int(report.charged)
        player.hit_ball, player.hit_player = report.hit_ball > 0.0, report.hit_player > 0.0
        player.hit_post, player.yellow_card = report.hit_post > 0.0, report.booked > 0.0
