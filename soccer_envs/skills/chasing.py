"""Who gets to the ball first, and the last steps to it."""

import math

from soccer_envs.sim.commands import Command, dash_command
from soccer_envs.sim.geometry import clamp, heading, in_frame, length, speed, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.dashing import dash_rate
from soccer_envs.sim.world import Ball, Player, World, kick_reach, type_of
from soccer_envs.skills.interception import HORIZON, Meeting, meet_ball
from soccer_envs.skills.moving import acceleration, run_towards, turn_to

NOBODY = -1
SLACK = 0.15  # Kept in hand from a player's reach, against noise.
CLOSE = 0.55  # The share of its reach at which a player likes to meet the ball.
GUESS_CYCLES = 6.0


@jit
def fastest(world: World, first: int, stop: int, skip: int, params: Params) -> tuple[int, Meeting]:
    """Of the outfield players in seats `first` to `stop` but `skip`, the first to the ball.

    The likeliest one is worked out exactly, and another only if a bound leaves it a chance.
    """
    ball, players = world.ball, world.players
    guess, least = NOBODY, math.inf
    x, y = ball.x + GUESS_CYCLES * ball.vx, ball.y + GUESS_CYCLES * ball.vy
    for seat in range(first, stop):
        player = players[seat]
        squared = (player.x - x) ** 2 + (player.y - y) ** 2
        if squared < least and player.active and not player.goalie and seat != skip:
            guess, least = seat, squared
    best, meeting = guess, Meeting(HORIZON + 1, ball.x, ball.y, 0.0, 0.0)
    if guess == NOBODY:
        return best, meeting
    reach = kick_reach(players[guess], params) - SLACK
    meeting = meet_ball(players[guess], ball, reach, 1, HORIZON, params)

    # To be sooner, a player must be near where the ball is a cycle earlier, or in the wedge that
    # leads there from the ball.
    pace = speed(ball)
    axis_x, axis_y = (ball.vx / pace, ball.vy / pace) if pace > 0.0 else (1.0, 0.0)
    rolled = length(meeting.x - ball.x, meeting.y - ball.y)
    rolled -= (pace - (1.0 - params.ball_decay) * rolled) / params.ball_decay
    run = (meeting.cycles - 1) * params.player_speed_max
    widest = params.player_size + params.ball_size + params.kickable_margin  # SLACK covers types.
    sine = run / rolled if rolled > run else 0.0
    widening = 1.0 / math.sqrt(1.0 - sine * sine) if rolled > run else 0.0
    for seat in range(first, stop):
        player, sooner = players[seat], meeting.cycles - 1
        along, across = in_frame(player.x - ball.x, player.y - ball.y, axis_x, axis_y)
        at_end = (along - rolled) ** 2 + across * across < (widest + run) ** 2
        in_wedge = abs(across) < widening * (widest + sine * along)
        if not (at_end | (in_wedge & (along < rolled))):
            continue
        if seat != guess and player.active and not player.goalie and seat != skip:
            own = meet_ball(player, ball, kick_reach(player, params) - SLACK, 1, sooner, params)
            if own.cycles <= sooner:
                best, meeting = seat, own
    return best, meeting


@jit
def sidestep(
    player: Player, ball: Ball, reach: float, latest: int, params: Params
) -> tuple[int, Command]:
    """The first cycle by which dashes without a turn meet the ball, and the first of them.

    The cycle is `latest` + 1 if none will do.
    """
    decay, push = type_of(player, params).player_decay, acceleration(player, params)
    dx, dy = ball.x - player.x, ball.y - player.y
    vx, vy, drift_x, drift_y = ball.vx, ball.vy, player.vx, player.vy
    pace = run = 0.0
    for cycle in range(1, latest + 1):
        dx, dy = dx + vx - drift_x, dy + vy - drift_y
        vx, vy = vx * params.ball_decay, vy * params.ball_decay
        drift_x, drift_y = drift_x * decay, drift_y * decay
        pace = pace * decay + push
        run += pace
        if dx * dx + dy * dy <= (reach + run) ** 2:
            gap, direction = length(dx, dy), wrap(heading(dx, dy) - player.body)
            covered = run * dash_rate(direction, params)
            if gap <= reach + covered:
                share = clamp((gap - CLOSE * reach) / covered, 0.0, 1.0)
                return cycle, dash_command(share * params.max_dash_power, direction)
    return latest + 1, dash_command(0.0, 0.0)


@jit
def receive(player: Player, ball: Ball, reach: float, facing: float, params: Params) -> Command:
    """Intercept, with steps to the side or back where they save a cycle.

    A player that the ball will come to anyway turns to `facing`, ready for its next move.
    """
    meeting = meet_ball(player, ball, reach, 1, HORIZON, params)
    if meeting.dx**2 + meeting.dy**2 <= (0.8 * reach) ** 2:
        return turn_to(player, facing, params)
    latest = min(meeting.cycles - 1, 5) if meeting.cycles > 1 else 1
    cycles, step = sidestep(player, ball, reach, latest, params)
    if cycles <= latest:
        return step
    return run_towards(player, meeting.dx, meeting.dy, reach, params)
