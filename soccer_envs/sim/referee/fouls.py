"""Fouls and cards."""

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import heading, in_frame, squared_distance, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.serving_commands import is_opponent_on_ball
from soccer_envs.sim.pitch import BENCH_SPACING, HALF_WIDTH
from soccer_envs.sim.random import chance
from soccer_envs.sim.referee.calls import Notice, announce
from soccer_envs.sim.referee.placing_ball import leave_goal_area, place_ball
from soccer_envs.sim.referee.restarts import stop_play
from soccer_envs.sim.world import Ball, Mode, Player, World, put, shirt, type_of


@jit
def has_dashed(player: Player) -> bool:
    return player.did == Kind.DASH or player.did == Kind.TWO_LEGS or player.did == Kind.RIGHT_LEG


@jit
def rule_on_tackle(world: World, tackler: Player, intended: bool, params: Params) -> None:
    """Look for a foul on each opponent who had the ball when a tackle reached it."""
    noise, foul, yellow, red = world.noise, False, False, False
    for seat in range(len(world.players)):
        victim = world.players[seat]
        if not is_opponent_on_ball(world, tackler, victim, params):
            continue
        running = has_dashed(victim) or (world.referee.dashers >> seat) & 1 == 1
        in_the_way = running and _is_in_the_way(tackler, victim, world.ball, params)
        if intended:
            victim.charged = params.foul_cycles
        if intended or in_the_way:
            seen = chance(noise, type_of(tackler, params).foul_detect_probability)
            grave = seen and in_the_way and chance(noise, params.red_card_probability)
            foul |= seen
            yellow |= (seen and in_the_way and intended) or grave
            red |= grave and intended
    if foul:
        place_ball(world.ball, tackler, tackler.side)  # Only from the area that it attacks.
        leave_goal_area(world.ball)
        stop_play(world, Mode.FOUL_CHARGE, tackler.side)
    if yellow:
        _show_card(world, tackler, red)


@jit
def _is_in_the_way(tackler: Player, victim: Player, ball: Ball, params: Params) -> bool:
    """Whether the tackle went through the victim from behind."""
    line = heading(ball.x - tackler.x, ball.y - tackler.y)
    axis_x, axis_y = unit(line)
    ahead, across = in_frame(victim.x - tackler.x, victim.y - tackler.y, axis_x, axis_y)
    return (
        squared_distance(tackler, victim) <= squared_distance(tackler, ball)
        and ahead >= 0.0
        and abs(across)
        <= type_of(tackler, params).player_size + type_of(victim, params).player_size
        and abs(wrap(victim.body - line)) <= 90.0
    )


@jit
def _show_card(world: World, player: Player, red: bool) -> None:
    if not red:
        announce(world, Notice.YELLOW_CARD, shirt(player))
        red, player.yellow_card = player.yellow_card, True
    if red:
        announce(world, Notice.RED_CARD, shirt(player))
        player.red_card, player.active = True, False
        put(player, -BENCH_SPACING * shirt(player), -HALF_WIDTH - BENCH_SPACING)
