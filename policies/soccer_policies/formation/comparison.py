"""Tunes the learners, and measures their error, time, forgetting and settling."""

import time
from typing import Any

import numpy as np
import rich
from rich.progress import track
from rich.table import Table

from soccer_policies.formation.compiled import OUTFIELD
from soccer_policies.formation.examples import PITCH, Examples
from soccer_policies.formation.learners import METHODS, Artmap, Learner, Points, Settings
from soccer_policies.formation.policy import LearnedFormation
from soccer_policies.storage import Tensors

FORMS = {"ball": False, "ball+own": True}
JUDGED = (0, 6, 7)  # A centre back, the right half and the left wing stand for the team.
STRIDE = 5.0  # About as far as a player gets before it thinks its target over.
THOUGHTS = 40  # Strides in a walk.
AT_REST = 0.5  # Metres; less than the team's tightest tolerance.
BALLS, STARTS = 15, 2  # Still balls to walk for, and walks for each.
COLUMNS = {
    "error": "Error, m",
    "seconds": "CPU s",
    "forgetting": "Forgetting, m",
    "settled": "Settled",
    "apart": "Ends apart, m",
}

Learners = dict[int, Learner]


def new_learner(method: str, settings: Settings, seed: int) -> Learner:
    seeding = {"seed": seed} if method == "backprop" else {}  # The others draw nothing.
    learner: Learner = METHODS[method](**settings, **seeding)
    return learner


def taught(learners: Learners, examples: Examples, own: bool) -> Learners:
    return {player: it.learn(*examples.of(player, own)) for player, it in learners.items()}


def error(learners: Learners, examples: Examples, own: bool) -> float:
    """The mean distance from the predicted home to the true one."""
    misses = []
    for player, learner in learners.items():
        inputs, homes = examples.of(player, own)
        misses.append(np.linalg.norm(learner.predict(inputs) - homes, axis=1).mean())
    return float(np.mean(misses))


def tuned(method: str, examples: Examples, own: bool, seed: int) -> Settings:
    """The settings with the least error on a fifth of `examples`, having learned the rest."""
    lessons, checks = examples.split(np.random.default_rng([seed, 1]))

    def miss(settings: Settings) -> float:
        learners = {player: new_learner(method, settings, seed) for player in JUDGED}
        return error(taught(learners, lessons, own), checks, own)

    best: Settings = min(METHODS[method].choices(own), key=miss)
    return best


def settling(learner: Learner, balls: Points, starts: Points) -> tuple[float, float]:
    """Let a player walk to its home, again and again, from two starts for each still ball.

    Returns the share of walks that come to rest, and the mean distance between a pair's ends.
    """
    places, balls = starts.reshape(-1, 2), np.repeat(balls, STARTS, axis=0)
    moves = []
    for _ in range(THOUGHTS):
        way = learner.predict(np.hstack([balls, places])) - places
        moves.append(np.linalg.norm(way, axis=1))
        places = places + way * (STRIDE / np.maximum(moves[-1], STRIDE))[:, None]
    at_rest = np.max(moves[-5:], axis=0) < AT_REST
    return float(at_rest.mean()), float(np.linalg.norm(places[::2] - places[1::2], axis=1).mean())


def measure(method: str, examples: Examples, form: str, seed: int) -> dict[str, Any]:
    """One method on one split. Neither tuning nor learning sees the held-out examples."""
    random, own = np.random.default_rng([seed, 0]), FORMS[form]
    lessons, tests = examples.split(random)
    settings = tuned(method, lessons, own, seed)

    def untaught() -> Learners:
        return {player: new_learner(method, settings, seed) for player in JUDGED}

    started = time.process_time()
    learners = taught(untaught(), lessons, own)
    seconds = (time.process_time() - started) / len(JUDGED)
    result = {"settings": settings, "error": error(learners, tests, own), "seconds": seconds}

    # Learn the half of the examples with the ball farther back, and then only the other half.
    middle = np.median(lessons.balls[:, 0])
    is_old, old_tests = lessons.balls[:, 0] < middle, tests[tests.balls[:, 0] < middle]
    if is_old.any() and len(old_tests):
        halves = taught(untaught(), lessons[is_old], own)
        before = error(halves, old_tests, own)
        result["forgetting"] = error(taught(halves, lessons[~is_old], own), old_tests, own) - before

    if own:  # From the ball alone, a still ball is a still home.
        balls = random.choice(tests.balls, BALLS)
        starts = random.uniform(-PITCH, PITCH, (BALLS, STARTS, 2))
        walks = [settling(learner, balls, starts) for learner in learners.values()]
        result["settled"], result["apart"] = np.mean(walks, axis=0).tolist()
    return result


def staying_put(examples: Examples, seed: int) -> float:
    """The held-out error of calling a player's own position its home."""
    tests = examples.split(np.random.default_rng([seed, 0]))[1]
    return float(np.linalg.norm(tests.owns - tests.homes, axis=2)[:, JUDGED].mean())


def learn_formation(examples: Examples, form: str, settings: Settings) -> LearnedFormation:
    """A Fuzzy ARTMAP for each outfield player."""
    own = FORMS[form]
    maps = [Artmap(**settings).learn(*examples.of(player, own)) for player in range(OUTFIELD)]
    boxes, homes = zip(*(each.categories() for each in maps), strict=True)
    tensors: Tensors = {
        "boxes": np.concatenate(boxes, dtype=np.float32),
        "homes": np.concatenate(homes, dtype=np.float32),
        "players": np.repeat(np.arange(OUTFIELD, dtype=np.uint8), [len(it) for it in homes]),
    }
    return LearnedFormation(tensors, settings["own_weight"])


def compare_all(examples: Examples, seed: int) -> dict[str, dict[str, Any]]:
    """Measure every method with each form of inputs, and print the table."""
    results: dict[str, dict[str, Any]] = {form: {} for form in FORMS}
    table = Table("Inputs", "Method", *COLUMNS.values(), box=None)
    for form, method in track([(it, m) for it in results for m in METHODS], "Comparing"):
        found = results[form][method] = measure(method, examples, form, seed)
        table.add_row(form, method, *(f"{found[k]:.2f}" if k in found else "" for k in COLUMNS))
    rich.print(table)
    return results
