"""Pressing high: when it is worth it, and whom each player closes down."""

from soccer_envs.sim.geometry import distance, length
from soccer_envs.sim.jit import jit
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.team.state import Play, side_of, squad_of

PASSING_RANGE = 25.0


@jit
def midfield_gap(game: Play, side: int) -> float:
    """The longest stretch of pitch without an opponent, from the ball up to their forwards."""
    rivals, players, widest = squad_of(game, -side), game.world.players, 0.0
    for front in range(rivals.first + rivals.goalies, rivals.stop):
        start, end = -side * game.survey.focus_x, -side * players[front].x
        for other in range(rivals.first + rivals.goalies, rivals.stop):
            depth = -side * players[other].x
            if start < depth < end and players[other].active:
                start = depth
        widest = max(widest, (end - start) * players[front].active)
    return widest


@jit
def receiver_to_press(game: Play, seat: int, hassler: int) -> int:
    """The nearest opponent in passing range to whom no free team-mate is nearer, or NOBODY."""
    players, side, found = game.world.players, side_of(game, seat), game.survey
    own, rivals = squad_of(game, side), squad_of(game, -side)
    best, least = NOBODY, PASSING_RANGE
    for other in range(rivals.first + rivals.goalies, rivals.stop):
        rival = players[other]
        gap = distance(players[seat], rival)
        free = gap < least and other != rivals.fastest and rival.active
        if free and length(rival.x - found.focus_x, rival.y - found.focus_y) < PASSING_RANGE:
            for mate in range(own.first + own.goalies, own.stop):
                if mate != hassler and players[mate].active:
                    free = free and distance(players[mate], rival) >= gap
            if free:
                best, least = other, gap
    return best
