"""The players that SB3 is compared with. Each makes itself ready to be scored."""

import subprocess
import sys
import time
from dataclasses import dataclass, field, replace
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from soccer_policies import automata, load
from soccer_policies.automata.methods import METHODS
from soccer_policies.baselines.learning import POINTS, Point, Probe
from soccer_policies.dribbler import learning as dribbling
from soccer_policies.evaluation import Actor, acting, at_random
from soccer_policies.experiments.runs import read_metrics
from soccer_policies.neuro_hassle import learner as hassling
from soccer_policies.neuro_hassle.settings import BEST
from soccer_policies.swarm.part import TunedPart


class Ready(NamedTuple):
    actor: Actor | None
    """None if scripts play every seat."""
    options: dict[str, Any]
    curve: list[Point]
    unit: str = ""
    """What the curve's steps count, if not decisions."""


@dataclass(frozen=True)
class Player:
    label: str

    def prepare(self, task: str, seed: int, probe: Probe) -> Ready:
        raise NotImplementedError


@dataclass(frozen=True)
class Random(Player):
    label: str = "Random"

    def prepare(self, task: str, seed: int, probe: Probe) -> Ready:
        return Ready(at_random(seed), {}, [])


@dataclass(frozen=True)
class Script(Player):
    options: dict[str, Any] = field(default_factory=dict)

    def prepare(self, task: str, seed: int, probe: Probe) -> Ready:
        return Ready(None, self.options, [])


@dataclass(frozen=True)
class Trained(Player):
    """What the task's own script in train/ makes, at its own budget."""

    def prepare(self, task: str, seed: int, probe: Probe) -> Ready:
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "train", task, "--seed", str(seed), "--out", folder]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            policy, metrics = load(folder), read_metrics(folder)
        if isinstance(policy, TunedPart):  # It plays as the task's script, and is tuned so.
            end = Point(metrics["train_episodes"], metrics["train_seconds"])
            return Ready(None, policy.task_options, [end], "attacks")
        end = Point(metrics["curve"][-1]["steps"], metrics["train_seconds"])
        return Ready(acting(policy), policy.task_options, [end])


class _Plotter:
    """Collects a curve, on a clock that stands still while the probe plays."""

    def __init__(self, probe: Probe) -> None:
        self.curve: list[Point] = []
        self._probe, self._seconds, self._started = probe, 0.0, time.process_time()

    def offer(self, policy: Any, steps: int, share_done: float) -> None:
        if share_done * POINTS >= len(self.curve) + 1:
            self._seconds += time.process_time() - self._started
            self.curve.append(Point(steps, self._seconds, score=self._probe(policy)))
            self._started = time.process_time()


@dataclass(frozen=True)
class NeuroHassle(Player):
    steps: int

    def prepare(self, task: str, seed: int, probe: Probe) -> Ready:
        settings = replace(BEST, steps=self.steps)
        learner = hassling.Learner(settings, seed)
        learner.compile()
        plotter = _Plotter(probe)

        def after_round() -> None:
            done = learner.rounds_done
            steps = done * settings.games * settings.round_steps
            plotter.offer(learner.policy, steps, done / learner.rounds)

        learner.train(after_round)
        return Ready(acting(learner.policy), settings.task_options, plotter.curve)


@dataclass(frozen=True)
class Dribbler(Player):
    steps: int

    def prepare(self, task: str, seed: int, probe: Probe) -> Ready:
        rounds = max(1, round(self.steps / dribbling.ROUND))
        learner = dribbling.Learner(dribbling.Settings(rounds), seed)
        probe(learner.dribbler())  # Compiles.
        plotter = _Plotter(probe)
        for done in range(1, rounds + 1):
            plotter.offer(learner.learn(done - 1), done * dribbling.ROUND, done / rounds)
        return Ready(acting(learner.dribbler()), {}, plotter.curve)


@dataclass(frozen=True)
class Automata(Player):
    method: str
    episodes: int

    def prepare(self, task: str, seed: int, probe: Probe) -> Ready:
        """Each point is a run of its own. A shorter run is the beginning of a longer one."""
        options, curve = {"threads": 1, **METHODS[self.method].options}, []
        automata.learn(1, 1, **options)  # Compiles.
        for halvings in reversed(range(POINTS - 2)):
            started = time.process_time()
            learned = automata.learn(1, max(1, self.episodes >> halvings), seed, **options)
            seconds = time.process_time() - started
            policy = automata.PassTables(learned.tables[0], seed)
            curve.append(Point(int(learned.kicks["judged"].sum()), seconds, score=probe(policy)))
        return Ready(acting(policy), {}, curve)
