"""The server's messages, as protocols 18 and 19 spell them. Nothing here touches a socket."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from soccer_envs.server.errors import ServerError
from soccer_envs.sim.commands import Command, Kind, View
from soccer_envs.sim.world import LEFT, RIGHT

VERSION = 19
THINK = b"(think)\0"
DONE = b"(done)"
SIDES = {b"l": LEFT, b"r": RIGHT}
TEAM_NAME = re.compile(r"[-\w]{1,15}", re.ASCII)
Shirt = tuple[int, int]  # A side and a uniform number.

# The server clamps every argument far below this, but cannot read `inf`.
_HUGE = 1e6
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
        raise ValueError(f"A team's name must be 1 to 15 letters, digits, _ or -; got {team!r}")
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
    rb"\(fullstate (\d+) \(pmode (\w+)\).*?\(score (\d+) (\d+)\) \(\(b\) (\S+) (\S+) (\S+) ([^)]+)"
)
_PLAYER = re.compile(
    rb"\(p ([lr]) (\d+) (?:g )?(\d+)\) (\S+) (\S+) (\S+) (\S+) (\S+) (\S+) [^s]*"
    rb"(?:s_point [^s]*)?stamina (\S+) (\S+) (\S+) ([^)]+)"
)


def read_fullstate(message: bytes) -> Fullstate:
    head = _match(_FULLSTATE, message)
    time, mode, ours, theirs, *ball = head.groups()
    players = {
        (SIDES[side], int(unum)): tuple(map(float, numbers))
        for side, unum, *numbers in _PLAYER.findall(message, head.end())
    }
    score = int(ours), int(theirs)
    return Fullstate(int(time), mode.decode(), score, tuple(map(float, ball)), players)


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
    rb"\(tackle \(expires (\d+)[^(]*\([^(]*\(collision (.*)\)"
    rb" \(foul +\(charged (\d+)\) \(card (\w+)"
)


def read_condition(message: bytes) -> Condition:
    view = message[message.find(b"(view_mode") : message.find(b"(stamina")]
    return _condition(view, message[message.rfind(b"(tackle") :])


@lru_cache(1024)  # These parts seldom change.
def _condition(view: bytes, tail: bytes) -> Condition:
    tackle, hit, charged, card = _match(_CONDITION, tail).groups()
    hits = b"ball" in hit, b"player" in hit, b"post" in hit
    width = _VIEWS[_match(_VIEW, view)[1]]
    return Condition(width, int(tackle), int(charged), *hits, card != b"none")


def read_settings(message: bytes) -> dict[str, float | str]:
    """The entries of `server_param`, `player_param` or `player_type`."""
    entries = re.findall(r'\((\w+) (?:"([^"]*)"|([-+.\de]+))\)', message.decode(errors="replace"))
    return {name: float(number) if number else text for name, text, number in entries}


def read_referee(messages: Iterable[bytes]) -> list[str]:
    """The referee's words among a player's messages."""
    heard = (re.match(rb"\(hear \d+ referee (\w+)", message) for message in messages)
    return [found[1].decode() for found in heard if found]


def read_look(message: bytes) -> dict[tuple[str, int] | None, tuple[float, ...]]:
    """x, y, vx and vy in a trainer's view, by team name and number; the ball's are under None."""
    things = re.findall(
        r'\(\((?:b|p "([^"]*)" (\d+)[^)]*)\) (\S+) (\S+) (\S+) ([^ )]+)', message.decode()
    )
    return {
        (team, int(unum)) if unum else None: tuple(map(float, numbers))
        for team, unum, *numbers in things
    }


class Init(NamedTuple):
    team: str
    version: float
    goalie: bool


def read_init(message: bytes) -> Init | None:
    """What a player asks for when it joins; None for any other message."""
    found = re.match(rb"\s*\(init +([-\w]{1,15}) *\(version +(\d+(?:\.\d+)?)\)", message)
    return found and Init(found[1].decode(), float(found[2]), b"(goalie)" in message)


_COMMAND = re.compile(rb'\(\s*(\w+)((?:"[^"]*"|\([^()]*\)|[^()"])*)\)')
_NUMBER = re.compile(rb"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?")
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


def _match(pattern: re.Pattern[bytes], message: bytes) -> re.Match[bytes]:
    found = pattern.match(message)
    if found is None:
        raise ServerError(f"This is not a message of rcssserver 19: {message[:200]!r}")
    return found
