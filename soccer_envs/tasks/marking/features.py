"""What a marker observes: its whole board, turned so that its side attacks +x."""

import math

from soccer_envs.sim.geometry import squared_distance
from soccer_envs.sim.hints import scratch
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Array, Floats
from soccer_envs.skills.assignment import SIZE
from soccer_envs.skills.team import survey
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.features import shares
from soccer_envs.tasks.marking.factors import (
    ABSENT,
    FACTORS,
    LONGEST_RANGE,
    RISKS,
    RUN_SCALE,
    Board,
    DrawUp,
    from_home,
    may_mark,
    nearness,
    range_of,
)
from soccer_envs.tasks.marking.game import Marking
from soccer_envs.tasks.marking.markers import index_of, nearest_home_first
from soccer_envs.tasks.nearest import at_rank, ranking
from soccer_envs.tasks.open_play.features import SCENE, Mask, Observe, describe_scene, offsets

OWN = len(SCENE) + 3
PER_ATTACKER = 3 + len(FACTORS)
PER_MATE = 5
OUT_OF_SIGHT = 120.0


def features(size: int) -> tuple[Feature, ...]:
    """Attackers come in the order of the actions, and team-mates from the nearest on."""

    def marker(prefix: str) -> list[Feature]:
        limit = Feature(f"{prefix}range", 0.0, LONGEST_RANGE, "m", 20.0)
        return [*offsets(f"{prefix}home_"), limit]

    found = [*SCENE, *marker("")]
    for name in (f"attacker_{rank}_" for rank in range(1, size)):
        found += [*offsets(name), *shares(" ".join(name + it for it in (*FACTORS, "covered")))]
    for name in (f"mate_{rank}_" for rank in range(1, size - 1)):
        found += [*offsets(name), *marker(name)]
    return tuple(found)


@jit
def _describe_attackers(board: Board, me: int, side: int, out: Floats) -> None:
    marker, ranked = board.markers[me], nearest_home_first(board, me)
    for rank in range(board.mark_count):
        mark, at = board.marks[at_rank(ranked, rank)], OWN + PER_ATTACKER * rank
        out[at] = OUT_OF_SIGHT if mark.x == ABSENT else side * (mark.x - marker.x)
        out[at + 1] = side * (mark.y - marker.y)
        out[at + 2] = nearness(from_home(marker, mark), RUN_SCALE)
        out[at + 3] = nearness(squared_distance(marker, mark), RUN_SCALE)
        for risk in range(RISKS):
            out[at + 4 + risk] = mark.risks[risk]
        least = math.inf
        for other in range(board.marker_count):
            if other != me:
                least = min(least, squared_distance(board.markers[other], mark))
        out[at + 4 + RISKS] = nearness(least, RUN_SCALE)


@jit
def _describe_mates(board: Board, me: int, side: int, out: Floats) -> None:
    marker, gaps = board.markers[me], scratch(SIZE)
    for index in range(SIZE):
        is_mate = (index < board.marker_count) & (index != me)
        gaps[index] = squared_distance(marker, board.markers[index]) if is_mate else math.inf
    ranked = ranking(gaps, SIZE)
    for rank in range(board.marker_count - 1):
        mate = board.markers[at_rank(ranked, rank)]
        at = OWN + PER_ATTACKER * board.mark_count + PER_MATE * rank
        out[at], out[at + 1] = side * (mate.x - marker.x), side * (mate.y - marker.y)
        out[at + 2], out[at + 3] = side * (mate.home_x - marker.x), side * (mate.home_y - marker.y)
        out[at + 4] = mate.range


@jit
def survey_afresh(game: Marking, params: Params) -> None:
    survey(game, params)
    game.marking_board.shown_to = 0


def senses(draw_up: DrawUp) -> tuple[Observe, Mask]:
    @jit
    def board_for(game: Marking, params: Params, side: int) -> Board:
        """Seats that sense the same survey share one board."""
        if game.marking_board.shown_to != side:
            draw_up(game, params, side, game)
            game.marking_board.shown_to = side
        return game.marking_board

    @jit
    def observe(game: Marking, params: Params, seat: int, out: Floats) -> None:
        side, me = side_of(game, seat), index_of(game, seat)
        board = board_for(game, params, side)
        describe_scene(game, params, seat, out)
        marker = board.markers[me]
        out[OWN - 3] = side * (marker.home_x - marker.x)
        out[OWN - 2] = side * (marker.home_y - marker.y)
        out[OWN - 1] = range_of(game, seat, game)
        _describe_attackers(board, me, side, out)
        _describe_mates(board, me, side, out)

    @jit
    def mask(game: Marking, params: Params, seat: int, out: Array[int]) -> None:
        me, in_range = index_of(game, seat), 0
        if range_of(game, seat, game) > 0.0:
            board = board_for(game, params, side_of(game, seat))
            for index in range(board.mark_count):
                in_range += may_mark(board.markers[me], board.marks[index])
        for action in range(len(out)):
            out[action] = action <= in_range

    return observe, mask
