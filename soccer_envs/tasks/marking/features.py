"""What a marker observes: its whole board, turned so that its side attacks +x."""

from collections.abc import Callable

from soccer_envs.sim.geometry import squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Array, Floats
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
from soccer_envs.tasks.marking.markers import index_of, rank_of
from soccer_envs.tasks.open_play.features import SCENE, describe_scene, offsets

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
def _describe_attacker(board: Board, me: int, index: int, side: int, out: Floats) -> None:
    marker, mark = board.markers[me], board.marks[index]
    at, covered = OWN + PER_ATTACKER * rank_of(board, me, index), 0.0
    out[at] = OUT_OF_SIGHT if mark.x == ABSENT else side * (mark.x - marker.x)
    out[at + 1] = side * (mark.y - marker.y)
    out[at + 2] = nearness(from_home(marker, mark), RUN_SCALE)
    out[at + 3] = nearness(squared_distance(marker, mark), RUN_SCALE)
    for risk in range(RISKS):
        out[at + 4 + risk] = mark.risks[risk]
    for other in range(board.marker_count):
        if other != me:
            covered = max(
                covered, nearness(squared_distance(board.markers[other], mark), RUN_SCALE)
            )
    out[at + 4 + RISKS] = covered


@jit
def _describe_mate(board: Board, me: int, index: int, side: int, out: Floats) -> None:
    marker, mate, rank = board.markers[me], board.markers[index], 0
    own = squared_distance(marker, mate)
    for other in range(board.marker_count):
        squared = squared_distance(marker, board.markers[other])
        rank += other != me and (squared < own or (squared == own and other < index))
    at = OWN + PER_ATTACKER * board.mark_count + PER_MATE * rank
    out[at], out[at + 1] = side * (mate.x - marker.x), side * (mate.y - marker.y)
    out[at + 2], out[at + 3] = side * (mate.home_x - marker.x), side * (mate.home_y - marker.y)
    out[at + 4] = mate.range


def observer(draw_up: DrawUp) -> Callable[[Marking, Params, int, Floats], None]:
    @jit
    def observe(game: Marking, params: Params, seat: int, out: Floats) -> None:
        board, side, me = game.marking_board, side_of(game, seat), index_of(game, seat)
        draw_up(game, params, side, game)
        describe_scene(game, params, seat, out)
        marker = board.markers[me]
        out[OWN - 3] = side * (marker.home_x - marker.x)
        out[OWN - 2] = side * (marker.home_y - marker.y)
        out[OWN - 1] = range_of(game, seat, game)
        for index in range(board.mark_count):
            _describe_attacker(board, me, index, side, out)
        for index in range(board.marker_count):
            if index != me:
                _describe_mate(board, me, index, side, out)

    return observe


def masker(draw_up: DrawUp) -> Callable[[Marking, Params, int, Array[int]], None]:
    @jit
    def mask(game: Marking, params: Params, seat: int, out: Array[int]) -> None:
        board, me, in_range = game.marking_board, index_of(game, seat), 0
        if range_of(game, seat, game) > 0.0:
            draw_up(game, params, side_of(game, seat), game)
            for index in range(board.mark_count):
                in_range += may_mark(board.markers[me], board.marks[index])
        for action in range(len(out)):
            out[action] = action <= in_range

    return mask
