"""Limited vision for any task: each seat's hooks run with its belief in place of the world."""

from dataclasses import replace
from functools import cache
from typing import Annotated

from soccer_envs.runner.compiler import task, vision_template
from soccer_envs.runner.setup import Setup
from soccer_envs.sim.commands import View, store_command
from soccer_envs.sim.random import fork
from soccer_envs.sim.records import SEATS, Array, copy_record, fields_of
from soccer_envs.sim.tracker.belief import Belief
from soccer_envs.sim.tracker.update import start_aware, start_unaware, update_belief
from soccer_envs.sim.vision.eyes import Eyes
from soccer_envs.sim.vision.perception import sense
from soccer_envs.sim.vision.senses import Senses
from soccer_envs.sim.world import World
from soccer_envs.skills.looking import look_around
from soccer_envs.tasks.definition import Game, Task


class SightedGame(Game):
    """What limited vision adds to a task's game."""

    beliefs: Annotated[Array[Belief], SEATS]
    eyes: Annotated[Array[Eyes], SEATS]
    senses: Senses  # Each seat's in turn.
    truth: World  # The true world, while `world` holds a belief.


@cache  # Kernels are looked up by the task's identity.
def with_limited_vision(definition: Task) -> Task:
    if definition.limited_vision:
        return definition
    added = SightedGame.__annotations__
    if taken := sorted(added.keys() & fields_of(definition.game).keys()):
        raise ValueError(f"Task {definition.name!r} has fields that limited vision needs: {taken}")
    game = type(definition.game.__name__, (definition.game,), {"__annotations__": added})
    return replace(definition, game=game, limited_vision=True)


@vision_template
def know_start(game: SightedGame, setup: Setup) -> None:
    """Let every seat know the start that stands in `game.world`."""
    for seat in range(len(game.beliefs)):
        start_aware(game.beliefs[seat], seat, setup.blank.world, game.world, setup.params)


@vision_template
def know_nothing(game: SightedGame, setup: Setup, seat: int) -> None:
    start_unaware(game.beliefs[seat], seat, setup.blank.world)


@vision_template
def believe(game: SightedGame, setup: Setup, seat: int, senses: Senses) -> None:
    """Take one cycle's senses into a seat's belief, whether simulated or read from a server."""
    command = game.commands[seat]
    update_belief(game.beliefs[seat], seat, command, senses, setup.params, setup.quiet)


@vision_template
def simulate_senses(game: SightedGame, setup: Setup) -> None:
    for seat in range(len(game.beliefs)):
        if game.world.players[seat].active:
            eyes = game.eyes[seat]
            # Derived from the physics' stream without drawing on it: seeing changes no play.
            eyes.noise.state = game.world.noise.state ^ (game.cycle * len(game.eyes) + seat)
            fork(eyes.noise, eyes.noise)
            sense(game.world, seat, eyes, setup.params, game.senses)
            believe(game, setup, seat, game.senses)
        else:
            game.beliefs[seat].world.players[seat].active = False


@vision_template
def keep_truth(game: SightedGame) -> None:
    copy_record(game.truth, game.world)


@vision_template
def show_belief(game: SightedGame, setup: Setup, seat: int) -> None:
    copy_record(game.world, game.beliefs[seat].world)
    task.survey(game, setup.params)


@vision_template
def imagine(copy: SightedGame, setup: Setup, seat: int) -> None:
    """Turn a copy of a game into the game as a seat believes it to be."""
    show_belief(copy, setup, seat)
    # A judge remembers the truth, such as the ball's last place, and rewards would give it away.
    task.judge(copy, setup.quiet, copy.rewards)


@vision_template
def show_truth(game: SightedGame, setup: Setup) -> None:
    copy_record(game.world, game.truth)
    task.survey(game, setup.params)


@vision_template
def turn_head(game: SightedGame, setup: Setup, seat: int) -> None:
    """Look around, unless the seat's command has a neck turn or a view width of its own."""
    command = game.commands[seat]
    if command.neck == 0.0 and command.view_width == View.UNCHANGED:
        store_command(command, look_around(game.beliefs[seat], seat, command, setup.params))
