"""Reads the server's `sense_body` and `see` messages into a record of senses."""

import re
from math import isfinite
from typing import Any

from soccer_envs.sim.commands import View
from soccer_envs.sim.vision.landmarks import FLAG_NAMES, LINE_NAMES
from soccer_envs.sim.vision.senses import Detail, Senses, clear_sight
from soccer_envs.sim.world import TEAM_SIZE

_BODY = re.compile(
    r"\(sense_body (\d+) \(view_mode high (narrow|normal|wide)\) \(stamina (\S+) (\S+) (\S+)\) "
    r"\(speed (\S+) (\S+)\) \(head_angle (\S+)\).* \(tackle \(expires (\d+)\).*"
    r" \(collision(.*)\) \(foul \(charged (\d+)\)"
)
_OBJECT = re.compile(r" \(\(([^()]+)\) ([^()]*?)( [tk])?\)")
_CLOSE = ("B", "P", "F", "G")
_NUMBERS = {str(unum): unum for unum in range(1, TEAM_SIZE + 1)}
_FLAGS = {name: index for index, name in enumerate(FLAG_NAMES)}
_LINES = {name: index for index, name in enumerate(LINE_NAMES)}


def read_body(message: str, senses: Senses) -> None:
    """Start a cycle's senses from its `sense_body`. The referee's fields stay as they are."""
    found = _BODY.match(message)
    if not found:
        raise ValueError(f"Not a sense_body message of protocol 19: {message[:100]!r}")
    time, width, *numbers, tackle, collisions, charged = found.groups()
    senses.stamina, senses.effort, senses.capacity, *motion = map(float, numbers)
    senses.speed, senses.speed_direction, senses.neck = motion
    senses.time, senses.view_width = int(time), View[width.upper()]
    senses.tackle, senses.charged = int(tackle), int(charged)
    senses.hit_ball, senses.hit_player = "ball" in collisions, "player" in collisions
    senses.hit_post = "post" in collisions
    clear_sight(senses)


def read_sight(message: str, senses: Senses, team_name: str, side: int) -> None:
    """Add a `see` to the senses of a player whose team has this name and side."""
    if not message.startswith("(see "):
        raise ValueError(f"Not a see message: {message[:100]!r}")
    ball: tuple[Any, ...] = (0.0, 0.0, 0.0, 0.0, Detail.UNSEEN)
    flags, lines, players = [], [], []
    try:
        for name, text, mark in _OBJECT.findall(message):
            numbers = list(map(float, text.split()))
            if not isfinite(sum(numbers)):
                raise ValueError("not finite")
            sighting = _sighting(name, numbers)
            if name in ("b", "B"):
                ball = sighting
            elif name in _LINES:
                lines.append((*sighting, _LINES[name]))
            elif name[0] in "pP":
                player = _player(name, numbers, team_name, side)
                players.append((*sighting, *player, mark == " t", mark == " k"))
            else:
                flags.append((*sighting, 0 if name in _CLOSE else _FLAGS[name]))
    except (KeyError, IndexError, ValueError) as error:
        raise ValueError(f"Cannot read ({name}) in a see message: {text!r}") from error
    if len(flags) > len(senses.landmarks) or len(lines) > len(senses.lines):
        raise ValueError(f"A see message has too many landmarks: {message[:100]!r}")
    if len(players) > len(senses.players):
        raise ValueError(f"A see message has too many players: {message[:100]!r}")

    record: Any = senses  # Tuples in the fields' order fill a whole array in one assignment.
    record["ball"] = ball
    for field, rows in (("landmark", flags), ("line", lines), ("player", players)):
        record[f"{field}s"][: len(rows)] = rows
        record[f"{field}_count"] = len(rows)
    senses.sees = True


def _sighting(name: str, numbers: list[float]) -> tuple[Any, ...]:
    if len(numbers) >= 4:
        return *numbers[:4], Detail.FULL
    return numbers[0], numbers[1], 0.0, 0.0, Detail.CLOSE if name in _CLOSE else Detail.PLAIN


def _player(name: str, numbers: list[float], team_name: str, side: int) -> tuple[Any, ...]:
    """Body, head, side, number and whether it keeps goal. A pointing arm is ignored."""
    _, *words = name.split()
    their_side = 0 if not words else side if words[0] == f'"{team_name}"' else -side
    if len(words) < 2:
        return 0.0, 0.0, their_side, 0, False
    return numbers[4], numbers[5], their_side, _NUMBERS[words[1]], words[-1] == "goalie"
