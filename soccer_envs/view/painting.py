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
from soccer_envs.view.canvas import WIDTH, Canvas, Colour, lettering
from soccer_envs.view.markings import empty_pitch
from soccer_envs.view.replay import FRAMES_PER_SECOND, Frame, Replay, State
from soccer_envs.view.sprites import INK

Overlay = Callable[[Canvas, Frame], None]
"""Draws on the grass, beneath the players."""

# Light against dark, so that the teams differ in grey print and to colour-blind eyes as well.
SHIRTS = {LEFT: (255, 208, 56), RIGHT: (36, 84, 214)}
GOALIE_SHIRTS = {LEFT: (255, 150, 92), RIGHT: (134, 52, 178)}
NUMBERS: dict[int, Colour] = {LEFT: INK, RIGHT: "white"}
RED, YELLOW, FRESH, PALE, FLOORED = (
    (236, 56, 48),
    (255, 232, 0),
    (176, 244, 160),
    "gray75",
    "gray55",
)
PLAYER_POINTS, BALL_POINTS = 10.0, 6.0  # The least radii; true size would be specks from afar.
BALL_METRES = 0.17
ANGLE_STEP = 4
TAIL_CYCLES = 2.0


def camera_for(replay: Replay) -> Camera:
    """The whole pitch for a refereed game, and otherwise one still view of all the action."""
    return WHOLE_PITCH if replay.title is None else aim(replay.frames)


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
    camera = camera or camera_for(replay)
    canvas = Canvas(empty_pitch(camera, width, float(params.goal_width)).copy(), camera)
    for overlay in overlays:
        overlay(canvas, frame)
    radius = round(max(BALL_POINTS * canvas.point, BALL_METRES * canvas.metre))
    _draw_wake(canvas, frame.ball, radius)
    _draw_players(canvas, frame.players, params)
    canvas.stamp(sprites.ball(radius), (frame.ball.x, frame.ball.y))
    _draw_caption(canvas, replay, frame, is_last=index in (-1, len(replay) - 1))
    return canvas.pixels


def _draw_players(canvas: Canvas, players: NDArray[Any], params: Any) -> None:
    players = players[players["state"] & (State.PRESENT | State.RED_CARD) != 0]
    types = params["types"][players["type"]]
    radius = round(max(PLAYER_POINTS * canvas.point, params.player_size * canvas.metre))
    reaches = (types["player_size"] + types["kickable_margin"] + params.ball_size) * canvas.metre
    spots, states = players[["x", "y"]].tolist(), players["state"].tolist()
    for spot, state, reach in zip(spots, states, reaches.tolist(), strict=True):
        _draw_halo(canvas, spot, state, radius, round(min(reach, canvas.pixels.shape[1] / 8)))
    rows = players[["side", "unum", "body", "stamina"]].tolist()
    for spot, state, (side, unum, body, stamina) in zip(spots, states, rows, strict=True):
        shirt: Colour = (GOALIE_SHIRTS if state & State.GOALIE else SHIRTS)[side]
        if state & (State.CHARGED | State.RED_CARD):
            shirt = FLOORED
        angle = ANGLE_STEP * round(body / ANGLE_STEP) % 360
        _draw_stamina(canvas, spot, radius, stamina / params.stamina_max, params.recover_dec_thr)
        canvas.stamp(sprites.player(radius, shirt, angle), spot)
        canvas.stamp(lettering(str(unum), round(1.75 * radius), NUMBERS[side]), spot)
        if state & (State.YELLOW_CARD | State.RED_CARD):
            _draw_card(canvas, spot, radius, RED if state & State.RED_CARD else YELLOW)


def _draw_halo(canvas: Canvas, spot: Any, state: int, radius: int, reach: int) -> None:
    """The kickable area, if it shows beyond the shirt. It lights up with what the player does."""
    colour: Colour | None = None
    if state & (State.TACKLE | State.TACKLE_FAILED):
        colour = RED
    elif state & (State.KICK | State.CATCH) and not state & (
        State.KICK_FAILED | State.CATCH_FAILED
    ):
        colour = "white"
    if colour:
        size = max(reach, round(1.8 * radius))
        canvas.stamp(sprites.halo(size, colour, 84, canvas.thickness(2)), spot)
    elif reach > 1.6 * radius:
        canvas.stamp(sprites.halo(reach, "white", 26, canvas.thickness(1)), spot)


def _draw_stamina(canvas: Canvas, spot: Any, radius: int, share: float, tiring: float) -> None:
    (x, y), edge = canvas.whole_pixel(spot), canvas.thickness(1)
    bar = pygame.Rect(x - radius, y + round(1.5 * radius), 2 * radius, 4 * edge)
    pygame.draw.rect(canvas.surface, INK, bar)
    bar.inflate_ip(-2 * edge, -2 * edge)
    bar.width = round(bar.width * min(max(share, 0.0), 1.0))
    pygame.draw.rect(canvas.surface, FRESH if share > tiring else RED, bar)


def _draw_card(canvas: Canvas, spot: Any, radius: int, colour: Colour) -> None:
    x, y = canvas.pixel(spot)
    card = pygame.Rect(x + 0.8 * radius, y - 1.8 * radius, 0.9 * radius, 1.2 * radius)
    pygame.draw.rect(canvas.surface, colour, card)
    pygame.draw.rect(canvas.surface, INK, card, canvas.thickness(1))


def _draw_wake(canvas: Canvas, ball: Any, radius: int) -> None:
    """A glow to find the ball by, and a tail that shows its motion in a still picture."""
    x, y, vx, vy = ball.tolist()
    canvas.stamp(sprites.halo(2 * radius, "white", 50, canvas.thickness(1)), (x, y))
    if (speed := math.hypot(vx, vy)) > 0.0:
        girth = 0.45 * radius / canvas.metre / speed
        tip = (x - TAIL_CYCLES * vx, y - TAIL_CYCLES * vy)
        sides = [(x + hand * girth * vy, y - hand * girth * vx) for hand in (-1, 1)]
        canvas.polygon([tip, *sides], (190, 222, 198))


def _draw_caption(canvas: Canvas, replay: Replay, frame: Frame, is_last: bool) -> None:
    point, width = canvas.point, canvas.pixels.shape[1]
    canvas.pixels[: canvas.top] = np.tile(np.array(INK, np.uint8), (width, 1))

    def write(text: str, size: int, colour: Colour, anchor: str, x: float) -> None:
        image = lettering(text, round(size * point), colour)
        place = image.get_rect(**{anchor: (round(x * point), canvas.top // 2 + 1)})
        canvas.surface.blit(image, place)

    minutes, seconds = divmod(int(frame.time) // FRAMES_PER_SECOND, 60)
    write(f"{minutes}:{seconds:02}", 26, "white", "midleft", 20)
    write(f"cycle {frame.time}", 22, PALE, "midleft", 84)
    status = (replay.outcome if is_last else None) or ""
    if replay.title is None:
        status = _spoken(frame.mode)
        write(f"{frame.score[0]} : {frame.score[1]}", 36, "white", "center", WIDTH / 2)
        for side, name in zip((LEFT, RIGHT), replay.teams, strict=True):
            anchor = "midright" if side == LEFT else "midleft"
            write(name[:18], 26, "white", anchor, WIDTH / 2 - side * 84)
            centre = ((WIDTH / 2 - side * 66) * point, canvas.top / 2)
            pygame.draw.aacircle(canvas.surface, SHIRTS[side], centre, 8 * point)
    else:
        write(replay.title, 28, "white", "center", WIDTH / 2)
    write(status, 24, "white", "midright", WIDTH - 20)


def _spoken(mode: str) -> str:
    stem, side = (mode[:-2], mode[-1]) if mode.endswith(("_l", "_r")) else (mode, "")
    return stem.replace("_", " ") + {"l": ", left", "r": ", right", "": ""}[side]
