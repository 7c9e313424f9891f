"""HFO's low-level features, in its order and on its scales: 59, and 9 for each other player."""

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import in_frame, length, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X, PENALTY_AREA_Y
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import Player, can_kick, is_frozen
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.half_field.game import DIAGONAL, HalfField, proximity
from soccer_envs.tasks.half_field.neighbours import slot_of

# The values at which features reach 1, or for the lines -1.
OWN_SPEED = 0.46
OTHER_SPEED = 0.75
BALL_SPEED = 5.0
STAMINA = 8000.0
LENGTHWISE = 1.1 * HALF_LENGTH
CROSSWISE = 2.1 * HALF_WIDTH
SHIRTS = 100.0

GOAL_MARKS = ("goal", "top_post", "bottom_post")
MARK_NAMES = (
    "area_middle", "area_top", "area_bottom", "centre_spot",
    "halfway_top", "corner_top", "corner_bottom", "halfway_bottom",
)  # fmt: skip
MARKS = (
    (PENALTY_AREA_X, 0.0), (PENALTY_AREA_X, -PENALTY_AREA_Y), (PENALTY_AREA_X, PENALTY_AREA_Y),
    (0.0, 0.0), (0.0, -HALF_WIDTH), (HALF_LENGTH, -HALF_WIDTH), (HALF_LENGTH, HALF_WIDTH),
    (0.0, HALF_WIDTH),
)  # fmt: skip
FIRST_OTHER = 58
PER_OTHER = 8


def flag(name: str) -> Feature:
    return Feature(name, -1.0, 1.0, "no or yes")


def span(name: str, low: float, high: float, measure: str) -> Feature:
    """A feature that runs from -1 at `low` to 1 at `high`."""
    return Feature(name, -1.0, 1.0, f"{low:.4g} to {high:.4g} {measure}".strip())


def nearness(name: str, farthest: float = DIAGONAL) -> Feature:
    return span(f"{name}_proximity", farthest, 0.0, "m")


def _angle(name: str) -> tuple[Feature, ...]:
    return Feature(f"{name}_sin", -1.0, 1.0, "sine"), Feature(f"{name}_cos", -1.0, 1.0, "cosine")


def _mark(name: str) -> tuple[Feature, ...]:
    return *_angle(f"{name}_bearing"), nearness(name)


def _motion(name: str, fastest: float) -> tuple[Feature, ...]:
    return span(f"{name}_speed", 0.0, fastest, "m/cycle"), *_angle(f"{name}_course")


def low_features(players: int) -> tuple[Feature, ...]:
    others = [f"other_{slot}" for slot in range(1, players)]
    return (
        span("position_confidence", 0.0, 1.0, ""),
        span("velocity_confidence", 0.0, 1.0, ""),
        *_angle("drift"),
        span("speed", 0.0, OWN_SPEED, "m/cycle"),
        *_angle("body"),
        span("stamina", 0.0, STAMINA, ""),
        *map(flag, ("frozen", "hit_ball", "hit_player", "hit_post", "can_kick")),
        *(feature for name in GOAL_MARKS + MARK_NAMES for feature in _mark(name)),
        *(nearness(name, LENGTHWISE) for name in ("halfway_line", "goal_line")),
        *(nearness(name, CROSSWISE) for name in ("top_line", "bottom_line")),
        span("ball_confidence", 0.0, 1.0, ""),
        *_mark("ball"),
        span("ball_velocity_confidence", 0.0, 1.0, ""),
        *_motion("ball", BALL_SPEED),
        *(
            feature
            for name in others
            for feature in (*_mark(name), *_angle(f"{name}_body"), *_motion(name, OTHER_SPEED))
        ),
        *(Feature(f"{name}_unum", 0.0, 11.0, "shirt number", SHIRTS) for name in others),
        flag("acted"),
    )


@jit
def signed(share: float) -> float:
    return 2.0 * share - 1.0


@jit
def acted(player: Player) -> float:
    """Whether the latest command had an effect: a dash, a turn, or a touch of the ball."""
    return signed(1.0 * (player.touched or player.did == Kind.DASH or player.did == Kind.TURN))


@jit
def _write_direction(out: Floats, at: int, x: float, y: float) -> float:
    """Write a vector's sine and cosine, and return its length. The zero vector points ahead."""
    size = length(x, y)
    out[at], out[at + 1] = (y / size, x / size) if size > 0.0 else (0.0, 1.0)
    return size


@jit
def _write_mark(out: Floats, at: int, dx: float, dy: float, axis_x: float, axis_y: float) -> None:
    ahead, across = in_frame(dx, dy, axis_x, axis_y)
    out[at + 2] = proximity(_write_direction(out, at, ahead, across), DIAGONAL)


@jit
def observe_low(game: HalfField, params: Params, seat: int, out: Floats) -> None:
    world, me, ball = game.world, game.world.players[seat], game.world.ball
    axis_x, axis_y = unit(me.body)
    out[0] = out[1] = signed(me.confidence)
    ahead, across = in_frame(me.vx, me.vy, axis_x, axis_y)
    out[4] = signed(_write_direction(out, 2, ahead, -across) / OWN_SPEED)  # Body less course.
    out[5], out[6], out[7] = axis_y, axis_x, signed(me.stamina / STAMINA)
    flags = is_frozen(me), me.hit_ball, me.hit_player, me.hit_post, can_kick(me, ball, params)
    for index in range(len(flags)):
        out[8 + index] = 1.0 if flags[index] else -1.0

    posts = 0.0, -0.5 * params.goal_width, 0.5 * params.goal_width
    for index in range(len(posts) + len(MARKS)):
        x, y = (HALF_LENGTH, posts[index]) if index < len(posts) else MARKS[index - len(posts)]
        _write_mark(out, 13 + 3 * index, x - me.x, y - me.y, axis_x, axis_y)
    out[46], out[47] = proximity(me.x, LENGTHWISE), proximity(HALF_LENGTH - me.x, LENGTHWISE)
    out[48] = proximity(HALF_WIDTH + me.y, CROSSWISE)
    out[49] = proximity(HALF_WIDTH - me.y, CROSSWISE)

    out[50] = out[54] = signed(ball.confidence)
    _write_mark(out, 51, ball.x - me.x, ball.y - me.y, axis_x, axis_y)
    out[55] = signed(_write_direction(out, 56, ball.vx, ball.vy) / BALL_SPEED)

    others = len(world.players) - 1
    for index in range(len(world.players)):
        if index != seat:
            other, slot = world.players[index], slot_of(world, seat, index)
            at = FIRST_OTHER + PER_OTHER * slot
            _write_mark(out, at, other.x - me.x, other.y - me.y, axis_x, axis_y)
            out[at + 4], out[at + 3] = unit(other.body)
            out[at + 5] = signed(_write_direction(out, at + 6, other.vx, other.vy) / OTHER_SPEED)
            out[FIRST_OTHER + PER_OTHER * others + slot] = other.unum
    out[FIRST_OTHER + (PER_OTHER + 1) * others] = acted(me)
