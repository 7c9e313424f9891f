"""The server's messages, as protocols 18 and 19 spell them. Nothing here touches a socket."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import hypot
from typing import Any, NamedTuple

from soccer_envs.server.errors import ServerError, UnreadableMessageError
from soccer_envs.sim.commands import Command, Kind, View
from soccer_envs.sim.params import PLAYER_TYPES
from soccer_envs.sim.world import LEFT, RIGHT

VERSION = 19
UNSTATED = 3.0  # The version of a player that names none.
THINK = b"(think)\0"
DONE = b"(done)"
SIDES = {b"l": LEFT, b"r": RIGHT}
TEAM_NAME = re.compile(r"[+-_a-z]{1,15}")  # The server's: the range takes in digits and `.@/`.
Shirt = tuple[int, int]  # A side and a uniform number.

# The server clamps every argument far below this, but cannot read `inf`.
_HUGE = 1e6
LARGEST = 1e15  # Of the size of a message's numbers together. More could overflow a kernel's sums.
_NUMBER = re.compile(rb"[-+]?(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?")
_VIEWS = {view.name.lower().encode(): view for view in View}
_BODY_FORMS = {
    Kind.DASH: (b"(dash %.9g %.9g)", 2),
    Kind.TURN: (b"(turn %.9g)", 1),
    Kind.KICK: (b"(kick %.9g %.9g)", 2),
    Kind.TACKLE: (b"(tackle %.9g)", 1),
    Kind.FOUL: (b"(tackle %.9g on)", 1),
    Kind.CATCH: (b"(catch %.9g)", 1),
    Kind.MOVE: (b"(move %.9g %.9g)", 2),
    Kind.TWO_LEGS: (b"(dash (l %.9g %.9g) (r %.9g %.9g))", 4),
}


def write_init(team: str, version: float = VERSION, *, goalie: bool = False) -> bytes:
    if not TEAM_NAME.fullmatch(team):
        raise ValueError(
            "A team's name must be 1 to 15 letters, digits or marks such as _-+.@, without spaces, "
            f"quotes or round brackets; got {team!r}"
        )
    return f"(init {team} (version {version:g}){' (goalie)' * goalie})".encode()


@lru_cache(1024)
def write_command(command: tuple[Any, ...]) -> bytes:
    """A command, or a plain tuple of its fields, as a player sends it."""
    kind, *numbers, view = command
    if not sum(map(abs, numbers)) < _HUGE:
        # A syntax error would discard the `(done)` after it too.
        if any(number != number for number in numbers):
            raise ValueError(f"The server cannot read a command that holds NaN: {command}")
        numbers = [max(-_HUGE, min(_HUGE, number)) for number in numbers]
    text = b""
    if kind == Kind.RIGHT_LEG:
        text = b"(dash (r %.9g %.9g))" % (numbers[2], numbers[3])
    elif kind:
        form, count = _BODY_FORMS[kind]
        text = form % tuple(numbers[:count])
    if numbers[4]:
        text += b"(turn_neck %.9g)" % numbers[4]
    if view:
        text += b"(change_view %s)" % View(view).name.lower().encode()
    return text


class Fullstate(NamedTuple):
    """A player's numbers are its type, x, y, vx, vy, body, neck and the four of its stamina."""

    time: int
    mode: str
    score: tuple[int, int]  # The receiver's team first.
    ball: tuple[float, ...]
    players: dict[Shirt, tuple[float, ...]]


_FULLSTATE = re.compile(
    rb"\(fullstate (\d{1,9}) \(pmode (\w++)\)(?>.*?\(score )(\d{1,9}) (\d{1,9})\)"
    rb" \(\(b\) (\S++) (\S++) (\S++) ([^)]++)\)"
)
_PLAYER = re.compile(
    rb"\(p ([lr]) (\d\d?) (?:g )?(\d++)\) (\S++) (\S++) (\S++) (\S++) (\S++) (\S++) [^(]*+"
    rb"(?:\(focus_point [^(]*+)?\(stamina (\S++) (\S++) (\S++) ([^)]++)\)"
)


def read_fullstate(message: bytes) -> Fullstate:
    head = _match(_FULLSTATE, message, "fullstate")
    time, mode, ours, theirs, *words = head.groups()
    rows = _PLAYER.findall(message, head.end())
    try:
        ball = tuple(map(float, words))
        players = {(SIDES[row[0]], int(row[1])): tuple(map(float, row[2:])) for row in rows}
    except ValueError:
        raise UnreadableMessageError("fullstate", message) from None
    if not (
        len(players) == message.count(b"((p ")  # One that was passed over would count as sent off.
        and message.count(b"(") == message.count(b")")
        and hypot(*ball, *chain(*players.values())) < LARGEST
        and all(numbers[0] < PLAYER_TYPES for numbers in players.values())
    ):
        raise UnreadableMessageError("fullstate", message)
    return Fullstate(int(time), mode.decode(), (int(ours), int(theirs)), ball, players)


class Condition(NamedTuple):
    """What `sense_body` tells and `fullstate` does not."""

    view_width: View
    tackle: int
    charged: int
    hit_ball: bool
    hit_player: bool
    hit_post: bool
    booked: bool


_VIEW = re.compile(rb"\(view_mode high (narrow|normal|wide)")
_CONDITION = re.compile(
    rb"\(tackle \(expires (\d{1,9})\)[^(]*+\([^(]*+\(collision (.*)\)"
    rb" \(foul +\(charged (\d{1,9})\) \(card (\w++)\)"
)


def read_condition(message: bytes) -> Condition:
    view = message[message.find(b"(view_mode") : message.find(b"(stamina")]
    return _condition(view, message[message.rfind(b"(tackle") :])


@lru_cache(1024)  # These parts seldom change.
def _condition(view: bytes, tail: bytes) -> Condition:
    tackle, hit, charged, card = _match(_CONDITION, tail, "sense_body").groups()
    hits = b"ball" in hit, b"player" in hit, b"post" in hit
    width = _VIEWS[_match(_VIEW, view, "sense_body")[1]]
    return Condition(width, int(tackle), int(charged), *hits, card != b"none")


class Settings(dict[str, float | str]):
    def __missing__(self, name: str) -> float:
        raise ServerError(f"The server has not told its {name}, as rcssserver 19 does")


_SETTING = re.compile(rb'\((\w++) (?:"([^"]*+)"|(%s))\)' % _NUMBER.pattern)


def read_settings(message: bytes) -> Settings:
    """The entries of `server_param`, `player_param` or `player_type`."""
    if not message.rstrip(b"\0").endswith(b"))"):
        raise UnreadableMessageError("parameter", message)
    return Settings(
        (name.decode(), float(number) if number else text.decode(errors="replace"))
        for name, text, number in _SETTING.findall(message)
    )


def read_referee(messages: Iterable[bytes]) -> list[str]:
    """The referee's words among a player's messages."""
    heard = (re.match(rb"\(hear \d+ referee (\w+)", message) for message in messages)
    return [found[1].decode() for found in heard if found]


_THING = re.compile(
    rb'\(\((?:b|p "([^"]*+)" (\d\d?)(?: goalie)?)\)' + 4 * (b" (%s)" % _NUMBER.pattern) + b"[ )]"
)


def read_look(message: bytes) -> dict[tuple[str, int] | None, tuple[float, ...]]:
    """x, y, vx and vy in a trainer's view, by team name and number; the ball's are under None."""
    return {
        (team.decode(errors="replace"), int(unum)) if unum else None: tuple(map(float, numbers))
        for team, unum, *numbers in _THING.findall(message)
    }


class Init(NamedTuple):
    team: str
    version: float
    goalie: bool


def read_init(message: bytes) -> Init | None:
    """What a player asks for when it joins; None for any other message."""
    found = re.match(rf"\s*\(init +({TEAM_NAME.pattern}) *[()]".encode(), message)
    version = re.search(rb"\(version +(\d++(?:\.\d++)?) *\)", message)
    return found and Init(
        found[1].decode(), float(version[1]) if version else UNSTATED, b"(goalie)" in message
    )


_COMMAND = re.compile(rb'\(\s*+(\w++)((?:"[^"]*+"|\([^()]*+\)|[^()"])*+)\)')
_KINDS = {kind.name.lower().encode(): kind for kind in _BODY_FORMS if kind != Kind.FOUL}
MOVING_COMMANDS = frozenset({*_KINDS, b"turn_neck"})


def split_commands(datagram: bytes) -> list[tuple[bytes, bytes]]:
    """The name and the arguments of each command in a player's datagram."""
    return _COMMAND.findall(datagram)


def read_command(commands: Iterable[tuple[bytes, bytes]]) -> Command:
    """What counts among one cycle's commands: the first for the body and the first for the neck."""
    kind, numbers, neck, view = Kind.NONE, [0.0] * 4, 0.0, View.UNCHANGED
    for name, arguments in reversed(list(commands)):
        if name == b"turn_neck":
            neck = _numbers(arguments, 1)[0]
        elif name == b"change_view":
            view = view or _VIEWS.get(b"".join(arguments.split()[:1]), View.UNCHANGED)
        elif name == b"dash" and b"(" in arguments:
            legs = dict(split_commands(arguments))
            kind = Kind.TWO_LEGS if b"l" in legs else Kind.RIGHT_LEG
            numbers = _numbers(legs.get(b"l", b""), 2) + _numbers(legs.get(b"r", b""), 2)
        elif name in _KINDS:
            is_foul = name == b"tackle" and arguments.split()[-1:] in ([b"on"], [b"true"])
            kind, numbers = Kind.FOUL if is_foul else _KINDS[name], _numbers(arguments, 4)
    return Command(kind, numbers[0], numbers[1], numbers[2], numbers[3], neck, view)


def _numbers(arguments: bytes, count: int) -> list[float]:
    found = [max(-_HUGE, min(_HUGE, float(number))) for number in _NUMBER.findall(arguments)]
    return (found + [0.0] * count)[:count]


def _match(pattern: re.Pattern[bytes], message: bytes, kind: str) -> re.Match[bytes]:
    found = pattern.match(message)
    if found is None:
        raise UnreadableMessageError(kind, message)
    return found
