"""What a seat observes. Everything is turned so that its side attacks +x."""

from collections.abc import Callable

from soccer_envs.sim.geometry import in_frame, length, unit
from soccer_envs.sim.hints import rarely
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import CYCLES_PER_SECOND, Params
from soccer_envs.sim.physics.tackling import tackle_probability
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import Mode, Player, can_kick
from soccer_envs.skills.interception import HORIZON
from soccer_envs.skills.team import squad_of
from soccer_envs.skills.team.memory import is_barred
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.features import shares, signed
from soccer_envs.tasks.match.game import Match

NEAR = 3.0


OWN_FEATURES = (
    *signed("x y", 60.0, "m"),
    *signed("vx vy", 1.2, "m/cycle"),
    *signed("body_cos body_sin", 1.0, "ratio"),
    *shares("stamina"),
    Feature("frozen", 0.0, 10.0, "cycles", 10.0),
    *shares("active goalie can_kick is_fastest barred", "flag"),
    *shares("tackle_odds"),
    *signed("role", 1.0, "ratio"),
    *signed("ball_x ball_y", 60.0, "m"),
    *signed("ball_vx ball_vy", 3.0, "m/cycle"),
    *signed("ball_dx ball_dy", 120.0, "m", 30.0),
    *signed("ball_cos ball_sin", 1.0, "ratio"),
    *signed("ball_ahead ball_across", NEAR, "m"),
    *shares("ball_confidence"),
    Feature("own_cycles", 0.0, HORIZON + 1.0, "cycles", 20.0),
    Feature("rival_cycles", 0.0, HORIZON + 1.0, "cycles", 20.0),
    *signed("own_offside_x rival_offside_x", 60.0, "m"),
    *signed("restart", 1.0, "side"),
    *signed("lead", 10.0, "goals", 5.0),
    *shares("time_left"),
)
OWN = len(OWN_FEATURES)
EACH = 5


def features(size: int) -> tuple[Feature, ...]:
    """The features for sides of up to `size` players."""
    others = [f"mate_{rank}" for rank in range(1, size)]
    others += [f"rival_{rank}" for rank in range(1, size + 1)]
    return OWN_FEATURES + tuple(
        feature
        for name in others
        for feature in (
            *signed(f"{name}_dx {name}_dy", 120.0, "m", 30.0),
            *signed(f"{name}_vx {name}_vy", 1.2, "m/cycle"),
            *shares(f"{name}_confidence"),
        )
    )


@jit
def _observe_self(game: Match, params: Params, seat: int, out: Floats) -> None:
    world, me = game.world, game.world.players[seat]
    ball, side = world.ball, me.side
    own, rivals, sign = squad_of(game, side), squad_of(game, -side), float(side)
    axis_x, axis_y = unit(me.body)
    out[0], out[1], out[2], out[3] = sign * me.x, sign * me.y, sign * me.vx, sign * me.vy
    out[4], out[5] = sign * axis_x, sign * axis_y
    out[6], out[7] = me.stamina / params.stamina_max, max(me.tackle, me.charged)
    out[8], out[9], out[10] = me.active, me.goalie, can_kick(me, ball, params)
    out[11], out[12] = own.fastest == seat, is_barred(game, seat, seat)
    out[13] = tackle_probability(me, ball, params.tackle_exponent, params)
    out[14] = (2 * (seat - own.first) + 1) / (own.stop - own.first) - 1.0

    dx, dy = ball.x - me.x, ball.y - me.y
    ahead, across = in_frame(dx, dy, axis_x, axis_y)
    nearness = 1.0 / (length(dx, dy) + 1e-9)
    out[15], out[16] = sign * ball.x, sign * ball.y
    out[17], out[18], out[19], out[20] = sign * ball.vx, sign * ball.vy, sign * dx, sign * dy
    out[21], out[22], out[23], out[24] = ahead * nearness, across * nearness, ahead, across
    out[25], out[26], out[27] = ball.confidence, own.cycles, rivals.cycles
    out[28], out[29] = sign * own.offside_x, sign * rivals.offside_x
    out[30] = 0 if world.mode == Mode.PLAY_ON else side * game.survey.owner
    out[31] = side * (world.left_score - world.right_score)
    full_time = CYCLES_PER_SECOND * params.half_time * params.nr_normal_halfs
    out[32] = 1.0 - world.time / (min(full_time, game.duration) if full_time > 0 else game.duration)


@jit
def _observe_other(me: Player, other: Player, sign: float, out: Floats, at: int) -> None:
    confidence = other.confidence
    if rarely(not other.active):
        sign = confidence = 0.0
    out[at], out[at + 1] = sign * (other.x - me.x), sign * (other.y - me.y)
    out[at + 2], out[at + 3] = sign * other.vx, sign * other.vy
    out[at + 4] = confidence


def observer(left: int, right: int) -> Callable[[Match, Params, int, Floats], None]:
    size = max(left, right)

    @jit
    def observe(game: Match, params: Params, seat: int, out: Floats) -> None:
        players = game.world.players
        me, first, other = players[seat], 0 if seat < left else left, left if seat < left else 0
        mates, rivals = (left - 1, right) if seat < left else (right - 1, left)
        sign = float(me.side)
        _observe_self(game, params, seat, out)
        if left != right:  # The smaller side is made up with absent players.
            for index in range(OWN, OWN + EACH * (2 * size - 1)):
                out[index] = 0.0
        for rank in range(mates):
            mate = first + rank + (first + rank >= seat)
            _observe_other(me, players[mate], sign, out, OWN + EACH * rank)
        for rank in range(rivals):
            _observe_other(me, players[other + rank], sign, out, OWN + EACH * (size - 1 + rank))

    return observe
