"""Watching: pictures, windows, films, replays and the league's game logs."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pygame prints a banner on import.
