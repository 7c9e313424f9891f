"""Reads the server's `sense_body` and `see` messages into a record of senses."""

import re
from math import hypot
from typing import Any

from soccer_envs.server.errors import UnreadableMessageError
from soccer_envs.server.protocol import LARGEST
from soccer_envs.sim.commands import View
from soccer_envs.sim.vision.landmarks import FLAG_NAMES, LINE_NAMES
from soccer_envs.sim.vision.senses import Detail, Senses, clear_sight
from soccer_envs.sim.world import TEAM_SIZE

FARTHEST = 1e9
_BODY = re.compile(
    r"\(sense_body (\d{1,9}) \(view_mode high (narrow|normal|wide)\) \(stamina (\S+) (\S+) (\S+)\) "
    r"\(speed (\S+) (\S+)\) \(head_angle (\S+)\)(?>.*? \(tackle )\(expires (\d{1,9})\)"
    r"(?>.*? \(collision)(.*)\) \(foul \(charged (\d{1,9})\)"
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
        raise UnreadableMessageError("sense_body", message)
    time, width, *words, tackle, collisions, charged = found.groups()
    try:
        senses.stamina, senses.effort, senses.capacity, *motion = _numbers(words)
    except ValueError:
        raise UnreadableMessageError("sense_body", message) from None
    senses.speed, senses.speed_direction, senses.neck = motion
    senses.time, senses.view_width = int(time), View[width.upper()]
    senses.tackle, senses.charged = int(tackle), int(charged)
    senses.hit_ball, senses.hit_player = "ball" in collisions, "player" in collisions
    senses.hit_post = "post" in collisions
    clear_sight(senses)


def read_sight(message: str, senses: Senses, team_name: str, side: int) -> None:
    """Add a `see` to the senses of a player whose team has this name and side."""
    things = _OBJECT.findall(message)
    brackets = 1 + 2 * len(things)
    if not (message.startswith("(see ") and message.count("(") == brackets == message.count(")")):
        raise UnreadableMessageError("see", message)
    ball: tuple[Any, ...] = (0.0, 0.0, 0.0, 0.0, Detail.UNSEEN)
    flags, lines, players = [], [], []
    try:
        for name, text, mark in things:
            numbers = _numbers(text.split())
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
        raise UnreadableMessageError("see", f"(({name}) {text})") from error
    lists = {"landmark": flags, "line": lines, "player": players}
    record: Any = senses  # Tuples in the fields' order fill a whole array in one assignment.
    if any(len(rows) > len(record[f"{field}s"]) for field, rows in lists.items()):
        raise UnreadableMessageError("see", message)

    record["ball"] = ball
    for field, rows in lists.items():
        record[f"{field}s"][: len(rows)] = rows
        record[f"{field}_count"] = len(rows)
    senses.sees = True


def _numbers(words: list[str]) -> list[float]:
    numbers = list(map(float, words))
    if not hypot(*numbers) < LARGEST:
        raise ValueError("too large")
    return numbers


def _sighting(name: str, numbers: list[float]) -> tuple[Any, ...]:
    if not 0.0 <= numbers[0] <= FARTHEST:
        raise ValueError("no distance")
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
