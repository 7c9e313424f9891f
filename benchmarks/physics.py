"""Times one cycle of the simulator alone, on one core: `python benchmarks/physics.py`.

Players follow a recorded tape of commands, so the figures hold no decisions and no observations.
"""

import time
from typing import Annotated

import numba
import numpy as np
from rich.console import Console
from rich.table import Table

from soccer_envs.sim.commands import (
    Command,
    dash_command,
    kick_command,
    no_command,
    store_command,
    turn_command,
)
from soccer_envs.sim.geometry import distance
from soccer_envs.sim.jit import OPTIONS
from soccer_envs.sim.params import make_params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.records import SEATS, Array, Record, copy_record, new_records
from soccer_envs.sim.referee import play_refereed_cycle
from soccer_envs.sim.world import LEFT, RIGHT, World, bearing, can_kick, put

TAPE = 200
REPEATS = 50
TRIALS = 30


class Frame(Record):
    world: World
    commands: Annotated[Array[Command], SEATS]


def chase_or_roam(world, seat, params, rng):
    """The player nearest the ball on each side goes for it, and the others run about."""
    player, ball = world.players[seat], world.ball
    if can_kick(player, ball, params):
        return kick_command(rng.uniform(10, 60), rng.uniform(-60, 60))
    mates = [other for other in world.players if other.side == player.side]
    if distance(player, ball) > min(distance(mate, ball) for mate in mates):
        return turn_command(rng.uniform(-180, 180)) if rng.random() < 0.25 else dash_command(40.0)
    angle = bearing(player, ball)
    return turn_command(angle) if abs(angle) > 15 else dash_command(70.0)


def record_tape(step, seats, moving, params):
    rng, tape = np.random.default_rng(0), new_records(Frame, TAPE + 1, seats=seats)
    for seat, player in enumerate(tape[0].world.players):
        player.side, player.unum, player.active = (LEFT, RIGHT)[seat % 2], 1 + seat // 2, True
        reach = 5.0 if seat < 2 else 30.0
        put(player, *rng.uniform(-reach, reach, 2))
        refresh(player, params)
    for cycle in range(TAPE):
        frame = tape[cycle]
        for seat in range(seats):
            command = (
                chase_or_roam(frame.world, seat, params, rng) if seat < moving else no_command()
            )
            store_command(frame.commands[seat], command)
        step(tape[cycle:], params, 1, 1, tape[cycle + 1 :])
    return tape


def measure(physics, seats, moving):
    """Seconds to compile, and nanoseconds a cycle in the best of several trials."""

    @numba.njit(**OPTIONS)
    def replay(tape, params, cycles, repeats, out):
        for _ in range(repeats):
            copy_record(out[0], tape[0])
            for cycle in range(cycles):
                physics(out[0].world, tape[cycle].commands, params)

    params, spare = make_params(), new_records(Frame, 1, seats=seats)
    started = time.process_time()
    replay(spare, params, 0, 0, spare)
    compiling = time.process_time() - started
    tape, best = record_tape(replay, seats, moving, params), np.inf
    for _ in range(TRIALS):
        started = time.process_time()
        replay(tape, params, TAPE, REPEATS, spare)
        best = min(best, time.process_time() - started)
    return compiling, 1e9 * best / (TAPE * REPEATS)


def main():
    table = Table("World", "ns a cycle", "Bytes", "Seconds to compile")
    for name, physics, seats, moving in (
        ("Duel: 3 seats, one at rest", play_cycle, 3, 2),
        ("Match: 22 seats, refereed", play_refereed_cycle, 22, 22),
    ):
        compiling, nanoseconds = measure(physics, seats, moving)
        size = new_records(World, 1, seats=seats).itemsize
        table.add_row(name, f"{nanoseconds:.0f}", str(size), f"{compiling:.1f}")
    Console().print(table)


if __name__ == "__main__":
    main()
