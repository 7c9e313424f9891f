"""Cycles a second on rcssserver: through our interfaces, and with clients that do nothing else."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

import gymnasium
import numpy as np
import psutil
import tyro
from rich.console import Console
from rich.table import Table
from scipy import stats

import soccer_envs  # noqa: F401
from soccer_envs.server.client import Client
from soccer_envs.server.launch import PrivateServer
from soccer_envs.server.link import LOOPBACK, Link
from soccer_envs.server.protocol import THINK, write_init
from soccer_envs.server.settings import needed_settings

Rates = tuple[float, float]  # Cycles a wall second, and a CPU second of both sides together.


def trivial(seconds: float, size: int) -> Rates:
    """`size` players a side and a trainer in one process, which send commands and parse nothing."""
    with ExitStack() as stack:
        server = stack.enter_context(closing(PrivateServer(needed_settings(refereed=True))))
        trainer = stack.enter_context(closing(Link((LOOPBACK, server.coach_port))))
        trainer.greet(b"(init (version 19))", server.check)
        players = []
        for team in ["Left"] * size + ["Right"] * size:
            client = Client((LOOPBACK, server.port))
            players.append(stack.enter_context(closing(client.link)).socket)
            client.join(write_init(team), server.check)
        trainer.send(b"(eye on)")
        trainer.send(b"(change_mode play_on)")
        for each in (trainer.socket, *players):
            each.setblocking(True)

        def cycle(command: bytes) -> None:
            for each in (*players, trainer.socket):
                while each.recv(8192) != THINK:
                    pass
            for each in players:
                each.send(command)
            trainer.socket.send(b"(done)\0")

        for _ in range(50):  # While the clock is 0, a cycle sleeps.
            cycle(b"(done)\0")
        return rate(
            lambda: cycle(b"(dash 30)(done)\0") or cycle(b"(turn 30)(done)\0") or 2, seconds
        )


def single(seconds: float, task: str, **options: object) -> Rates:
    """Random actions. Resets count towards the time, but their cycles are not counted."""
    with closing(gymnasium.make(task, backend="server", **options)) as env:
        env.reset(seed=0)
        actions = iter(np.random.default_rng(0).integers(env.action_space.n, size=10**6).tolist())

        def step() -> int:
            _, _, terminated, truncated, info = env.step(next(actions))
            if terminated or truncated:
                env.reset()
            return info.get("cycles", 1)

        step()
        return rate(step, seconds)


def batch(seconds: float, servers: int) -> Rates:
    options = {"backend": "server", "autoreset_mode": "SameStep"}
    with closing(gymnasium.make_vec("Soccer/Hassle-v0", servers, **options)) as envs:
        envs.reset(seed=0)
        envs.step(envs.action_space.sample())
        return rate(lambda: len(envs.step(envs.action_space.sample())[1]), seconds)


def cpu_seconds() -> float:
    children = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def rate(play: Callable[[], int], seconds: float) -> Rates:
    used, started, cycles = cpu_seconds(), time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        cycles += play()
    return cycles / elapsed, cycles / (cpu_seconds() - used)


def main(seconds: float = 3.0, repeats: int = 5, servers: int = 4, match: bool = False) -> None:
    """Print cycles a second, with 95% intervals. The cases take turns.

    Args:
        seconds: For each case in each repeat.
        repeats: At least 2.
        servers: In the vector env.
        match: Also measure 11 against 11.
    """
    duel, teams = "trivial clients, 1v1", "trivial clients, 11v11"
    cases = {
        duel: (partial(trivial, size=1), duel),
        "gymnasium.make, hassle": (partial(single, task="Soccer/Hassle-v0"), duel),
        f"gymnasium.make_vec, hassle, {servers} servers": (partial(batch, servers=servers), duel),
    }
    if match:
        cases[teams] = partial(trivial, size=11), teams
        cases["gymnasium.make, match"] = partial(single, task="Soccer/Match-v0"), teams
    rates: dict[str, list[Rates]] = {name: [] for name in cases}
    for _ in range(repeats):
        for name, (measure, _) in cases.items():
            rates[name].append(measure(seconds))
    table = Table("case", "per wall second", "of trivial", "per CPU second", "of trivial")
    for name, (_, baseline) in cases.items():
        means, bases = np.mean(rates[name], axis=0), np.mean(rates[baseline], axis=0)
        spreads, cells = stats.sem(rates[name]) * stats.t.ppf(0.975, repeats - 1), []
        for mean, spread, base in zip(means, spreads, bases, strict=True):
            cells += f"{mean:,.0f} ± {spread:,.0f}", f"{mean / base:.2f}"
        table.add_row(name, *cells)
    Console(width=120).print(table)


if __name__ == "__main__":
    tyro.cli(main)
