"""Ready-made overlays."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from soccer_envs.sim.geometry import distance
from soccer_envs.sim.world import LEFT, RIGHT, TEAM_SIZE
from soccer_envs.tasks import best_corner as grid
from soccer_envs.view.canvas import Canvas
from soccer_envs.view.painting import SHIRTS, WHITE, Overlay
from soccer_envs.view.replay import Frame, Replay, State, slots_of

GRID, NEIGHBOURHOOD, CHOSEN = (96, 160, 108), (240, 176, 84), (190, 120, 40)


def trails(replay: Replay, cycles: int = 50) -> Overlay:
    """The paths of the players and the ball over the last `cycles`, for a still figure."""

    def draw(canvas: Canvas, frame: Frame) -> None:
        start, stop = np.searchsorted(replay.time, [frame.time - cycles, frame.time + 1])
        recent = replay[start:stop]
        for player in recent.players.T:
            if len(path := player[player["state"] & State.PRESENT != 0]):
                canvas.line(path[["x", "y"]].tolist(), SHIRTS[path["side"][0]], 3.0)
        canvas.line(recent.ball[["x", "y"]].tolist(), WHITE, 1.0)

    return draw


def best_corner(side: int = LEFT, unum: int | None = None) -> Overlay:
    """The grid, and a player's 24 squares, eight scores and state.

    Without `unum`, the player is the side's nearest to the ball.
    """
    if side not in (LEFT, RIGHT) or unum not in (None, *range(1, TEAM_SIZE + 1)):
        raise ValueError(f"side must be 1 or -1, and unum from 1 to 11; got {side!r} and {unum!r}")

    def draw(canvas: Canvas, frame: Frame) -> None:
        players = [
            SimpleNamespace(x=x, y=y, side=team, active=state & State.PRESENT != 0, confidence=1.0)
            for x, y, team, state in np.asarray(frame.players)[["x", "y", "side", "state"]].tolist()
        ]
        for rank in range(grid.RANKS + 1):
            canvas.line([_vertex(side, rank, 0), _vertex(side, rank, grid.FILES)], GRID, 1.0)
        for file in range(grid.FILES + 1):
            canvas.line([_vertex(side, 0, file), _vertex(side, grid.RANKS, file)], GRID, 1.0)
        slots = [slots_of(side, it) for it in range(1, TEAM_SIZE + 1) if unum in (None, it)]
        if present := [slot for slot in slots if players[slot].active]:
            nearest = min(present, key=lambda slot: distance(players[slot], frame.ball))
            _draw_corners(canvas, SimpleNamespace(players=players), nearest)

    return draw


def _draw_corners(canvas: Canvas, world: Any, slot: int) -> None:
    player, best = world.players[slot], grid.best_corner(world, slot)
    side, (rank, file) = player.side, grid.square_of(player.side, player)
    chosen = rank + grid.NORTHWARD[best], file + grid.EASTWARD[best]
    canvas.line(_outline(side, rank, file, grid.SIGHT), NEIGHBOURHOOD, 2.0)
    canvas.polygon(_outline(side, *chosen, 0), CHOSEN)
    for corner, score in enumerate(grid.corner_scores(world, slot)):
        canvas.text(grid.neighbour(player, corner), f"{score:+.2f}" if score else "0", WHITE)


def _vertex(side: int, rank: int, file: int) -> tuple[float, float]:
    """A square's south-west corner."""
    x, y = grid.centre_of(side, rank, file)
    return x - 0.5 * side * grid.SQUARE, y - 0.5 * side * grid.SQUARE


def _outline(side: int, rank: int, file: int, reach: int) -> list[tuple[float, float]]:
    low, high = -reach, reach + 1
    steps = ((low, low), (low, high), (high, high), (high, low), (low, low))
    return [_vertex(side, rank + north, file + east) for north, east in steps]
