"""The empty pitch: grass, lines and goals."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from soccer_envs.sim import pitch
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.view.camera import WHOLE_PITCH, Camera
from soccer_envs.view.canvas import WIDTH, Canvas, Colour, Spot, picture_shape

SURROUND, DARK_GRASS, LIGHT_GRASS = (44, 108, 66), (58, 132, 80), (64, 140, 86)
CHALK, NET, GOAL_FLOOR = (226, 240, 228), (150, 182, 160), (36, 88, 56)
STRIPES = 20
PENALTY_SPOT_X = HALF_LENGTH - 11.0
CORNER_ARC = 1.0
GOAL_WIDTH, GOAL_DEPTH = Params.goal_width, 2.44


def empty_pitch(
    camera: Camera = WHOLE_PITCH, width: int = WIDTH, goal_width: float = GOAL_WIDTH
) -> Canvas:
    """A canvas of one's own, with nobody on it."""
    return Canvas(_marked(camera, width, goal_width).copy(), camera)


@lru_cache(maxsize=4)
def _marked(camera: Camera, width: int, goal_width: float) -> NDArray[np.uint8]:
    canvas = Canvas(np.empty(picture_shape(width), np.uint8), camera)
    line = max(2.0, 0.08 * canvas.metre / canvas.point)
    _mow(canvas)
    _outline(canvas, (-HALF_LENGTH, -HALF_WIDTH), (0.0, HALF_WIDTH), CHALK, line)
    _outline(canvas, (0.0, -HALF_WIDTH), (HALF_LENGTH, HALF_WIDTH), CHALK, line)
    canvas.circle((0.0, 0.0), pitch.CENTRE_CIRCLE, CHALK, line)
    _dot(canvas, (0.0, 0.0), line)
    for end in (-1, 1):
        _mark_end(canvas, end, line)
        _goal(canvas, end, goal_width / 2, line)
    return canvas.pixels


def _mow(canvas: Canvas) -> None:
    edges = np.linspace(-HALF_LENGTH, HALF_LENGTH, STRIPES + 1).tolist()
    columns = [canvas.whole_pixel((edge, 0.0))[0] for edge in edges]
    shades = np.array([SURROUND, *[DARK_GRASS, LIGHT_GRASS] * (STRIPES // 2), SURROUND], np.uint8)
    row = shades[np.searchsorted(columns, np.arange(canvas.pixels.shape[1]), "right")]
    top, bottom = (max(0, canvas.whole_pixel((0.0, y))[1]) for y in (-HALF_WIDTH, HALF_WIDTH))
    canvas.pixels[:top] = canvas.pixels[bottom:] = np.tile(shades[0], (len(row), 1))
    canvas.pixels[top:bottom] = row


def _mark_end(canvas: Canvas, end: int, line: float) -> None:
    goal_line, spot = end * HALF_LENGTH, (end * PENALTY_SPOT_X, 0.0)
    for x, y in (
        (pitch.PENALTY_AREA_X, pitch.PENALTY_AREA_Y),
        (pitch.GOAL_AREA_X, pitch.GOAL_AREA_Y),
    ):
        _outline(canvas, (end * x, -y), (goal_line, y), CHALK, line)
    _dot(canvas, spot, line)
    # Arcs are whole circles, clipped to the pitch outside the penalty area and then to the pitch.
    canvas.surface.set_clip(
        _box(canvas, (0, -HALF_WIDTH), (end * pitch.PENALTY_AREA_X, HALF_WIDTH))
    )
    canvas.circle(spot, pitch.CENTRE_CIRCLE, CHALK, line)
    canvas.surface.set_clip(_box(canvas, (0, -HALF_WIDTH), (goal_line, HALF_WIDTH)))
    for y in (-HALF_WIDTH, HALF_WIDTH):
        canvas.circle((goal_line, y), CORNER_ARC, CHALK, line)
    canvas.surface.set_clip(None)


def _goal(canvas: Canvas, end: int, post_y: float, line: float) -> None:
    front, back = end * HALF_LENGTH, end * (HALF_LENGTH + GOAL_DEPTH)
    canvas.surface.fill(GOAL_FLOOR, _box(canvas, (front, -post_y), (back, post_y)))
    for x in np.linspace(front, back, 5).tolist():
        _outline(canvas, (x, -post_y), (x, post_y), NET, 1.0)
    for y in np.linspace(-post_y, post_y, 24).tolist():
        _outline(canvas, (front, y), (back, y), NET, 1.0)
    _outline(canvas, (front, -post_y), (back, post_y), CHALK, line)
    for y in (-post_y, post_y):
        _dot(canvas, (front, y), 1.5 * line)


def _dot(canvas: Canvas, centre: Spot, points: float) -> None:
    canvas.circle(centre, points * canvas.point / canvas.metre, CHALK)


def _box(canvas: Canvas, corner: Spot, opposite: Spot) -> pygame.Rect:
    (left, top), (right, bottom) = canvas.whole_pixel(corner), canvas.whole_pixel(opposite)
    return pygame.Rect(min(left, right), min(top, bottom), abs(right - left), abs(bottom - top))


def _outline(canvas: Canvas, corner: Spot, opposite: Spot, colour: Colour, points: float) -> None:
    """Level and upright lines are sharpest on whole pixels."""
    width, box = canvas.thickness(points), _box(canvas, corner, opposite)
    box = pygame.Rect(box.x - width // 2, box.y - width // 2, box.w + width, box.h + width)
    pygame.draw.rect(canvas.surface, colour, box, width)
