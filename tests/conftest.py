import os

import soccer_envs
from fetch_task import FETCH
from race_task import race

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")  # The human render mode needs no screen.

soccer_envs.register(FETCH)
soccer_envs.register(race)
