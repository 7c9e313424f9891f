"""The scripted defenders. They send exact turns, where an agent has only the discrete ones."""

from soccer_envs.sim.commands import Command, dash_command, no_command, turn_command
from soccer_envs.sim.geometry import distance, length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import below
from soccer_envs.sim.world import bearing
from soccer_envs.skills.interception import HORIZON, intercept, meet_ball
from soccer_envs.skills.moving import resting_place, run_towards
from soccer_envs.tasks.hassle.actions import PAPER_MOVES, commands_for
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, GOAL_X, Defender, Hassle

NAIVE_TOLERANCE = 15.0
INTERCEPTOR_REACH = 1.0
MOVES = len(PAPER_MOVES)
paper_move = commands_for(PAPER_MOVES)


@jit
def defend(game: Hassle, params: Params) -> Command:
    me, ball = game.world.players[DEFENDER], game.world.ball
    if game.defender == Defender.BLOCKER:
        return block(game, 0.0, 0.0, params)
    if game.defender == Defender.INTERCEPTOR:
        return intercept(me, ball, INTERCEPTOR_REACH, params)
    if game.defender == Defender.NAIVE:
        off = bearing(me, ball)
        return turn_command(off) if abs(off) > NAIVE_TOLERANCE else dash_command(100.0)
    if game.defender == Defender.RANDOM:
        return paper_move(game, params, DEFENDER, below(game.dice, MOVES))
    return no_command()


@jit
def block(game: Hassle, lean_x: float, lean_y: float, params: Params) -> Command:
    """Go for a ball that can be won. Otherwise cut off the way to the goal, shifted by a lean."""
    ball, me = game.world.ball, game.world.players[DEFENDER]
    rival, reach = game.world.players[ATTACKER], game.blocker_reach
    theirs = meet_ball(rival, ball, INTERCEPTOR_REACH, 1, HORIZON, params)
    mine = meet_ball(me, ball, reach, 1, HORIZON, params)
    if mine.cycles <= theirs.cycles + game.blocker_daring or (
        distance(me, ball) < game.blocker_engage
    ):
        return run_towards(me, mine.dx, mine.dy, reach, params)

    # The way starts where the attacker will next have the ball, a little further on its course.
    x, y = theirs.x + game.blocker_lookahead * ball.vx, theirs.y + game.blocker_lookahead * ball.vy
    way = max(length(GOAL_X - x, y), 1.0)
    step_x, step_y = game.blocker_pace * (GOAL_X - x) / way, -game.blocker_pace * y / way
    rest_x, rest_y = resting_place(me, params)
    dx, dy = x + lean_x - rest_x, y + lean_y - rest_y
    for cycle in range(theirs.cycles, theirs.cycles + HORIZON):
        if length(dx, dy) + game.blocker_lead - reach <= cycle:
            break
        dx, dy = dx + step_x, dy + step_y
    return run_towards(me, dx, dy, reach, params)
