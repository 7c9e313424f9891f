"""A task that has no source file compiles, says so once, and then comes from the disk cache."""

import os
import subprocess
import sys

PROGRAM = """
from soccer_envs.runner import Runner
from soccer_envs.sim.commands import no_command
from soccer_envs.sim.jit import jit
from soccer_envs.tasks.definition import Feature, Game, Outcome, Task, teams

def observe(game, params, seat, out):
    out[0] = 7.0

task = Task(
    "typed", 0, Game, teams(1, 0), 1, (Feature("seven", 0.0, 9.0, "m"),),
    place=jit(lambda game, params: None),
    commands=jit(lambda game, params, seat, action: no_command()),
    judge=jit(lambda game, params, rewards: Outcome.RUNNING),
    observe=jit(observe),
)
print(Runner(task).reset().observations.item())
"""


def test_a_task_from_stdin_or_the_command_line_compiles_once(tmp_path):
    def run(*arguments, **more):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, *arguments], capture_output=True, text=True, env=environment, **more
        )
        return done.stdout, done.stderr

    notice = "soccer_envs: compiling reset of typed; this happens once\n"
    assert run("-", input=PROGRAM) == ("7.0\n", notice)
    assert run("-c", PROGRAM) == ("7.0\n", "")
