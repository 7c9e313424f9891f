"""Who hassles. Every player works it out from the world alone, and so all come to one answer."""

import math
from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.geometry import speed, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.tackling import tackle_probability
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.records import SEATS, Array, Count, Record, Share, Size
from soccer_envs.sim.world import Mode, Player, is_frozen
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.tackling import heads_into_goal
from soccer_envs.skills.team.duties import DESPERATE_ODDS, TACKLE_ODDS
from soccer_envs.skills.team.formation import role_of
from soccer_envs.skills.team.memory import is_barred
from soccer_envs.skills.team.state import Play, Strength, side_of, squad_of, strength_of
from soccer_policies.neuro_hassle.in_team.pressing import midfield_gap, receiver_to_press
from soccer_policies.neuro_hassle.in_team.tackles import plan_lunge

STILL = 0.1  # A caller moves slower than this, and faces the touchline to within ASKEW degrees.
ASKEW = 8.0
RESTED = 0.05  # A caller goes on calling until it has this share of stamina more.
EARSHOT = 8.0  # How much farther from the ball than the caller its relief may be.
LAST_THIRD = HALF_LENGTH / 3.0


class Role(IntEnum):
    """What a player does about the other side's ball."""

    NONE = 0  # It marks.
    # The one hassler has one of the next five.
    HASSLE = 1
    TACKLE = 2
    LUNGE = 3  # It can get the rolling ball in range of a tackle.
    CHASE = 4  # It may yet win the race to it.
    CONTAIN = 5  # It plays for time.
    CALL = 6  # It is the nearest, but tired.
    PRESS = 7  # It closes down a receiver.


class Hassling(Record):
    hassle_on: bool = True  # Off, the team defends as it did without this part.
    hassle_range: Size = 6.0  # The value function steers from this near the ball; never if 0.
    hassle_margin: Size = 0.05  # By how much it must prefer its action to the script's.
    hassle_odds: Share = 0.7  # The least chance of a tackle on a ball at an opponent's feet.
    hassle_lunges: bool = True  # Whoever can first get a rolling ball in range of a tackle goes.
    hassle_aims: bool = True  # A rolling ball is tackled towards a team-mate.
    hassle_calls_for_help: bool = False  # A tired hassler hands over to the next player.
    hassle_tired: Share = 0.35  # The share of stamina below which it does.
    hassle_plays_for_time: bool = False  # With a safe lead, the hassler only stands in the way.
    hassle_safe_lead: Count = 2  # In goals.
    hassle_presses_high: bool = True  # In the far third, the front players close down receivers.
    hassle_gap: Size = 10.0  # They do if the other side's lines are this many metres apart.
    hassle_roles: Annotated[Array[Role], SEATS]  # Each seat's own, in the latest cycle.


class HasslingPlay(Hassling, Play):
    """What the parts see of a game."""


@jit
def is_defending(game: Play, side: int) -> bool:
    """Whether the other side has the ball in play, or will be first to it."""
    return game.world.mode == Mode.PLAY_ON and game.survey.owner == -side


@jit
def signal_direction(player: Player) -> float:
    return math.copysign(90.0, player.y)


@jit
def is_signalling(player: Player) -> bool:
    """The simulator has no speech, so a call is a pose: at a standstill, facing the touchline."""
    return speed(player) < STILL and abs(wrap(player.body - signal_direction(player))) < ASKEW


@jit
def _is_able(game: Play, seat: int, mate: int) -> bool:
    player = game.world.players[mate]
    return player.active and not is_frozen(player) and not is_barred(game, seat, mate)


@jit
def _first_to_ball(game: HasslingPlay, params: Params, seat: int) -> tuple[int, Role]:
    """Who can tackle now, or else get to the rolling ball in time, if anybody; and how."""
    ball, side = game.world.ball, side_of(game, seat)
    own, rivals = squad_of(game, side), squad_of(game, -side)
    least = game.hassle_odds if rivals.cycles == 0 else TACKLE_ODDS
    too_late = abs(own.meet_x) > HALF_LENGTH
    if too_late and heads_into_goal(ball, ball.vx, ball.vy, -side, 0.5, params):
        least = DESPERATE_ODDS
    best, role, latest = NOBODY, Role.NONE, rivals.cycles if game.hassle_lunges else 0
    tackles = strength_of(game, seat) != Strength.WEAK
    for mate in range(own.first + own.goalies, own.stop if tackles else 0):
        player = game.world.players[mate]
        odds = tackle_probability(player, ball, params.tackle_exponent, params)
        if odds > least and _is_able(game, seat, mate):
            best, role, least, latest = mate, Role.TACKLE, odds, 0
        elif _may_reach(game, params, player, latest):
            cycles = plan_lunge(player, ball, latest, params).cycles
            if cycles <= latest and _is_able(game, seat, mate):
                best, role, latest = mate, Role.LUNGE, cycles - 1
    is_race = rivals.cycles > 0 and own.cycles == rivals.cycles + 1 and own.fastest != NOBODY
    if best == NOBODY and is_race and _is_able(game, seat, own.fastest):
        return own.fastest, Role.CHASE
    return best, role


@jit
def _may_reach(game: Play, params: Params, player: Player, cycles: int) -> bool:
    """A bound that spares most players the search."""
    ball = game.world.ball
    far = params.tackle_dist + cycles * (params.player_speed_max + abs(ball.vx) + abs(ball.vy))
    return cycles > 0 and (ball.x - player.x) ** 2 + (ball.y - player.y) ** 2 < far * far


@jit
def _nearest(game: Play, seat: int, skip: int) -> tuple[int, float]:
    """The team-mate but `skip` who is nearest to where the ball is next played, and how near."""
    own, x, y = squad_of(game, side_of(game, seat)), game.survey.focus_x, game.survey.focus_y
    best, least = NOBODY, math.inf
    for mate in range(own.first + own.goalies, own.stop):
        player = game.world.players[mate]
        squared = (player.x - x) ** 2 + (player.y - y) ** 2
        if squared < least and mate != skip and _is_able(game, seat, mate):
            best, least = mate, squared
    return best, math.sqrt(least)


@jit
def _relieve(
    game: HasslingPlay, params: Params, seat: int, nearest: int, gap: float
) -> tuple[int, bool]:
    """The hassler once a call is heeded, and whether the seat calls. It reads no other stamina."""
    players = game.world.players
    signals = is_signalling(players[nearest])
    limit = (game.hassle_tired + RESTED * signals) * params.stamina_max
    calls = nearest == seat and players[seat].stamina < limit
    if signals or calls:
        relief, farther = _nearest(game, seat, nearest)
        if farther < gap + EARSHOT:
            return relief if signals else nearest, calls
    return nearest, False


@jit
def assign(game: HasslingPlay, params: Params, seat: int) -> tuple[int, Role]:
    """The side's hassler as `seat` sees it, and the seat's own role."""
    world, side = game.world, side_of(game, seat)
    hassler, role = _first_to_ball(game, params, seat)
    if hassler == NOBODY:
        hassler, gap = _nearest(game, seat, NOBODY)
        lead = side * (world.left_score - world.right_score)
        safe = game.hassle_plays_for_time and lead >= game.hassle_safe_lead
        role = Role.CONTAIN if safe and side * world.ball.x > -LAST_THIRD else Role.HASSLE
        if game.hassle_calls_for_help and hassler != NOBODY:
            hassler, calls = _relieve(game, params, seat, hassler, gap)
            if calls:
                return hassler, Role.CALL
    if seat == hassler:
        return hassler, role
    presses = (
        game.hassle_presses_high
        and side * game.survey.focus_x > LAST_THIRD
        and role_of(game, seat)[0] > 0.5  # The back line stays.
        and receiver_to_press(game, seat, hassler) != NOBODY
        and midfield_gap(game, side) >= game.hassle_gap
    )
    return hassler, Role.PRESS if presses else Role.NONE
