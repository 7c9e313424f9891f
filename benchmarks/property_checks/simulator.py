"""Plays a batch of random scenes on the bare simulator, and checks every cycle."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fidelity_checks.recording import Records
from fidelity_checks.stepping import compiled, step
from property_checks.mirrors import (
    HALF_TURN,
    REFLECTION,
    alike,
    excuse,
    make_mirrorable,
    mirror_command,
    mirror_world,
)
from property_checks.players import choose
from property_checks.ranges import Fault, physics_fault, referee_fault
from property_checks.scenes import Trial, set_scene
from soccer_envs.sim.commands import Command
from soccer_envs.sim.params import Params, make_params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.records import check_records, copy_record, new_records
from soccer_envs.sim.referee import Notice, play_refereed_cycle
from soccer_envs.sim.world import Mode, World

SHORT_MATCH = {"half_time": 100}
UNMIRRORED = 0
AFTER_THE_END = 3  # Cycles.
AUDIT_EVERY = 1000  # Cycles between checks of every field against its declaration.


@dataclass
class Report:
    steps: int = 0
    faults: list[str] = field(default_factory=list)
    excused: Counter[str] = field(default_factory=Counter)  # Steps unlike their mirror's, by rule.
    calls: Records = field(default_factory=lambda: np.zeros(len(Mode) + len(Notice), np.int64))


class Batch:
    """Games of `seats` players. With `mirrored`, there is no noise and each cycle has a twin."""

    def __init__(
        self,
        games: int,
        seats: int,
        refereed: bool,
        mirrored: bool,
        seed: int,
        rules: Mapping[str, Any] | None = None,
    ) -> None:
        self.refereed, self.mirrored, self.cycle, self.report = refereed, mirrored, 0, Report()
        self.params = make_params(rules, noise=not mirrored, defaults=SHORT_MATCH)
        self.turned_params = self.params.copy()
        self.turned_params.nr_normal_halfs += 1
        self.worlds, self.starts, self.twins = (
            new_records(World, games, seats=seats) for _ in range(3)
        )
        self.blank = new_records(World, 1, seats=seats)
        self.commands, self.twin_commands = (
            new_records(Command, games * seats).reshape(games, 1, seats) for _ in range(2)
        )
        self.trials, self.faults = new_records(Trial, games, seats=seats), np.zeros(games, np.int64)
        rng = np.random.default_rng(seed)
        self.trials["dice"]["state"] = rng.integers(2**64, size=games, dtype=np.uint64)

    def play(self, cycles: int) -> Report:
        for cycle in range(cycles):
            self.play_cycle()
            if cycle % AUDIT_EVERY == 0 or cycle == cycles - 1:
                check_records(World, self.worlds)
        return self.report

    def play_cycle(self) -> None:
        mirror = (HALF_TURN, REFLECTION)[self.cycle % 2] if self.mirrored else UNMIRRORED
        worlds, params, refereed = self.worlds, self.params, self.refereed
        compiled(_prepare)(
            worlds, self.commands, self.starts, self.twins, self.twin_commands, self.trials,
            self.blank, refereed, mirror, params,
        )  # fmt: skip
        step(worlds, self.commands, params, refereed)
        if mirror != UNMIRRORED:
            twin_params = self.turned_params if mirror == HALF_TURN else params
            step(self.twins, self.twin_commands, twin_params, refereed)
        compiled(_check)(
            worlds, self.starts, self.twins, self.trials, refereed, mirror, params, self.faults,
            self.report.calls,
        )  # fmt: skip
        self.cycle += 1
        self.report.steps += len(worlds)
        for game in np.flatnonzero(self.faults):
            self._note(game, Fault(self.faults[game]), mirror)

    def _note(self, game: int, fault: Fault, mirror: int) -> None:
        if fault == Fault.UNLIKE_ITS_MIRROR:
            physics = play_refereed_cycle if self.refereed else play_cycle
            start = self.starts[game].copy()
            if rule := excuse(physics, start, self.commands[game, 0], self.params):
                self.report.excused[rule] += 1
                return
        self.report.faults.append(f"{fault.name.lower()} in game {game}, cycle {self.cycle}")
        self.trials["left"][game] = 0  # Or one fault would be reported in every cycle.


def _prepare(
    worlds: Records,
    commands: Records,
    starts: Records,
    twins: Records,
    twin_commands: Records,
    trials: Records,
    blank: Records,
    refereed: bool,
    mirror: int,
    params: Params,
) -> None:
    for game in range(len(worlds)):
        world, trial = worlds[game], trials[game]
        if trial.left <= 0:
            copy_record(world, blank[0])
            set_scene(world, trial, refereed, params)
        trial.left = min(trial.left - 1, AFTER_THE_END if world.mode == Mode.TIME_OVER else 2**30)
        for seat in range(len(world.players)):
            command = commands[game, 0, seat]
            choose(world, seat, trial.manners[seat], trial.dice, command)
            if mirror != UNMIRRORED:
                make_mirrorable(world.players[seat], command, mirror)
                copy_record(twin_commands[game, 0, seat], command)
                mirror_command(twin_commands[game, 0, seat], mirror)
        if mirror != UNMIRRORED:
            copy_record(starts[game], world)
            copy_record(twins[game], world)
            mirror_world(twins[game], mirror, False, params)


def _check(
    worlds: Records,
    starts: Records,
    twins: Records,
    trials: Records,
    refereed: bool,
    mirror: int,
    params: Params,
    faults: Records,
    calls: Records,
) -> None:
    for game in range(len(worlds)):
        world = worlds[game]
        fault = physics_fault(world, params)
        if refereed and fault == Fault.NONE:
            fault = referee_fault(world, trials[game], params)
        if mirror != UNMIRRORED and fault == Fault.NONE:
            mirror_world(twins[game], mirror, True, params)
            if not alike(starts[game], world, twins[game], mirror):
                fault = Fault.UNLIKE_ITS_MIRROR
        faults[game] = fault
        for index in range(world.referee.call_count):
            calls[world.referee.calls[index].word] += 1
