"""Without noise, a mirrored world and mirrored commands give the mirrored result.

One mirror is the half turn about the centre spot, which swaps the sides. The other is the
reflection in the pitch's long axis, which swaps left and right for every player.
"""

import sys
from typing import Any

from soccer_envs.sim.commands import Command, Kind
from soccer_envs.sim.geometry import length, quantize, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import CYCLES_PER_SECOND, Params
from soccer_envs.sim.world import Body, Mode, Player, World

HALF_TURN, REFLECTION = -1, 1  # What x is multiplied by. Both negate y.
TOLERANCE = 1e-7


@jit
def make_mirrorable(player: Player, command: Command, mirror: int) -> None:
    """Leave out what has no mirror image, on the server either."""
    # Adding 180 to these is exact. Otherwise the last bit decides who is on a circle's edge.
    player.body = quantize(player.body, 2.0**-20)
    by_legs = command.kind == Kind.TWO_LEGS or command.kind == Kind.RIGHT_LEG
    if mirror == REFLECTION and (by_legs or command.kind == Kind.DASH):
        if command.kind == Kind.RIGHT_LEG:  # Only the left leg turns the body.
            command.kind = Kind.TWO_LEGS
        command.first = min(command.first, player.stamina)  # An exhausted player veers left.
        command.third = min(command.third, player.stamina)


@jit
def mirror_command(command: Command, mirror: int) -> None:
    if mirror == HALF_TURN:  # Directions are from the body, and `move` is in a side's own frame.
        return
    command.neck = -command.neck
    if command.kind == Kind.TWO_LEGS:
        command.first, command.third = command.third, command.first
        command.second, command.fourth = -command.fourth, -command.second
    elif command.kind == Kind.DASH or command.kind == Kind.KICK or command.kind == Kind.MOVE:
        command.second = -command.second
    else:
        command.first = -command.first


@jit
def mirror_world(world: World, mirror: int, back: bool, params: Params) -> None:
    """Left starts a match, so the half turn also moves the clock on by a half, or `back`."""
    referee = world.referee
    _mirror_body(world.ball, mirror)
    for seat in range(len(world.players)):
        player = world.players[seat]
        _mirror_body(player, mirror)
        player.side, player.marked_y = mirror * player.side, -player.marked_y
        if mirror == HALF_TURN:
            player.body = wrap(player.body + 180.0)
        else:
            player.body, player.neck = -player.body, -player.neck
    referee.anchor_x, referee.anchor_y = mirror * referee.anchor_x, -referee.anchor_y
    referee.offside_x, referee.offside_y = mirror * referee.offside_x, -referee.offside_y
    if mirror == HALF_TURN:
        world.time += (-1 if back else 1) * CYCLES_PER_SECOND * params.half_time
        world.left_score, world.right_score = world.right_score, world.left_score
        world.mode_side, referee.marks_side = -world.mode_side, -referee.marks_side
        referee.toucher, referee.taker = -referee.toucher, -referee.taker
        referee.passer, referee.earlier_passer = -referee.passer, -referee.earlier_passer
        referee.indirect_kicker = -referee.indirect_kicker
        for index in range(referee.call_count):
            referee.calls[index].about = -referee.calls[index].about


@jit
def _mirror_body(thing: Body, mirror: int) -> None:
    thing.x, thing.y, thing.vx, thing.vy = mirror * thing.x, -thing.y, mirror * thing.vx, -thing.vy


@jit
def alike(start: World, a: World, b: World, mirror: int) -> bool:
    """Whether two results of a cycle from `start` agree."""
    # Before a half, whoever is in the wrong half lands at random, which no reflection follows.
    lining_up = start.mode == Mode.BEFORE_KICK_OFF or a.mode == Mode.BEFORE_KICK_OFF
    scattered = lining_up and mirror == REFLECTION
    same = _gap(a.ball, b.ball) < TOLERANCE and _rulings(a) == _rulings(b)
    for index in range(a.referee.call_count):
        call, other = a.referee.calls[index], b.referee.calls[index]
        same &= call.word == other.word and call.about == other.about
    for seat in range(len(a.players)):
        p, q = a.players[seat], b.players[seat]
        gap = _gap(p, q) if p.active and not scattered else 0.0  # The bench is on one side.
        gap += abs(wrap(p.body - q.body)) + abs(p.neck - q.neck) + abs(p.marked_y - q.marked_y)
        gap += abs(p.stamina - q.stamina) + abs(p.effort - q.effort)
        same &= gap < TOLERANCE and _condition(p) == _condition(q)
    return same


@jit
def _gap(a: Body, b: Body) -> float:
    return abs(a.x - b.x) + abs(a.y - b.y) + abs(a.vx - b.vx) + abs(a.vy - b.vy)


@jit
def _rulings(world: World) -> tuple[Any, ...]:
    it = world.referee
    return (
        world.mode, world.mode_side, world.time, world.left_score, world.right_score, it.steps,
        it.stuck_steps, it.marks, it.marks_side, it.toucher, it.taker, it.taker_dashed, it.indirect,
        it.indirect_kicker, it.passer, it.earlier_passer, it.goalie_moves, it.call_count,
    )  # fmt: skip


@jit
def _condition(p: Player) -> tuple[Any, ...]:
    return p.active, p.yellow_card, p.touched, p.hit_post, p.tackle, p.charged, p.catch_ban


class _OneSided(Exception):
    """Ends a replay."""


def _watch(frame: Any, *_: Any) -> None:
    name = frame.f_code.co_name
    if name == "random_angle":
        raise _OneSided("Two things on one point part in a random direction")
    if name == "_scaled" and length(frame.f_locals["x"], frame.f_locals["y"]) == 0.0:
        raise _OneSided("A player on the very spot is cleared towards +x and +y")
    if (name == "on_side_of" and frame.f_locals["y"] == 0.0) or (
        name == "to_nearest_edge" and 0.0 in (frame.f_locals["thing"].x, frame.f_locals["thing"].y)
    ):
        raise _OneSided("What lies exactly on an axis is put to one fixed side")
    if name == "is_ball_stuck" and _is_on_edge_of_stuck_area(**frame.f_locals):
        raise _OneSided("A ball at top speed goes `ball_stuck_area` exactly, and rounding decides")


def _is_on_edge_of_stuck_area(world: World, params: Params) -> bool:
    gone = length(world.ball.x - world.referee.anchor_x, world.ball.y - world.referee.anchor_y)
    return abs(gone - params.ball_stuck_area) < 1e-12


def excuse(physics: Any, world: World, commands: Any, params: Params) -> str | None:
    """Replay a cycle as plain Python, and name the first rule in it that has no mirror image."""
    earlier = sys.gettrace()
    sys.settrace(_watch)
    try:
        physics(world, commands, params)
    except _OneSided as rule:
        return str(rule)
    finally:
        sys.settrace(earlier)
    return None
