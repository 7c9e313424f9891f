"""What every player wants to know each cycle, worked out once from the world alone."""

import math

from soccer_envs.sim.geometry import aim, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import restart_side
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.referee import offside_line
from soccer_envs.sim.world import LEFT, RIGHT, Mode, can_kick, is_frozen, shirt
from soccer_envs.skills.chasing import NOBODY, fastest
from soccer_envs.skills.team.state import Play, Squad, Strength, squad_of, strength_of

NEAR_BALL = 5.0  # Nobody farther away can reach the ball or has just touched it.
BLOCK_AHEAD = 4.0
SECOND_PRESSER = 6.1  # A player this near the ball joins the blocker.


@jit
def survey(game: Play, params: Params) -> None:
    """Fill `game.survey`. The left side's seats must come before the right side's."""
    world, found, lefts = game.world, game.survey, 0
    for seat in range(len(world.players)):
        lefts += world.players[seat].side == LEFT
    left, right = found.squads[0], found.squads[1]
    left.first, left.stop, right.first, right.stop = 0, lefts, lefts, len(world.players)
    found.touches = found.toucher = 0
    for side in (LEFT, RIGHT):
        _survey_squad(game, side, params)

    if world.mode == Mode.PLAY_ON:
        lead = right.cycles - left.cycles
        found.owner = LEFT if lead > 0 else RIGHT if lead < 0 else 0
    else:
        found.owner = restart_side(world)
    share = 0.5 + 0.5 * found.owner
    found.focus_x = share * left.meet_x + (1.0 - share) * right.meet_x
    found.focus_y = share * left.meet_y + (1.0 - share) * right.meet_y
    for side in (LEFT, RIGHT):
        squad = squad_of(game, side)
        squad.blocker = NOBODY if found.owner == side else _best_blocker(game, squad, side)


@jit
def _survey_squad(game: Play, side: int, params: Params) -> None:
    world, found, squad = game.world, game.survey, squad_of(game, side)
    ball, first, stop = world.ball, squad.first, squad.stop
    squad.goalies = first < stop and world.players[first].goalie
    squad.offside_x = offside_line(world, side) if params.use_offside else side * HALF_LENGTH
    holder, least = NOBODY, math.inf
    for seat in range(first, stop):
        player = world.players[seat]
        squared = squared_distance(player, ball)
        if squared < NEAR_BALL * NEAR_BALL and player.active:
            if player.touched or (player.hit_ball and found.touches == 0):
                found.toucher = shirt(player)
            found.touches += player.touched
            if squared < least and can_kick(player, ball, params) and not is_frozen(player):
                holder, least = seat, squared
    if holder != NOBODY:
        squad.fastest, squad.cycles, squad.meet_x, squad.meet_y = holder, 0, ball.x, ball.y
    else:
        squad.fastest, meeting = fastest(world, first, stop, NOBODY, params)
        squad.cycles, squad.meet_x, squad.meet_y = meeting.cycles, meeting.x, meeting.y
    seat = max(squad.fastest, 0)
    near = squared_distance(world.players[seat], ball) < SECOND_PRESSER**2
    presses = squad.cycles == 0 or strength_of(game, seat) == Strength.STRONG
    squad.presser = squad.fastest if near & presses else NOBODY


@jit
def _best_blocker(game: Play, squad: Squad, side: int) -> int:
    """The outfield player nearest to where the ball's owner would run next."""
    x, y = game.survey.focus_x, game.survey.focus_y
    axis_x, axis_y, _ = aim(x, y, -side * HALF_LENGTH, 0.5 * y)
    x, y = x + BLOCK_AHEAD * axis_x, y + BLOCK_AHEAD * axis_y
    best, least = NOBODY, math.inf
    for seat in range(squad.first + squad.goalies, squad.stop):
        player = game.world.players[seat]
        squared = (player.x - x) ** 2 + (player.y - y) ** 2
        if squared < least and player.active and not is_frozen(player):
            best, least = seat, squared
    return best
