"""Anti-aliased drawing in pitch coordinates. Overlays draw with this too."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from soccer_envs.view.camera import ASPECT, Camera
from soccer_envs.view.films import png_of

Colour = str | tuple[int, int, int]
Spot = Sequence[float]
Pixel = tuple[int, int]

WIDTH = 1120
CAPTION_HEIGHT = 48
MAX_WIDTH = 8192
FAR = 2 * MAX_WIDTH  # Pixels are clamped to this, as pygame overflows on things far out of view.


def picture_shape(width: int) -> tuple[int, int, int]:
    """Video codecs need even sides."""
    if not (isinstance(width, int) and 160 <= width <= MAX_WIDTH and width % 2 == 0):
        raise ValueError(f"width must be an even number from 160 to {MAX_WIDTH}; got {width!r}")
    return 2 * round(width * (ASPECT + CAPTION_HEIGHT / WIDTH) / 2), width, 3


@lru_cache(maxsize=512)
def lettering(text: str, size: int, colour: Colour) -> pygame.Surface:
    printable = "".join(each if each.isprintable() else " " for each in text[:200])
    image = _font(size).render(printable, True, colour)
    # Padded so that the middle of a digit is the middle of the image.
    padded = pygame.Surface((image.width, image.height + round(0.1 * size)), pygame.SRCALPHA)
    padded.blit(image, image.get_rect(bottom=padded.height))
    return padded


@lru_cache(maxsize=32)
def _font(size: int) -> pygame.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # Closing one of Gymnasium's own envs quits pygame.
    return pygame.Font(None, max(size, 2))


class Canvas:
    """Draws on `pixels`. Places and radii are in metres; thicknesses and text sizes in points.

    A point is a pixel at the default width, and grows with the picture but not with the zoom.
    """

    def __init__(self, pixels: NDArray[np.uint8], camera: Camera) -> None:
        if not (1.0 <= camera.span <= 1000.0 and math.hypot(camera.x, camera.y) <= 1000.0):
            raise ValueError(f"A camera must be near the pitch and span 1 to 1000 m; got {camera}")
        height, width, _ = pixels.shape
        self.pixels, self.camera = pixels, camera
        self.surface = pygame.image.frombuffer(pixels.data, (width, height), "RGB")
        self.point = width / WIDTH
        self.metre = width / camera.span
        self.top = round(CAPTION_HEIGHT * self.point)
        self._origin_x = round(width / 2 - camera.x * self.metre)
        self._origin_y = round((height + self.top) / 2 - camera.y * self.metre)

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        return png_of(self.pixels)

    def pixel(self, spot: Spot) -> tuple[float, float]:
        x = self._origin_x + float(spot[0]) * self.metre
        y = self._origin_y + float(spot[1]) * self.metre
        if abs(x) + abs(y) < FAR:
            return x, y
        return min(max(x, -FAR), FAR), min(max(y, -FAR), FAR)

    def whole_pixel(self, spot: Spot) -> Pixel:
        x, y = self.pixel(spot)
        return round(x), round(y)

    def thickness(self, points: float) -> int:
        return max(1, round(points * self.point))

    def stamp(self, image: pygame.Surface, pixel: Pixel) -> None:
        self.surface.blit(image, image.get_rect(center=pixel))

    def circle(self, centre: Spot, radius: float, colour: Colour, thickness: float = 0.0) -> None:
        """A ring, or without a thickness a disc."""
        width = self.thickness(thickness) if thickness else 0
        outer = min(round(radius * self.metre + width / 2), FAR)
        pygame.draw.aacircle(self.surface, colour, self.whole_pixel(centre), outer, width)

    def line(self, spots: Iterable[Spot], colour: Colour, thickness: float = 2.0) -> None:
        """A line through two or more spots."""
        pixels = [pygame.Vector2(self.pixel(spot)) for spot in spots]
        reach = self.thickness(thickness) - 1
        for start, end in pairwise(pixels):
            if start != end:  # Smooth strands half a pixel apart make a smooth thick line.
                side = (end - start).normalize().rotate(90) / 2
                for shift in (side * strand for strand in range(-reach, reach + 1)):
                    pygame.draw.aaline(self.surface, colour, start + shift, end + shift)

    def arrow(self, start: Spot, end: Spot, colour: Colour, thickness: float = 2.0) -> None:
        length = math.dist(start, end)
        if length > 0.0:
            tip, size = pygame.Vector2(*end), min(5 * thickness * self.point / self.metre, length)
            back = (pygame.Vector2(*start) - tip) * size / length
            self.line([start, tuple(tip + 0.8 * back)], colour, thickness)
            self.polygon([tuple(tip + back.rotate(turn)) for turn in (-25, 25)] + [end], colour)

    def polygon(self, corners: Iterable[Spot], colour: Colour) -> None:
        spots = list(corners)
        pygame.draw.polygon(self.surface, colour, list(map(self.whole_pixel, spots)))
        pygame.draw.aalines(self.surface, colour, True, list(map(self.pixel, spots)))

    def text(self, centre: Spot, text: str, colour: Colour = "white", size: float = 20.0) -> None:
        self.stamp(lettering(text, round(size * self.point), colour), self.whole_pixel(centre))
