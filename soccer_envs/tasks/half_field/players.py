"""The scripted players: the team of `match`, lined up for one half, and a lone striker."""

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import aim, clamp
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.world import LEFT, RIGHT, Player, can_kick, kick_reach
from soccer_envs.skills.carrying import hold
from soccer_envs.skills.chasing import SLACK
from soccer_envs.skills.interception import intercept
from soccer_envs.skills.kicking import kick_to_velocity, strongest_kick, top_speed
from soccer_envs.skills.team import Team, scripted_player, squad_of, survey
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.half_field.game import HalfField

SHOOTING_RANGE = 30.0
PUSH_SPEED = 1.6  # The lone striker's touch from farther out.
ATTACK_LEAD = 5.0  # How far ahead of the ball attackers wait.
ATTACK_LIMIT = 44.0
ATTACK_SPACING = 12.0
DEFENCE_DEPTH = 0.5  # Defenders wait this share of the way from the ball to the goal line.
DEFENCE_SPACING = 7.0
PULL = 0.35  # The share of the ball's y that both lines follow.
MARKING_RANGE = 12.0
MARKING_GAP = 2.0


@jit
def strike_alone(game: HalfField, params: Params, seat: int) -> Command:
    """Push the ball at the goal, run after it, and shoot. It spares 1v0 the team's compile time."""
    player, ball = game.world.players[seat], game.world.ball
    if not can_kick(player, ball, params):
        return intercept(player, ball, kick_reach(player, params) - SLACK, params)
    axis_x, axis_y, to_goal = aim(ball.x, ball.y, HALF_LENGTH, 0.0)
    speed = top_speed(ball, axis_x, axis_y, strongest_kick(player, ball, params), params)
    speed = speed if to_goal < SHOOTING_RANGE else min(speed, PUSH_SPEED)
    return kick_to_velocity(player, ball, speed * axis_x, speed * axis_y, params)


@jit
def survey_half(game: HalfField, params: Params) -> None:
    """The team's survey, without offside."""
    survey(game, params)
    for side in (LEFT, RIGHT):
        squad_of(game, side).offside_x = side * HALF_LENGTH


@jit
def _one_line(
    game: HalfField, params: Params, seat: int, x: float, y: float
) -> tuple[float, float]:
    """Attackers spread out ahead of the ball at (x, y), and defenders between it and the goal."""
    side = side_of(game, seat)
    squad = squad_of(game, side)
    across = seat - 0.5 * (squad.first + squad.goalies + squad.stop - 1)
    if side == LEFT:
        return clamp(x + ATTACK_LEAD, 0.0, ATTACK_LIMIT), PULL * y + ATTACK_SPACING * across
    return x + DEFENCE_DEPTH * (HALF_LENGTH - x), PULL * y + DEFENCE_SPACING * across


@jit
def marking_spot(game: HalfField, rival: Player) -> tuple[float, float]:
    """Beside an attacker, towards both the ball and the goal."""
    ball_x, ball_y, _ = aim(rival.x, rival.y, game.world.ball.x, game.world.ball.y)
    goal_x, goal_y, _ = aim(rival.x, rival.y, HALF_LENGTH, 0.0)
    axis_x, axis_y, _ = aim(0.0, 0.0, ball_x + goal_x, ball_y + goal_y)
    return rival.x + MARKING_GAP * axis_x, rival.y + MARKING_GAP * axis_y


@jit
def _mark_nearest(
    game: HalfField, params: Params, seat: int, x: float, y: float
) -> tuple[float, float]:
    """A defender takes the attacker without the ball who is nearest its home (x, y), if any is."""
    attackers, spot, least = squad_of(game, LEFT), (x, y), MARKING_RANGE**2
    for other in range(attackers.stop if side_of(game, seat) == RIGHT else 0):
        rival = game.world.players[other]
        squared = (rival.x - x) ** 2 + (rival.y - y) ** 2
        if squared < least and other != attackers.fastest:
            spot, least = marking_spot(game, rival), squared
    return spot


TEAM = Team(formation=_one_line, marking=_mark_nearest)
_decide = scripted_player(TEAM).decide


@jit
def play_in_team(game: HalfField, params: Params, seat: int) -> Command:
    """A defender who has the ball to itself holds it, which captures it."""
    player = game.world.players[seat]
    alone = squad_of(game, LEFT).cycles > 0
    if player.side == RIGHT and alone and can_kick(player, game.world.ball, params):
        return hold(game.world, player, params)
    return _decide(game, params, seat)
