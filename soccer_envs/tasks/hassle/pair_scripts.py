"""The scripts of a duel with two players a side: a pass, its receiver, and those who oppose it."""

from collections.abc import Callable

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import aim, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import chance
from soccer_envs.sim.world import can_kick
from soccer_envs.skills.dribbling import clearance_from, threat_of
from soccer_envs.skills.interception import intercept
from soccer_envs.skills.kicking import kick_to_velocity, strongest_kick, top_speed
from soccer_envs.skills.moving import go_to
from soccer_envs.skills.striking import hits_kicker, speed_to_arrive
from soccer_envs.tasks.hassle.defenders import INTERCEPTOR_REACH, block, defend
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, Defender
from soccer_envs.tasks.hassle.pairs import (
    MARKER,
    RECEIVER,
    PairHassle,
    is_pass,
    marking_place,
    support_place,
)

Script = Callable[[PairHassle, Params, int], Command]

FIRST_LOOK = 3  # Cycles. A pass before the defender could move would teach it nothing.
PRESSED = 4.0
FIRM, WEAK = 1.6, 1.0  # The speed with which a pass should arrive, and the least that will do.
WATCHED_CYCLES = 5
REACH = 0.8
TOLERANCE = 1.5


@jit
def plan_pass(game: PairHassle, params: Params) -> tuple[bool, float, float]:
    """Whether the attacker passes now, and the ball's velocity if so."""
    ball, players = game.world.ball, game.world.players
    me, rival, receiver = players[ATTACKER], players[DEFENDER], players[RECEIVER]
    pressed = game.cycle >= FIRST_LOOK and squared_distance(me, rival) < PRESSED**2
    if not (pressed and can_kick(me, ball, params) and chance(game.dice, game.passes)):
        return False, 0.0, 0.0
    axis_x, axis_y, gap = aim(ball.x, ball.y, receiver.x + receiver.vx, receiver.y + receiver.vy)
    hardest = top_speed(ball, axis_x, axis_y, strongest_kick(me, ball, params), params)
    pace = min(hardest, speed_to_arrive(gap, FIRM, params))
    vx, vy, caution = pace * axis_x, pace * axis_y, game.pass_caution
    if pace < speed_to_arrive(gap, WEAK, params) or hits_kicker(me, ball, vx, vy, params):
        return False, 0.0, 0.0
    room = clearance_from(threat_of(rival, ball, params), vx, vy, WATCHED_CYCLES, caution, params)
    return room >= caution, vx, vy


@jit
def _follow_play(game: PairHassle, params: Params, seat: int) -> Command:
    """The receiver and the marker keep their places, and race for a pass."""
    me = game.world.players[seat]
    if is_pass(game.world, params):
        return intercept(me, game.world.ball, REACH, params)
    x, y = support_place(game) if seat == RECEIVER else marking_place(game.world)
    return go_to(me, x, y, TOLERANCE, params.max_dash_power, params)


@jit
def screen(game: PairHassle, params: Params) -> Command:
    """The scripted defenders. The blocker now leans into the lane, and goes after a pass."""
    if game.defender != Defender.BLOCKER:
        return defend(game, params)
    ball, players = game.world.ball, game.world.players
    if is_pass(game.world, params):
        return intercept(players[DEFENDER], ball, INTERCEPTOR_REACH, params)
    lane_x, lane_y, _ = aim(ball.x, ball.y, players[RECEIVER].x, players[RECEIVER].y)
    return block(game, game.blocker_screen * lane_x, game.blocker_screen * lane_y, params)


def pair_script(duellists: Script) -> Script:
    """Every seat's script, given that of the duel."""

    @jit
    def script(game: PairHassle, params: Params, seat: int) -> Command:
        if seat == MARKER or seat == RECEIVER:
            return _follow_play(game, params, seat)
        if seat == ATTACKER:
            passes, vx, vy = plan_pass(game, params)
            if passes:
                return kick_to_velocity(game.world.players[seat], game.world.ball, vx, vy, params)
        return duellists(game, params, seat)

    return script
