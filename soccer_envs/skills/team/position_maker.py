"""The position maker: where a player goes while the ball is somebody else's, and how fast."""

from collections.abc import Callable

from soccer_envs.sim.commands import Command, Kind, dash_command, no_command
from soccer_envs.sim.geometry import aim, clamp, heading, length
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import PENALTY_AREA_X
from soccer_envs.sim.world import Ball, Mode, Player, in_body_frame
from soccer_envs.skills.moving import go_to, turn_to
from soccer_envs.skills.team.attack import stay_onside
from soccer_envs.skills.team.parts import Team
from soccer_envs.skills.team.state import Job, Play, Strength, side_of, strength_of

TakePosition = Callable[[Play, Params, int, Job], Command]

KEEP_AWAY = 10.0  # From the other side's set piece.
RESERVE = 0.55  # The share of its stamina that a player keeps for sprints.
WEAK_POWER = 70.0
JOG = 0.3  # The share of full power that it runs with once down to that.
SLACKNESS = 0.19  # How far off its target a player may be, for each metre from the ball.
TIGHTEST = 0.66
IN_THE_GAME = 22.0  # Nearer the ball than this, a player thinks more often.
SPRINT_BACK_X = 7.6  # Deeper than this in its own half, a player who is beaten sprints back.
SPRINT_UP_X = 12.3


@inline
def face_ball(player: Player, ball: Ball, params: Params) -> Command:
    ahead, across = in_body_frame(player, ball)
    if abs(across) < 0.5 * ahead:
        return no_command()
    return turn_to(player, heading(ball.x - player.x, ball.y - player.y), params)


@jit
def cruising_power(player: Player, params: Params) -> float:
    """A dash power that leaves stamina for sprints, now and until the end of the half."""
    spare = (player.stamina / params.stamina_max - RESERVE) / (1.0 - RESERVE)
    return params.max_dash_power * clamp(JOG + 1.2 * spare, JOG, 1.0)


@inline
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
def expected_focus(game: Play, side: int) -> tuple[float, float]:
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


@jit
def _set_target(game: Play, params: Params, seat: int, job: Job, x: float, y: float) -> None:
    """Keep a target, with how exactly, how fast and for how long to go for it."""
    side, mind, player = side_of(game, seat), game.minds[seat], game.world.players[seat]
    from_ball = length(game.survey.focus_x - player.x, game.survey.focus_y - player.y)
    near, depth = from_ball < IN_THE_GAME, side * x
    beaten = job == Job.MARK and side * player.x > depth + 2.0 and depth < -SPRINT_BACK_X
    in_attack = job == Job.SUPPORT and depth > SPRINT_UP_X and from_ball < 30.0
    urgent = game.world.mode == Mode.PLAY_ON and (beaten or in_attack)
    on_the_line = job == Job.SUPPORT and stay_onside(game, side, x + 2.0 * side) != x + 2.0 * side
    mind.x, mind.y, mind.job, mind.coasting = x, y, job, 0
    mind.power = params.max_dash_power if urgent else cruising_power(player, params)
    mind.tolerance = TIGHTEST if on_the_line else clamp(SLACKNESS * from_ball, TIGHTEST, 3.0)
    mind.patience = 9 if not near else 4 if job == Job.MARK else 7


def position_maker(team: Team) -> TakePosition:
    formation, positioning, marking = team.formation, team.positioning, team.marking

    @jit
    def choose_target(game: Play, params: Params, seat: int, job: Job) -> None:
        side = side_of(game, seat)
        focus_x, focus_y = expected_focus(game, side)
        x, y = formation(game, params, seat, focus_x, focus_y)
        if job == Job.SUPPORT:
            x, y = positioning(game, params, seat, x, y)
        elif job == Job.MARK:
            x, y = marking(game, params, seat, x, y)
        if game.world.mode != Mode.PLAY_ON:
            x, y = _respect_restart(game, side, x, y)
        _set_target(game, params, seat, job, x, y)

    @jit
    def take_position(game: Play, params: Params, seat: int, job: Job) -> Command:
        """Go where `job` asks. The target is thought over only every few cycles."""
        player, mind = game.world.players[seat], game.minds[seat]
        if mind.patience == 0 or mind.job != job:
            choose_target(game, params, seat, job)
        elif mind.coasting > 0:
            mind.coasting -= 1
            return dash_command(mind.power, 0.0) if mind.power > 0.0 else no_command()
        x = stay_onside(game, side_of(game, seat), mind.x)
        command = go_to(player, x, mind.y, mind.tolerance, mind.power, params)
        if command.kind == Kind.DASH and x == mind.x:
            mind.coasting = max(
                0, int(length(x - player.x, mind.y - player.y) - mind.tolerance) - 2
            )
        elif command.kind == Kind.NONE:
            if mind.tolerance > TIGHTEST:
                mind.coasting, mind.power = mind.patience, 0.0
            return face_ball(player, game.world.ball, params)
        return command

    return take_position
