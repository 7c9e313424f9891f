"""Small pictures of players and the ball, drawn oversize, scaled down smoothly and kept."""

import math
from functools import lru_cache

import pygame

from soccer_envs.view.canvas import Colour

INK = (18, 24, 32)
OVERSIZE = 4


def _sheet(radius: float, edge: Colour) -> tuple[pygame.Surface, pygame.Vector2]:
    """A clear sheet and its middle. It is tinted as the drawing's edge is, to leave no fringe."""
    half = (int(radius) + 2) * OVERSIZE
    sheet = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    sheet.fill((*pygame.Color(edge)[:3], 0))
    return sheet, pygame.Vector2(half, half)


def _scaled_down(sheet: pygame.Surface) -> pygame.Surface:
    return pygame.transform.smoothscale_by(sheet, 1 / OVERSIZE)


@lru_cache(maxsize=2048)
def player(radius: int, shirt: Colour, body: int) -> pygame.Surface:
    """A disc that comes to a point in the direction of the body."""
    sheet, middle = _sheet(1.6 * radius, INK)
    for share, colour in ((1.0, INK), (0.87, shirt)):
        ahead = pygame.Vector2(share * radius * OVERSIZE, 0).rotate(body)
        pygame.draw.circle(sheet, colour, middle, ahead.length())
        nose = (ahead.rotate(-50), 1.556 * ahead, ahead.rotate(50))  # Tangent to the disc.
        pygame.draw.polygon(sheet, colour, [middle + corner for corner in nose])
    return _scaled_down(sheet)


@lru_cache(maxsize=64)
def halo(radius: int, colour: Colour, opacity: int, rim: int) -> pygame.Surface:
    """A see-through disc with a stronger rim."""
    sheet, middle = _sheet(radius, colour)
    tint = pygame.Color(colour)[:3]
    pygame.draw.circle(sheet, (*tint, min(255, 3 * opacity)), middle, radius * OVERSIZE)
    pygame.draw.circle(sheet, (*tint, opacity), middle, (radius - rim) * OVERSIZE)
    return _scaled_down(sheet)


@lru_cache(maxsize=256)
def gauge(radius: int, level: float, colour: Colour) -> pygame.Surface:
    return _plate((2 * radius, max(3, round(0.4 * radius))), level, colour)


@lru_cache(maxsize=16)
def card(radius: int, colour: Colour) -> pygame.Surface:
    return _plate((round(0.9 * radius), round(1.2 * radius)), 1.0, colour)


def _plate(size: tuple[int, int], level: float, colour: Colour) -> pygame.Surface:
    plate, edge = pygame.Surface(size, depth=24), max(1, max(size) // 20)
    plate.fill(INK)
    plate.fill(colour, (edge, edge, math.ceil(level * (size[0] - 2 * edge)), size[1] - 2 * edge))
    return plate


@lru_cache(maxsize=16)
def ball(radius: int) -> pygame.Surface:
    sheet, middle = _sheet(radius, INK)
    size = radius * OVERSIZE
    pygame.draw.circle(sheet, INK, middle, size)
    pygame.draw.circle(sheet, "white", middle, 0.8 * size)
    patch = [middle + pygame.Vector2(0, -0.3 * size).rotate(72 * corner) for corner in range(5)]
    pygame.draw.polygon(sheet, INK, patch)
    return _scaled_down(sheet)
