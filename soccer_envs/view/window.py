"""A window on the screen."""

import os

import numpy as np
import pygame
from numpy.typing import NDArray

from soccer_envs.view.sprites import INK

NO_DISPLAY = (
    "There is no display to open a window on. Use render_mode='rgb_array' or save a film; "
    "to run this anyway with nothing shown, set SDL_VIDEODRIVER=dummy."
)


class NoDisplayError(RuntimeError):
    pass


class Window:
    """Opens with its first picture. Once the user closes it, it stays closed and costs no time."""

    def __init__(self, title: str) -> None:
        self.is_closed = False
        self._title = title
        self._window: pygame.Window | None = None
        self._clock = pygame.Clock()

    def show(self, pixels: NDArray[np.uint8], fps: float) -> list[int]:
        """Wait until the picture is due, show it, and return the keys pressed since the last."""
        if self.is_closed:
            return []
        image = pygame.image.frombuffer(pixels.data, pixels.shape[1::-1], "RGB")
        if self._window is None or not pygame.display.get_init():
            self._window = _open(self._title, image.size)
        screen = self._window.get_surface()
        place = image.get_rect().fit(screen.get_rect())
        if place.size != image.size:
            screen.fill(INK)
            image = pygame.transform.smoothscale(image, place.size)
        screen.blit(image, place)
        self._clock.tick(fps)
        self._window.flip()
        return self._keys()

    def close(self) -> None:
        if self._window is not None and pygame.display.get_init():
            self._window.destroy()
        self._window, self.is_closed = None, True

    def _keys(self) -> list[int]:
        keys = []
        for event in pygame.event.get():
            owner = getattr(event, "window", None) or self._window
            if event.type not in (pygame.QUIT, pygame.WINDOWCLOSE, pygame.KEYDOWN):
                continue
            if owner is not self._window:  # All windows share one queue.
                pygame.event.post(event)
            elif event.type == pygame.KEYDOWN and event.key != pygame.K_ESCAPE:
                keys.append(event.key)
            else:
                self.close()
                break
        return keys


def _open(title: str, size: tuple[int, int]) -> pygame.Window:
    # Otherwise SDL would turn a request to end the process into an event that only shuts a window.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"{NO_DISPLAY} ({error})") from error
    # Finding no display, SDL silently draws into memory.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplayError(NO_DISPLAY)
    pygame.key.set_repeat(300, 30)
    return pygame.Window(title, size, resizable=True)
