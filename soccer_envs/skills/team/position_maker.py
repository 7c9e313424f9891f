"""The position maker: where a player goes while the ball is somebody else's, and how fast."""

from collections.abc import Callable

from soccer_envs.sim.commands import Command, Kind, dash_command, no_command
from soccer_envs.sim.geometry import clamp, heading, length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import PENALTY_AREA_X
from soccer_envs.sim.world import Ball, Mode, Player, in_body_frame
from soccer_envs.skills.moving import go_to, turn_to
from soccer_envs.skills.striking import aim
from soccer_envs.skills.team.attack import stay_onside
from soccer_envs.skills.team.parts import Team
from soccer_envs.skills.team.state import Job, Play, Strength, side_of, strength_of

TakePosition = Callable[[Play, Params, int, Job], Command]

KEEP_AWAY = 10.0  # From the other side's set piece.
RESERVE = 0.55  # The share of its stamina that a player keeps for sprints.
WEAK_POWER = 70.0


@jit
def face_ball(player: Player, ball: Ball, params: Params) -> Command:
    ahead, across = in_body_frame(player, ball)
    if abs(across) < 0.5 * ahead:
        return no_command()
    return turn_to(player, heading(ball.x - player.x, ball.y - player.y), params)


@jit
def cruising_power(player: Player, params: Params) -> float:
    """A dash power that leaves stamina for sprints, now and until the end of the half."""
    spare = (player.stamina / params.stamina_max - RESERVE) / (1.0 - RESERVE)
    return params.max_dash_power * clamp(0.3 + 1.2 * spare, 0.3, 1.0)


@jit
def pace(game: Play, params: Params, seat: int, command: Command) -> Command:
    """Cut a dash down so that stamina stays above the level at which recovery is lost for good."""
    if command.kind != Kind.DASH:
        return command
    player, power = game.world.players[seat], command.first
    if player.capacity != 0.0:
        floor = max(params.recover_dec_thr, params.effort_dec_thr) * params.stamina_max
        power = clamp(player.stamina - floor - 1.0, 0.0, power)
    if strength_of(game, seat) == Strength.WEAK:
        power = min(power, WEAK_POWER)
    return dash_command(power, command.second)


@jit
def _focus(game: Play, side: int) -> tuple[float, float]:
    """The ball's place as far as the formation goes."""
    world, found = game.world, game.survey
    if world.mode == Mode.GOAL_KICK or world.mode == Mode.GOALIE_CATCH_BALL:
        return -world.mode_side * (16.0 if world.mode_side == side else 25.0), 0.3 * found.focus_y
    return found.focus_x, found.focus_y


@jit
def _respect_restart(game: Play, side: int, x: float, y: float) -> tuple[float, float]:
    """The nearest place to (x, y) where the referee lets a player wait."""
    ball = game.world.ball
    if game.world.mode == Mode.GOAL_KICK:
        return clamp(x, 2.0 - PENALTY_AREA_X, PENALTY_AREA_X - 2.0), y
    axis_x, axis_y, gap = aim(ball.x, ball.y, x, y)
    least = KEEP_AWAY if game.survey.owner != side else 0.5 * KEEP_AWAY
    return (x, y) if gap > least else (ball.x + least * axis_x, ball.y + least * axis_y)


def position_maker(team: Team) -> TakePosition:
    formation, positioning, marking = team.formation, team.positioning, team.marking

    @jit
    def choose_target(game: Play, params: Params, seat: int, job: Job) -> None:
        side, mind = side_of(game, seat), game.minds[seat]
        focus_x, focus_y = _focus(game, side)
        x, y = formation(game, params, seat, focus_x, focus_y)
        if job == Job.SUPPORT:
            x, y = positioning(game, params, seat, x, y)
        elif job == Job.MARK:
            x, y = marking(game, params, seat, x, y)
        if game.world.mode != Mode.PLAY_ON:
            x, y = _respect_restart(game, side, x, y)
        near = (x - focus_x) ** 2 + (y - focus_y) ** 2 < 25.0**2
        mind.x, mind.y, mind.job = x, y, job
        mind.patience = 3 if near and job == Job.MARK else 6

    @jit
    def take_position(game: Play, params: Params, seat: int, job: Job) -> Command:
        """Go where `job` asks. The target is thought over only every few cycles."""
        side, mind, found = side_of(game, seat), game.minds[seat], game.survey
        player = game.world.players[seat]
        if mind.patience == 0 or mind.job != job:
            choose_target(game, params, seat, job)
        x = stay_onside(game, side, mind.x)
        from_ball = length(found.focus_x - player.x, found.focus_y - player.y)
        beaten = job == Job.MARK and side * (player.x - x) > 2.0 and side * x < -15.0
        in_attack = job == Job.SUPPORT and side * x > 15.0 and from_ball < 30.0
        urgent = game.world.mode == Mode.PLAY_ON and (beaten or in_attack)
        power = params.max_dash_power if urgent else cruising_power(player, params)
        tolerance = clamp(0.08 * from_ball, 0.7, 3.0) if x == mind.x else 0.7
        command = go_to(player, x, mind.y, tolerance, power, params)
        return face_ball(player, game.world.ball, params) if command.kind == Kind.NONE else command

    return take_position
