"""A ball off the pitch: a goal, a kick-in, a corner or a goal kick, by who touched it last.

No goal counts from an indirect free kick until a second player has touched the ball.
"""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.referee.drop_ball import drop_ball
from soccer_envs.sim.referee.goals import went_between_posts
from soccer_envs.sim.referee.placing_ball import on_side_of, put_on_pitch
from soccer_envs.sim.referee.restarts import award, award_goal_kick, stop_play
from soccer_envs.sim.world import LEFT, RIGHT, Mode, Player, World, put, shirt


@jit
def note_toucher(world: World, player: Player, force: float, params: Params) -> None:
    referee = world.referee
    if abs(world.ball.x) > HALF_LENGTH + params.ball_size:
        return
    by_another = referee.indirect_kicker != 0 and referee.indirect_kicker != shirt(player)
    if by_another and world.mode == Mode.PLAY_ON:
        referee.indirect = False
    referee.indirect_kicker = shirt(player) if referee.indirect else 0
    if force >= referee.strongest:
        referee.toucher, referee.strongest = shirt(player), force


@jit
def review_ball_out(world: World, from_x: float, from_y: float, params: Params) -> None:
    """Rule on a ball that has left the pitch, having begun the cycle at (`from_x`, `from_y`)."""
    ball, toucher = world.ball, world.referee.toucher
    if abs(ball.x) <= HALF_LENGTH + params.ball_size:
        if toucher == 0:
            drop_ball(world, params)
        else:
            put_on_pitch(ball, ball)
            award(world, Mode.KICK_IN, RIGHT if toucher > 0 else LEFT, params)
        return

    attackers, held = LEFT if ball.x > 0.0 else RIGHT, world.mode == Mode.GOALIE_CATCH_BALL
    may_score = not (world.referee.indirect or (held and world.mode_side == attackers))
    if may_score and went_between_posts(world, from_x, from_y, params):
        world.left_score += attackers == LEFT
        world.right_score += attackers == RIGHT
        stop_play(world, Mode.GOAL, attackers)
    elif toucher * attackers < 0:
        corner_y = on_side_of(ball.y, HALF_WIDTH - params.ckick_margin)
        put(ball, attackers * (HALF_LENGTH - params.ckick_margin), corner_y)
        award(world, Mode.CORNER_KICK, attackers, params)
    elif not held:
        award_goal_kick(world, -attackers, params)
