"""Starts in open play, and which players malfunction."""

import math
from collections.abc import Callable

from soccer_envs.sim.geometry import heading, polar, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import inside_pitch
from soccer_envs.sim.random import below, random_angle, uniform
from soccer_envs.sim.referee import offside_line
from soccer_envs.sim.world import LEFT, World, put
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.team import squad_of, survey
from soccer_envs.skills.team.parts import Place
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.definition import is_agent
from soccer_envs.tasks.pass_selection.game import PassSelection, takes_turns
from soccer_envs.tasks.pass_selection.turns import open_turn

BALL_X, BALL_Y = 42.0, 28.0
BALL_DRAWS = 2
AT_FEET = 0.6
SCATTER = 6.0  # How far from its home an outfield player may start, along each axis.
APART = 2.0
TRIES = 20


@jit
def deal_faults(game: PassSelection) -> None:
    """Choose which of the left side's outfield players malfunction in this episode."""
    squad = squad_of(game, LEFT)
    first, wanted = squad.first + squad.goalies, game.faulty_players
    for seat in range(first, squad.stop):
        if wanted > 0 and below(game.dice, squad.stop - seat) < wanted:
            game.faulty_seats |= 1 << seat
            wanted -= 1


@jit
def _is_crowded(world: World, seat: int) -> bool:
    for other in range(len(world.players)):
        if other != seat and squared_distance(world.players[seat], world.players[other]) < APART**2:
            return True
    return False


@jit
def _first_holder(game: PassSelection) -> int:
    """Any agent who takes turns, or without one any player who does, with equal chances."""
    holder, best = NOBODY, -1.0
    for seat in range(len(game.world.players)):
        if takes_turns(game, seat):
            lot = uniform(game.dice, 0.0, 1.0) + is_agent(game, seat)
            if lot > best:
                holder, best = seat, lot
    return holder


def open_play_placer(formation: Place) -> Callable[[PassSelection, Params], None]:
    @jit
    def place_ball(game: PassSelection, params: Params, holder: int) -> None:
        """Anywhere, but more often in the holder's part of the pitch."""
        least = math.inf
        for _ in range(BALL_DRAWS):
            x, y = uniform(game.dice, -BALL_X, BALL_X), uniform(game.dice, -BALL_Y, BALL_Y)
            home_x, home_y = formation(game, params, holder, x, y)
            squared = (home_x - x) ** 2 + (home_y - y) ** 2
            if squared < least:
                least = squared
                put(game.world.ball, x, y)

    @jit
    def scatter(game: PassSelection, params: Params, seat: int) -> None:
        world, player, side = game.world, game.world.players[seat], side_of(game, seat)
        home_x, home_y = formation(game, params, seat, world.ball.x, world.ball.y)
        line = side * offside_line(world, side) if side == game.attackers else math.inf
        home_x = side * min(side * home_x, line - SCATTER)
        reach = 0.0 if player.goalie else SCATTER
        for _ in range(TRIES):
            dx, dy = uniform(game.dice, -reach, reach), uniform(game.dice, -reach, reach)
            x, y = inside_pitch(home_x + dx, home_y + dy, 0.5)
            put(player, x, y)
            if not _is_crowded(world, seat):
                break
            reach = SCATTER
        player.body = heading(world.ball.x - player.x, world.ball.y - player.y)

    @jit
    def place_in_open_play(game: PassSelection, params: Params) -> None:
        world, ball = game.world, game.world.ball
        survey(game, params)
        holder = _first_holder(game)
        place_ball(game, params, holder)
        player, game.attackers = world.players[holder], side_of(game, holder)
        player.body = random_angle(game.dice)
        dx, dy = polar(AT_FEET, player.body)
        put(player, ball.x - dx, ball.y - dy)
        for sign in (-1, 1):  # Defenders first, as they set the offside line.
            side = sign * game.attackers
            for seat in range(len(world.players)):
                if seat != holder and world.players[seat].side == side:
                    scatter(game, params, seat)
        open_turn(game, holder)

    return place_in_open_play
