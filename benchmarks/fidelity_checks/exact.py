"""Replays a recording without noise, step by step, each from the recorded state.

Some of a step is random even so (tackles, fouls, the order of service), and the state has only six
digits. So a step is tried many times, and one try must match in full. Tries draw from the
simulator's own chances, so a result that it holds impossible never matches.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fidelity_checks.chances import count_fault
from fidelity_checks.recording import (
    MOTION,
    NAMES,
    Key,
    Recording,
    Records,
    Row,
    Verdict,
    field_of,
    load_state,
    read_commands,
    read_state,
)
from fidelity_checks.stepping import copies, step
from soccer_envs.sim.commands import Kind
from soccer_envs.sim.modes import is_ball_dead, mode_word
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.serving_commands import is_opponent_on_ball
from soccer_envs.sim.physics.tackling import tackle_probability
from soccer_envs.sim.pitch import POST_RADIUS, POST_X
from soccer_envs.sim.referee import announcements
from soccer_envs.sim.world import Mode

TOLERANCES = {
    "x": 3e-4, "y": 3e-4, "vx": 1e-4, "vy": 1e-4, "body": 2e-3, "neck": 2e-3,
    "stamina": 0.02, "effort": 2e-6, "recovery": 2e-6, "capacity": 1.1,
}  # fmt: skip
POST_TOLERANCE = 1e-3  # A bounce magnifies the rounding.
NUDGE = 1e-8
MEMORIES = 16
# Numbers of tries, and whether they start from anywhere within the rounding.
ROUNDS = ((2 * MEMORIES, False), (256, True), (1024, False), *[(2048, True)] * 16)
MORE_ROUNDS = [(2048, True)] * 100  # Where a random direction has to be hit upon.
MOST_FAULTS = 3
NO_POSTS = 1000.0  # As a goal's width.

State = dict[Key, Any]


def check_exact(recording: Recording) -> Verdict:
    replay, faults = _Replay(recording), []
    for number, row in enumerate(recording.rows, 1):
        if fault := replay.follow(row, first=number == 1):
            faults.append(f"row {number} ({row['tag']}): {fault}")
        if len(faults) == MOST_FAULTS:
            return Verdict(faults, f"stopped at row {number}")
    hits, chances = sum(hit for hit, _ in replay.tackles), [p for _, p in replay.tackles]
    notes = [f"{replay.rounded} by rounding"] if replay.rounded else []
    notes += [f"{hits} tackles of {sum(chances):.0f} expected"] if chances else []
    return Verdict(faults + count_fault("tackles", hits, chances), ", ".join(notes))


class _Replay:
    def __init__(self, recording: Recording) -> None:
        self.recording, self.rng = recording, np.random.default_rng(0)
        self.params, self.no_posts = recording.params(), recording.params()
        self.no_posts.goal_width = NO_POSTS
        self.blank = recording.blank_world()
        self.worlds = self.blank  # One for each hidden state that fits the rows so far.
        self.tackles: list[tuple[bool, float]] = []
        self.rounded = 0

    def follow(self, row: Row, first: bool) -> str | None:
        """Take one step, and describe the mismatch if there is one."""
        before, after = read_state(row["before"]), read_state(row["after"])
        starts = self._scene(before) if first or row["reset"] else self.worlds
        load_state(starts, before)
        for axis in "xy":  # Two things on one point may part any way, so offer the recorded one.
            shift = after["players", axis] - before["players", axis]
            starts["players"][f"v{axis}"] += NUDGE * shift
        commands, fault = read_commands(row), None
        for tries, by_rounding in self._tries(starts, commands, before, after):
            errors = _errors(tries, after)
            if row["reset"]:  # The server also reports what collided as the trainer set the scene.
                for key in (("players", "hit_ball"), ("players", "hit_player")):
                    errors[key] &= after[key] == 0
            wrong = sum(error.reshape(len(tries), -1).sum(axis=1) for error in errors.values())
            fitting = _distinct(tries, np.flatnonzero(wrong == 0))
            if matches := [i for i in fitting if self._words(tries[i]) == row["referee"]]:
                self._note_tackles(starts[0], tries[matches[0]], commands)
                self.worlds, self.rounded = tries[matches[:MEMORIES]], self.rounded + by_rounding
                return None
            if fault is None:
                best = int(np.argmin(wrong))
                self.worlds = tries[[best]]
                words = f"words {row['referee']}, simulated {self._words(tries[best])}"
                fault = "; ".join([*_describe(tries, best, errors, after)][:4]) or words
        return fault

    def _scene(self, before: State) -> Records:
        """A world that the trainer has just set up."""
        worlds = copies(self.blank, 1, self.rng)
        referee, mode = worlds[0].referee, before[("mode",)]
        referee.anchor_x, referee.anchor_y = before["ball", "x"], before["ball", "y"]
        referee.indirect = mode == Mode.INDIRECT_FREE_KICK
        by_start = self.recording.header["name"] == "exact_referee_halves"
        referee.steps = int(by_start and mode == Mode.KICK_OFF)  # `(start)` costs it one step.
        return worlds

    def _tries(
        self, starts: Records, commands: Records, before: State, after: State
    ) -> Iterator[tuple[Records, bool]]:
        """Ever more results of the step, and whether they lean on rounding."""
        refereed = self.recording.refereed
        variants: list[tuple[float, Params]] = [(0.0, self.params)]
        if not refereed:  # Nothing is hidden, and one try mostly does.
            yield self._try(starts, 1, False, commands, *variants[0]), False
        rounds = list(ROUNDS)
        for number, (count, blurred) in enumerate(rounds):
            for index, variant in enumerate(variants):
                tries = self._try(starts, count, blurred, commands, *variant)
                yield tries, blurred or index > 0
                if number == index == 0 and _hit_post(tries).any():
                    variants += self._post_variants(tries, before, after)
                if (
                    number == index == 0
                    and len(np.unique(tries["players"]["x"], axis=0)) > MEMORIES
                ):
                    rounds += MORE_ROUNDS

    def _try(
        self,
        starts: Records,
        count: int,
        blur: bool,
        commands: Records,
        push: float,
        moving: Params,
    ) -> Records:
        tries = copies(starts, count, self.rng)
        if blur:
            present = np.flatnonzero(starts[0].players["active"])
            for name in MOTION:
                tries["ball"][name] = self._blurred(tries["ball"][name])
            for name in (*MOTION, "body", "stamina", "effort"):
                tries["players"][name][:, present] = self._blurred(
                    tries["players"][name][:, present]
                )
        step(tries, commands, self.params, self.recording.refereed, push, moving)
        return tries

    def _blurred(self, values: Records) -> Records:
        rounding = 5e-6 * 10.0 ** np.floor(np.log10(np.abs(values[0]) + 1e-300))
        return values + (values != 0.0) * rounding * self.rng.uniform(-1.0, 1.0, values.shape)

    def _post_variants(
        self, tries: Records, before: State, after: State
    ) -> list[tuple[float, Params]]:
        """What else the server's last bit makes of a start inside a post, or a path on an axis."""
        variants = [(1.01, self.params)]
        for thing, size in (("ball", self.params.ball_size), ("players", self.params.player_size)):
            hit, x, y = tries[thing]["hit_post"].any(axis=0), before[thing, "x"], before[thing, "y"]
            post_y = 0.5 * self.params.goal_width + POST_RADIUS
            if np.any(hit & (np.hypot(abs(x) - POST_X, abs(y) - post_y) < POST_RADIUS + size)):
                variants.append((1.0, self.no_posts))
            if np.any(hit & ((x == after[thing, "x"]) | (y == after[thing, "y"]))):
                variants.append((0.0, self.no_posts))
        return variants

    def _words(self, world: Any) -> list[str]:
        if self.recording.refereed:
            return announcements(world)
        catchers = world.players[(world.players["did"] == Kind.CATCH) & world.players["touched"]]
        return [mode_word(Mode.GOALIE_CATCH_BALL, side) for side in catchers["side"]]

    def _note_tackles(self, start: Any, end: Any, commands: Records) -> None:
        params, did = self.params, end.players["did"]
        for seat in np.flatnonzero((did == Kind.TACKLE) | (did == Kind.FOUL)):
            direction = commands["first"][commands["kind"][:, seat] == did[seat], seat][0]
            if is_ball_dead(start.mode) or abs(direction) >= 180.0:  # A hit looks like a miss.
                continue
            player = start.players[seat]
            foul = did[seat] == Kind.FOUL and any(
                is_opponent_on_ball(start, player, other, params) for other in start.players
            )
            exponent = params.foul_exponent if foul else params.tackle_exponent
            chance = tackle_probability(player, start.ball, exponent, params)
            self.tackles.append((bool(end.players[seat].touched), chance))


def _hit_post(tries: Records) -> Records:
    return tries["ball"]["hit_post"] | tries["players"]["hit_post"].any(axis=1)


def _errors(tries: Records, after: State) -> dict[Key, Records]:
    """By field, where each try misses the recorded value."""
    errors, bounced, present = {}, _hit_post(tries), after["players", "active"] > 0
    for key, recorded in after.items():
        gap, tolerance = field_of(tries, key) - recorded, TOLERANCES.get(key[-1], 0.0)
        if key[-1] in ("body", "neck"):
            gap = (gap + 180.0) % 360.0 - 180.0
        if key[-1] in MOTION:
            tolerance = np.where(bounced, POST_TOLERANCE, tolerance)
        errors[key] = ~(tolerance >= np.abs(gap).T).T
        if key[0] == "players" and key[1] != "active":
            errors[key] &= present
    if (
        after[("mode",)] == Mode.BEFORE_KICK_OFF
    ):  # From the wrong half it lands anywhere in its own.
        scattered = np.ptp(tries["players"]["x"], axis=0) > 1.0
        at_home = tries[0].players["side"] * after["players", "x"] <= 0.0
        for name in ("x", "y"):
            errors["players", name] &= ~(scattered & at_home)
    return errors


def _distinct(tries: Records, indices: Records) -> list[int]:
    """One of the `indices` for each state of the referee's memory, its coordinates apart."""
    memories = tries["referee"][indices]
    whole = [name for name in memories.dtype.names if memories.dtype[name].kind in "ib"]
    bans = tries["players"]["catch_ban"][indices]
    keys = zip(memories[whole].tolist(), memories["calls"], bans, indices, strict=True)
    return list({(a, b.tobytes(), c.tobytes()): int(i) for a, b, c, i in keys}.values())


def _describe(
    tries: Records, index: int, errors: dict[Key, Records], after: State
) -> Iterator[str]:
    for key, error in errors.items():
        recorded, simulated = np.ravel(after[key]), np.ravel(field_of(tries, key)[index])
        for seat in np.flatnonzero(error[index]):
            name = f"{NAMES[seat]} {key[1]}" if key[0] == "players" else " ".join(key)
            yield f"{name} {recorded[seat]:g}, simulated {simulated[seat]:g}"
