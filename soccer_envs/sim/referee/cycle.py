"""One cycle under the referee, who hears of each touch at once and looks again after the step."""

from soccer_envs.sim.commands import Command, Kind
from soccer_envs.sim.geometry import length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import is_set_piece, is_stopped
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.collisions import (
    MAX_PASSES,
    anything_overlaps,
    collide,
    finish_pass,
    overlaps_ball,
    part_from_ball,
    rebound,
)
from soccer_envs.sim.physics.cycle import open_cycle, rest
from soccer_envs.sim.physics.movement import move_ball, move_player
from soccer_envs.sim.physics.serving_commands import Deed, execute
from soccer_envs.sim.physics.turning import finish_turn
from soccer_envs.sim.pitch import is_off_pitch
from soccer_envs.sim.random import below
from soccer_envs.sim.records import Array
from soccer_envs.sim.referee.calls import announce
from soccer_envs.sim.referee.catch_and_back_pass import (
    carry_ball,
    note_passer,
    review_held_ball,
    rule_on_hands,
)
from soccer_envs.sim.referee.clearing_players import clear_from_ball, keep_near_pitch
from soccer_envs.sim.referee.drop_ball import drop_ball, is_ball_stuck
from soccer_envs.sim.referee.fouls import has_dashed, rule_on_tackle
from soccer_envs.sim.referee.goals import review_goal_wait
from soccer_envs.sim.referee.half_time import is_half_up, review_time
from soccer_envs.sim.referee.kick_off import kick_off_side, send_to_own_halves, start_half
from soccer_envs.sim.referee.offside import (
    note_offside_attempt,
    note_offside_touch,
    send_offenders_back,
)
from soccer_envs.sim.referee.out_of_play import note_toucher, review_ball_out
from soccer_envs.sim.referee.set_pieces import note_taker, review_set_piece
from soccer_envs.sim.referee.waits import count_wait, end_wait_if_due
from soccer_envs.sim.world import Mode, World, in_body_frame, put, shirt


@jit
def play_refereed_cycle(world: World, commands: Array[Command], params: Params) -> None:
    """Advance a world in any mode by one cycle, given a command for each seat."""
    from_x, from_y = world.ball.x, world.ball.y
    open_refereed_cycle(world)
    serve_refereed(world, commands, params)
    advance_refereed(world, from_x, from_y, params)


@jit
def open_refereed_cycle(world: World) -> None:
    dashers = 0
    for seat in range(len(world.players)):
        dashers |= int(has_dashed(world.players[seat])) << seat
    world.referee.dashers, world.referee.call_count = dashers, 0
    open_cycle(world)


@jit
def serve_refereed(world: World, commands: Array[Command], params: Params) -> None:
    """Serve every seat, in random order if the order could matter."""
    seats, shuffled, served = len(world.players), _order_matters(world, commands), 0
    for turn in range(seats):
        seat = _unserved_seat(served, below(world.noise, seats - turn)) if shuffled else turn
        served |= 1 << seat
        ax, ay = world.ball.ax, world.ball.ay
        deed = execute(world, seat, commands[seat], params)
        if deed == Deed.DASHED:
            world.referee.taker_dashed |= world.referee.taker == shirt(world.players[seat])
        elif deed != Deed.NOTHING:
            _rule_on_deed(world, seat, deed, length(world.ball.ax - ax, world.ball.ay - ay), params)


@jit
def _order_matters(world: World, commands: Array[Command]) -> bool:
    """A lone kick changes nothing for the other commands, unless a goal kick is retaken for it."""
    kicks = 1 if world.mode == Mode.GOAL_KICK else 0
    for seat in range(len(world.players)):
        kind = commands[seat].kind
        if Kind.TACKLE.value <= kind <= Kind.MOVE.value:
            return True
        kicks += kind == Kind.KICK
    return kicks > 1


@jit
def _unserved_seat(served: int, rank: int) -> int:
    seat = -1
    while rank >= 0:
        seat += 1
        rank -= 1 - ((served >> seat) & 1)
    return seat


@jit
def _rule_on_deed(world: World, seat: int, deed: Deed, force: float, params: Params) -> None:
    player = world.players[seat]
    if deed == Deed.MISSED:
        behind = params.tackle_back_dist == 0.0 and in_body_frame(player, world.ball)[0] <= 0.0
        if player.did == Kind.KICK or not behind:  # A tackle that cannot be is not reported.
            note_offside_attempt(world, seat, params)
        return
    if deed == Deed.CAUGHT:
        announce(world, Mode.GOALIE_CATCH_BALL, player.side)
    if deed == Deed.CAUGHT or deed == Deed.JUMPED:
        collide(world, params)
    if deed == Deed.JUMPED:
        return
    by_hand = deed == Deed.CAUGHT or deed == Deed.PUNCHED
    _note_touch(world, seat, not by_hand, 0.0 if by_hand else force, params)
    if by_hand:
        rule_on_hands(world, player, deed == Deed.CAUGHT, params)
    elif deed != Deed.KICKED:
        rule_on_tackle(world, player, deed == Deed.FOULED, params)


@jit
def _note_touch(world: World, seat: int, kicked: bool, force: float, params: Params) -> None:
    player = world.players[seat]
    note_offside_touch(world, seat, force, params)
    note_taker(world, player, kicked, params)
    note_toucher(world, player, force, params)
    note_passer(world, player, kicked)


@jit
def advance_refereed(world: World, from_x: float, from_y: float, params: Params) -> None:
    """Move everything and review the result. The ball began the cycle at (`from_x`, `from_y`)."""
    referee, mode = world.referee, world.mode
    moving = mode != Mode.BEFORE_KICK_OFF and mode != Mode.TIME_OVER
    if moving:
        move_ball(world.ball, params, world.noise)
    for seat in range(len(world.players)):
        player = world.players[seat]
        if not player.active:
            continue
        if moving:
            move_player(player, params, world.noise)
        elif mode == Mode.BEFORE_KICK_OFF:
            finish_turn(player)
            put(player, player.x, player.y)
        else:
            player.ax = player.ay = player.pending_turn = 0.0
        rest(player, params)
    if moving and anything_overlaps(world, params):
        _collide_in_view(world, params)
    if world.mode == Mode.GOALIE_CATCH_BALL:
        carry_ball(world, params)
    referee.strongest = 0.0
    referee.left_touched = referee.right_touched = referee.just_marked = referee.just_passed = False

    running = moving and not is_stopped(mode)
    world.time += running
    mode = world.mode
    if running and not is_stopped(mode):
        review_time(world, params)
    elif running:
        referee.half_overdue |= is_half_up(world, params)
    if mode != Mode.TIME_OVER:
        _review(world, from_x, from_y, params)
    if moving and not running and world.mode != mode:
        world.time += 1
        referee.half_overdue |= is_half_up(world, params)
    if mode == Mode.BEFORE_KICK_OFF:
        referee.steps += 1
        if referee.steps >= params.kick_off_wait:
            start_half(world, params)


@jit
def _collide_in_view(world: World, params: Params) -> None:
    """As `collide`, but the referee rules on each touch before the ball and the player part."""
    for _ in range(MAX_PASSES):
        for seat in range(len(world.players)):
            if overlaps_ball(world, world.players[seat], params):
                _note_touch(world, seat, False, 0.0, params)
                part_from_ball(world, world.players[seat], params)
        if not finish_pass(world, params):
            break
    rebound(world)


@jit
def _review(world: World, from_x: float, from_y: float, params: Params) -> None:
    """The checks after a step, in the server's order. Each sees the mode that the last one left."""
    if is_ball_stuck(world, params):
        drop_ball(world, params)

    before_half = world.mode == Mode.BEFORE_KICK_OFF
    kicking_side = kick_off_side(world, params) if before_half else world.mode_side
    if before_half or world.mode == Mode.KICK_OFF:
        if params.use_offside and params.forbid_kick_off_offside:
            send_to_own_halves(world, kicking_side, params)
    elif world.mode == Mode.OFFSIDE:
        count_wait(world, params)
        send_offenders_back(world, params)
        end_wait_if_due(world, params)
    elif world.mode != Mode.PLAY_ON:
        world.referee.marks = 0

    mode = world.mode
    if is_set_piece(mode):
        if review_set_piece(world, params):
            drop_ball(world, params)
    elif mode < Mode.BACK_PASS.value:  # In the last three modes the server lets players stray.
        keep_near_pitch(world)
        if before_half or mode == Mode.GOAL:
            clear_from_ball(world, kicking_side if before_half else -world.mode_side, params)

    if world.mode == Mode.GOAL:
        review_goal_wait(world, params)
    elif is_off_pitch(world.ball, params.ball_size) and world.mode != Mode.TIME_OVER:
        review_ball_out(world, from_x, from_y, params)

    if world.mode >= Mode.FOUL_CHARGE.value:
        count_wait(world, params)
        end_wait_if_due(world, params)
    elif world.mode == Mode.GOALIE_CATCH_BALL:
        review_held_ball(world, params)
