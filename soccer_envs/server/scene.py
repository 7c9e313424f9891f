"""Sets an episode's start through the trainer, and reads it back."""

import math
from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

from soccer_envs.server import protocol
from soccer_envs.server.errors import UnsettableStartError
from soccer_envs.server.session import Session, Work
from soccer_envs.sim.commands import Kind, View
from soccer_envs.sim.geometry import wrap
from soccer_envs.sim.modes import mode_word
from soccer_envs.sim.pitch import BENCH_SPACING, HALF_WIDTH
from soccer_envs.sim.world import Mode

# The server prints 6 significant digits.
TOLERANCE = 1e-3
RELATIVE_TOLERANCE = 1e-5
# An outside player drops its plans once the ball has been far away for this long.
FORGETTING = 2
PARKED_BALL = b"(move (ball) 0 30)"
BALL_ASIDE = b"(move (ball) 0 1000)"
STAMINA = ("stamina", "effort", "recovery", "capacity")
READ_BACK = ("type", "body", "neck", *STAMINA)
UNSETTABLE = ("tackle", "charged", "catch_ban", "yellow_card", "red_card")
NO_COMMAND = (Kind.NONE, 0.0, 0.0, 0.0, 0.0)


class Start(NamedTuple):
    """A world in plain Python, which is many times quicker to read than a record."""

    mode: int
    mode_side: int
    ball: SimpleNamespace
    players: list[SimpleNamespace]


def read_start(world: Any) -> Start:
    def plain(names: tuple[str, ...], values: tuple[Any, ...]) -> SimpleNamespace:
        return SimpleNamespace(**dict(zip(names, values, strict=True)))

    ball, players = world["ball"], world["players"]
    return Start(
        int(world["mode"]),
        int(world["mode_side"]),
        plain(ball.dtype.names, ball.item()),
        [plain(players.dtype.names, values) for values in players.tolist()],
    )


def stage(session: Session, start: Start, *, refereed: bool, rest: int = 0) -> Work:
    """Make the server's world that of `start`, after at least `rest` cycles.

    The scene is set at rest and one cycle passes, so that every client and the referee see it.
    What that cycle cannot leave as wished, such as a velocity, `session.pending` sets just before
    the first commands.
    """
    _require_settable(session, start)
    # The referee forgets the last episode only on leaving `play_on`.
    forget = [b"(change_mode drop_ball)", b"(change_mode play_on)"] if refereed else []
    rest = max(rest, FORGETTING if session.outsiders else 0)
    orders = [*forget, PARKED_BALL, *_parked(session, HALF_WIDTH + BENCH_SPACING)]
    while rest > 0 or any(max(c.tackle, c.charged) > 1 for c in session.conditions.values()):
        yield from session.play({}, orders, muted=True)
        orders, rest = [], rest - 1

    orders = [*forget, *_types(session, start), *_placed(session, start, moving=False)]
    if refereed and start.mode != Mode.PLAY_ON:
        orders.append(b"(change_mode %s)" % mode_word(start.mode, start.mode_side).encode())
    yield from session.play(_heads(session, start), [*orders, b"(recover)"], muted=True)

    _read_back_players(session, start)
    state = session.state
    session.counted_score, session.pending = state.score, []
    seen = [state.ball, *(state.players[shirt][1:5] for shirt in session.shirts)]
    if any(_misplaced(session, start, seen)):
        session.pending = _placed(session, start, moving=True)


def settle(session: Session, start: Start) -> None:
    """Carry out the pending orders, and read back where they have put things."""
    orders, session.pending = session.pending, []
    look = protocol.read_look(session.trainer.ask([*orders, b"(look)"], b"(ok look"))
    if BALL_ASIDE in orders:
        names = [None, *((session.teams[side], unum) for side, unum in session.shirts)]
        seen = [look.get(name, (math.nan,)) for name in names]
        for name in _misplaced(session, start, seen):
            raise UnsettableStartError(
                f"The server would not put {name} where the start wants it. It parts players "
                "that overlap"
            )


def whistle(mode: Mode, side: int) -> list[bytes]:
    """Orders for the end of a half or the start of one, in which `side` kicks off."""
    kick_off = b"(change_mode %s)" % mode_word(Mode.KICK_OFF, side).encode()
    last = b"(change_mode before_kick_off)" if mode == Mode.BEFORE_KICK_OFF else b"(recover)"
    return [b"(move (ball) 0 0)", kick_off, last]


def _require_settable(session: Session, start: Start) -> None:
    if start.mode == Mode.GOALIE_CATCH_BALL:
        raise UnsettableStartError("The trainer cannot put the ball in a goalie's hands")
    for seat, player in zip(session.seats, start.players, strict=True):
        for field in UNSETTABLE:
            if getattr(player, field):
                raise UnsettableStartError(f"The trainer cannot set {seat.name}'s {field}")


def _parked(session: Session, distance: float) -> list[bytes]:
    return [
        _move(session, seat, (-side * BENCH_SPACING * unum, -distance, 0.0, 0.0, 0.0))
        for seat, (side, unum) in enumerate(session.shirts)
    ]


def _placed(session: Session, start: Start, *, moving: bool) -> list[bytes]:
    """Each move collides at once with whatever is in the way, so all are first put far aside."""
    orders = [BALL_ASIDE, *_parked(session, 1000.0)]
    for seat, it in enumerate(start.players):
        body = wrap(it.body)  # The trainer's angle is clamped, not wrapped.
        orders.append(_move(session, seat, (it.x, it.y, body, it.vx * moving, it.vy * moving)))
    ball = start.ball
    numbers = ball.x, ball.y, ball.vx * moving, ball.vy * moving
    return [*orders, b"(move (ball) %.17g %.17g 0 %.17g %.17g)" % numbers]


def _move(session: Session, seat: int, numbers: tuple[float, ...]) -> bytes:
    side, unum = session.shirts[seat]
    name, (x, y, body, vx, vy) = session.teams[side].encode(), numbers
    return b"(move (player %s %d) %.17g %.17g %.17g %.17g %.17g)" % (name, unum, x, y, body, vx, vy)


def _types(session: Session, start: Start) -> list[bytes]:
    return [
        b"(change_player_type %s %d %d)" % (session.teams[it.side].encode(), it.unum, it.type)
        for it in start.players
        if it.type != session.state.players[it.side, it.unum][0]
    ]


def _heads(session: Session, start: Start) -> dict[int, bytes]:
    """The trainer cannot turn a neck or change a view, so the players do."""
    commands = {}
    for seat, it in enumerate(start.players):
        turn, view = it.neck - session.state.players[it.side, it.unum][6], it.view_width
        view = View.UNCHANGED if view == session.conditions[seat].view_width else view
        commands[seat] = protocol.write_command((*NO_COMMAND, turn, view))
    return commands


def _read_back_players(session: Session, start: Start) -> None:
    for seat, it in enumerate(start.players):
        kind, _, _, _, _, body, neck, *stamina = session.state.players[it.side, it.unum]
        body = it.body + wrap(body - it.body)
        neck = it.neck if seat in session.outside_commands else neck
        for field, value in zip(READ_BACK, (kind, body, neck, *stamina), strict=True):
            wish = getattr(it, field)
            if not _is_close(wish, value):
                why = " The trainer can only make a player fresh." if field in STAMINA else ""
                raise UnsettableStartError(
                    f"The start gives {session.seats[seat].name} a {field} of {wish:g}, but on the "
                    f"server it is {value:g}.{why}"
                )


def _misplaced(session: Session, start: Start, seen: Sequence[Sequence[float]]) -> Iterator[str]:
    wished = [(it.x, it.y, it.vx, it.vy) for it in (start.ball, *start.players)]
    for index, (wish, found) in enumerate(zip(wished, seen, strict=True)):
        if not all(map(_is_close, wish, found)):
            yield session.seats[index - 1].name if index else "the ball"


def _is_close(wish: float, value: float) -> bool:
    return math.isclose(wish, value, rel_tol=RELATIVE_TOLERANCE, abs_tol=TOLERANCE)
