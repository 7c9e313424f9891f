"""One frame as a picture."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.view import sprites
from soccer_envs.view.camera import WHOLE_PITCH, Camera, aim
from soccer_envs.view.canvas import WIDTH, Canvas, Colour, Pixel, lettering
from soccer_envs.view.markings import empty_pitch
from soccer_envs.view.replay import FRAMES_PER_SECOND, TACKLING, Frame, Replay, State
from soccer_envs.view.sprites import INK

Overlay = Callable[[Canvas, Frame], None]
"""Draws on the grass, beneath the players."""

RED, YELLOW, WHITE = (236, 56, 48), (255, 232, 0), (255, 255, 255)
# Light against dark, so that the teams differ in grey print and to colour-blind eyes as well.
SHIRTS = {LEFT: (255, 208, 56), RIGHT: (36, 84, 214)}
GOALIE_SHIRTS = {LEFT: (255, 150, 92), RIGHT: (134, 52, 178)}
NUMBERS: dict[int, Colour] = {LEFT: INK, RIGHT: WHITE}
FRESH, TAIL, PALE, FLOORED = (176, 244, 160), (190, 222, 198), (190, 190, 190), (140, 140, 140)
TASK_LINE = (255, 140, 60)  # Unlike the pitch's own lines, which it may cross.
PLAYER_POINTS, BALL_POINTS = 10.0, 6.0  # The least radii; true size would be specks from afar.
BALL_METRES = 0.17
MAX_RADIUS = 512
STAMINA_LEVELS = 20
ANGLE_STEP = 4


def camera_for(replay: Replay) -> Camera:
    """The whole pitch for a refereed game, and otherwise one still view of all the action."""
    return WHOLE_PITCH if replay.title is None else aim(replay)


def picture(
    replay: Replay,
    index: int,
    *,
    width: int = WIDTH,
    camera: Camera | None = None,
    overlays: Sequence[Overlay] = (),
) -> NDArray[np.uint8]:
    """Frame `index` as an RGB array of shape (height, width, 3)."""
    frame, params = replay.frames[index], replay.params
    canvas = empty_pitch(camera or camera_for(replay), width, float(params.goal_width))
    for line in replay.lines:
        canvas.line(line, TASK_LINE, 3.0)
    for overlay in overlays:
        overlay(canvas, frame)
    radius = _radius(canvas, BALL_POINTS, BALL_METRES)
    _draw_wake(canvas, frame.ball, radius)
    _draw_players(canvas, frame.players, params)
    canvas.stamp(sprites.ball(radius), canvas.whole_pixel((frame.ball.x, frame.ball.y)))
    _draw_caption(canvas, replay, frame, is_last=index in (-1, len(replay) - 1))
    return canvas.pixels


def _draw_players(canvas: Canvas, players: NDArray[Any], params: Any) -> None:
    players = players[players["state"] & (State.PRESENT | State.RED_CARD) != 0]
    types, full, tiring = params["types"], float(params.stamina_max), float(params.recover_dec_thr)
    reaches = (types["player_size"] + types["kickable_margin"] + params.ball_size) * canvas.metre
    reaches = reaches.clip(max=MAX_RADIUS).round().astype(int)[players["type"]]
    radius = _radius(canvas, PLAYER_POINTS, float(params.player_size))
    pixels = list(map(canvas.whole_pixel, players[["x", "y"]].tolist()))
    states, rows = players["state"].tolist(), players[["side", "unum", "body", "stamina"]].tolist()
    for pixel, state, reach in zip(pixels, states, reaches.tolist(), strict=True):
        _draw_halo(canvas, pixel, state, radius, reach)
    for (x, y), (*_, stamina) in zip(pixels, rows, strict=True):
        level = round(STAMINA_LEVELS * min(max(stamina / full, 0.0), 1.0)) / STAMINA_LEVELS
        bar = sprites.gauge(radius, level, FRESH if stamina > tiring * full else RED)
        canvas.stamp(bar, (x, y + 7 * radius // 4))
    for (x, y), state, (side, unum, body, _) in zip(pixels, states, rows, strict=True):
        shirt: Colour = (GOALIE_SHIRTS if state & State.GOALIE else SHIRTS)[side]
        if state & (State.CHARGED | State.RED_CARD):
            shirt = FLOORED
        angle = ANGLE_STEP * round(body / ANGLE_STEP) % 360
        canvas.stamp(sprites.player(radius, shirt, angle), (x, y))
        canvas.stamp(lettering(str(unum), 7 * radius // 4, NUMBERS[side]), (x, y))
        if state & (State.YELLOW_CARD | State.RED_CARD):
            card = sprites.card(radius, RED if state & State.RED_CARD else YELLOW)
            canvas.stamp(card, (x + 5 * radius // 4, y - 5 * radius // 4))


def _radius(canvas: Canvas, points: float, metres: float) -> int:
    point = max(canvas.point, math.sqrt(canvas.point))  # Small pictures need numbers legible too.
    return round(min(max(points * point, metres * canvas.metre), MAX_RADIUS))


def _draw_halo(canvas: Canvas, pixel: Pixel, state: int, radius: int, reach: int) -> None:
    """The kickable area, if it shows beyond the shirt. It lights up with what the player does."""
    tackles = state & TACKLING
    failed = state & (State.KICK_FAILED | State.CATCH_FAILED)
    if tackles or (state & (State.KICK | State.CATCH) and not failed):
        size, colour = max(reach, round(1.8 * radius)), RED if tackles else WHITE
        canvas.stamp(sprites.halo(size, colour, 84, canvas.thickness(2)), pixel)
    elif reach > 1.6 * radius:
        canvas.stamp(sprites.halo(reach, WHITE, 26, canvas.thickness(1)), pixel)


def _draw_wake(canvas: Canvas, ball: Any, radius: int) -> None:
    """A glow to find the ball by, and a tail that shows its last move in a still picture."""
    x, y, vx, vy = ball.tolist()
    if (speed := math.hypot(vx, vy)) > 0.0:
        girth = 0.5 * radius / canvas.metre / speed
        tip = (x - vx, y - vy)
        sides = [(x + hand * girth * vy, y - hand * girth * vx) for hand in (-1, 1)]
        canvas.polygon([tip, *sides], TAIL)
    canvas.stamp(sprites.halo(2 * radius, WHITE, 50, 1), canvas.whole_pixel((x, y)))


def _draw_caption(canvas: Canvas, replay: Replay, frame: Frame, is_last: bool) -> None:
    point, width = canvas.point, canvas.pixels.shape[1]
    canvas.pixels[: canvas.top] = np.tile(np.array(INK, np.uint8), (width, 1))

    def write(text: str, size: int, colour: Colour, anchor: str, x: float) -> None:
        image = lettering(text, round(size * point), colour)
        place = image.get_rect(**{anchor: (round(x * point), canvas.top // 2)})
        canvas.surface.blit(image, place)

    minutes, seconds = divmod(int(frame.time) // FRAMES_PER_SECOND, 60)
    write(f"{minutes}:{seconds:02}", 26, WHITE, "midleft", 20)
    write(f"cycle {frame.time}", 22, PALE, "midleft", 84)
    status = (replay.outcome if is_last else None) or ""
    if replay.title is None:
        status = _spoken(frame.mode)
        write(f"{frame.score[0]} : {frame.score[1]}", 36, WHITE, "center", WIDTH / 2)
        for side, name in zip((LEFT, RIGHT), replay.teams, strict=True):
            anchor = "midright" if side == LEFT else "midleft"
            write(name[:18], 26, WHITE, anchor, WIDTH / 2 - side * 84)
            centre = ((WIDTH / 2 - side * 66) * point, canvas.top / 2)
            pygame.draw.aacircle(canvas.surface, SHIRTS[side], centre, 8 * point)
    else:
        write(replay.title, 28, WHITE, "center", WIDTH / 2)
    write(status, 24, WHITE, "midright", WIDTH - 20)


def _spoken(mode: str) -> str:
    stem, side = (mode[:-2], mode[-1]) if mode.endswith(("_l", "_r")) else (mode, "")
    return stem.replace("_", " ") + {"l": ", left", "r": ", right", "": ""}[side]
