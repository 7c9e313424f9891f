"""The ball handler: shoot, pass, dribble, hold or clear, whichever is worth most."""

from collections.abc import Callable

from soccer_envs.sim.commands import Command, kick_command
from soccer_envs.sim.geometry import aim, clamp, heading, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.world import Ball, Mode, Player
from soccer_envs.skills.carrying import (
    Carry,
    plan_carry,
    plan_shield,
    touch_value,
)
from soccer_envs.skills.dribbling import make_touch
from soccer_envs.skills.kicking import kick_to_velocity
from soccer_envs.skills.prospects import Situation, loss_at, worth
from soccer_envs.skills.shooting import plan_clearance, plan_shot
from soccer_envs.skills.striking import NEVER, Kick, kick_at, no_kick
from soccer_envs.skills.team.attack import situation_of
from soccer_envs.skills.team.state import Play, side_of, squad_of

Decision = Callable[[Play, Params, int], Command]

SHOOTING_RANGE = 28.0
SURE_SHOT = 0.75
MISSED_SHOT = 0.015  # The cost of giving the ball away there.
SHOT_WEIGHT = 0.37
DESPERATE = 0.4  # Think of clearing when the best choice is this share as bad as losing the ball.
IMPATIENCE = 0.0032  # What holding the ball loses in value each cycle.


@jit
def goalward(player: Player) -> float:
    """The direction in which to attack: up the pitch at first, bending in towards the goal."""
    to_go = HALF_LENGTH - 4.0 - player.side * player.x
    return heading(player.side * max(to_go, 1.0), -player.y * clamp(1.5 - to_go / 40.0, 0.1, 1.0))


@jit
def begin_carry(game: Play, seat: int, carry: Carry) -> None:
    mind = game.minds[seat]
    mind.course, mind.touch_vx, mind.touch_vy = carry.direction, carry.touch.vx, carry.touch.vy
    mind.carry_left = mind.touch_cycles = carry.touch.cycles


@jit
def is_carrying(game: Play, seat: int) -> bool:
    """Whether the player's last touch still stands: it is not over, nor about to be cut out."""
    side, left = side_of(game, seat), game.minds[seat].carry_left
    own, rivals = squad_of(game, side), squad_of(game, -side)
    return left > 0 and own.fastest == seat and rivals.cycles > left


@jit
def consider_shot(game: Play, params: Params, seat: int, situation: Situation) -> Kick:
    """The best shot from within range, valued net of the ball that a miss gives away."""
    world = game.world
    player = world.players[seat]
    if aim(world.ball.x, world.ball.y, player.side * HALF_LENGTH, 0.0)[2] > SHOOTING_RANGE:
        return no_kick()
    shot = plan_shot(world, player, situation, params)
    return Kick(shot.x, shot.y, shot.speed, shot.odds, SHOT_WEIGHT * shot.value - MISSED_SHOT)


@jit
def strike(game: Play, params: Params, seat: int, kick: Kick) -> Command:
    """Play a planned kick. A set piece is taken with one touch, however weak."""
    world = game.world
    player, ball = world.players[seat], world.ball
    game.minds[seat].carry_left = 0
    if world.mode == Mode.PLAY_ON:
        return kick_at(player, ball, kick.x, kick.y, kick.speed, params)
    axis_x, axis_y, _ = aim(ball.x, ball.y, kick.x, kick.y)
    return kick_to_velocity(player, ball, kick.speed * axis_x, kick.speed * axis_y, params)


@jit
def contest(player: Player, ball: Ball, params: Params) -> Command:
    """Both sides' kicks will add up, so push at the far goal, which also keeps the ball in play."""
    direction = heading(player.side * HALF_LENGTH - ball.x, -ball.y)
    return kick_command(params.maxpower, wrap(direction - player.body))


def ball_handler(
    passing: Callable[[Play, Params, int, float], Kick],
    dribbling: Callable[[Play, Params, int, float], Command],
) -> Decision:
    @jit
    def handle_ball(game: Play, params: Params, seat: int) -> Command:
        """The command of a player who can kick the ball, in play or at a set piece."""
        world, side, mind = game.world, side_of(game, seat), game.minds[seat]
        player, ball = world.players[seat], world.ball
        situation, in_play = situation_of(game, params, seat), world.mode == Mode.PLAY_ON
        loss = loss_at(side, ball.x, ball.y)
        best = no_kick()
        if world.mode != Mode.INDIRECT_FREE_KICK:
            best = consider_shot(game, params, seat, situation)

        if in_play and squad_of(game, -side).cycles == 0 and best.odds < SURE_SHOT:
            return contest(player, ball, params)

        keeps = in_play and not player.goalie and best.odds < SURE_SHOT
        shield, holding = plan_shield(world, player, situation, params), NEVER
        if keeps:
            gain = worth(side, ball.x, ball.y)
            holding = touch_value(gain, loss, shield.clearance) - IMPATIENCE * mind.held
        floor = max(best.value, holding) if keeps else 1.0
        carry = plan_carry(world, player, goalward(player), situation, floor, params)
        floor = max(best.value, holding, carry.value)

        if best.odds < SURE_SHOT:
            option = passing(game, params, seat, floor)
            if option.value > floor:
                best, floor = option, option.value
        if floor < -DESPERATE * loss:
            option = plan_clearance(world, player, situation, params)
            if option.value > floor:
                best, floor = option, option.value

        if floor == best.value and floor > NEVER:
            return strike(game, params, seat, best)
        if floor == carry.value and floor > NEVER:
            begin_carry(game, seat, carry)
            return dribbling(game, params, seat, carry.direction)
        return make_touch(world, player, shield, params)

    return handle_ball
