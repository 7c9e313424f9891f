"""The loop that every task runs in.

These functions are templates: `compiler.kernel` copies them with `task` standing for one task's
hooks and constants. Kernels work on the games from `start` to `stop`, so threads can share a batch.
The calls into `limited_vision` and `thinking` compile to nothing unless their options are on.
"""

from typing import Any

from numpy.typing import NDArray

from soccer_envs.runner.compiler import task, template
from soccer_envs.runner.limited_vision import (
    imagine,
    keep_truth,
    know_start,
    show_belief,
    show_truth,
    simulate_senses,
    turn_head,
)
from soccer_envs.runner.observing import LANES, observe_abreast, scale_features, write_features
from soccer_envs.runner.results import Autoreset, LookAhead, Step
from soccer_envs.runner.setup import NETWORK, SCRIPTED, Setup
from soccer_envs.runner.thinking import let_networks_choose, play_continuous, play_discrete
from soccer_envs.sim.commands import no_command, store_command
from soccer_envs.sim.hints import prefetch
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import fork
from soccer_envs.sim.records import copy_record
from soccer_envs.tasks.definition import Game, Outcome

Rows = NDArray[Any]


@template
def begin(game: Game, setup: Setup) -> None:
    # Each episode has streams of its own, so a start never depends on how earlier play went.
    copy_record(game, setup.blank, task.MEMORY_OFFSET)
    fork(game.dice, game.episodes)
    fork(game.world.noise, game.episodes)
    task.place(game, setup.params)
    task.survey(game, setup.params)
    know_start(game, setup)


@template
def give_command(game: Game, setup: Setup, seat: int, actions: Rows) -> None:
    """Under limited vision, this leaves the seat's belief in `game.world`."""
    show_belief(game, setup, seat)
    agent = setup.agent_of[seat]
    if agent == NETWORK or not game.world.players[seat].active:
        command = no_command()
    elif agent == SCRIPTED:
        command = task.script(game, setup.params, seat)
    else:
        command = task.commands(game, setup.params, seat, actions[agent])
    store_command(game.commands[seat], command)
    play_discrete(game, setup, seat)
    play_continuous(game, setup, seat)
    turn_head(game, setup, seat)


@template
def give_commands(game: Game, setup: Setup, actions: Rows) -> None:
    let_networks_choose(game, setup)
    keep_truth(game)
    for seat in range(len(game.commands)):
        give_command(game, setup, seat, actions)
    show_truth(game, setup)


@template
def close_cycle(game: Game, params: Params) -> None:
    game.cycle += 1
    task.survey(game, params)
    game.outcome = task.judge(game, params, game.rewards)
    if game.outcome == Outcome.RUNNING and game.cycle >= task.MAX_CYCLES:
        game.outcome = Outcome.TRUNCATED


@template
def open_step(game: Game) -> None:
    game.steps += 1
    for seat in range(len(game.rewards)):
        game.rewards[seat] = 0.0


@template
def step_is_over(game: Game, setup: Setup) -> bool:
    if game.outcome != Outcome.RUNNING or setup.by_cycle:
        return True
    if not task.decides(game, setup.params):
        return False
    goes_on = setup.by_episode and game.steps < setup.max_steps
    game.steps += goes_on
    return not goes_on


@template
def report_ending(game: Game, setup: Setup, cycles: int, out: Step, row: int) -> None:
    # Like Gymnasium's TimeLimit, a caller's limit truncates even a step that also terminates.
    at_limit = game.steps >= setup.max_steps
    if at_limit and game.outcome == Outcome.RUNNING:
        game.outcome = Outcome.TRUNCATED
    timed_out = task.TIMEOUT_TRUNCATES and game.outcome == Outcome.TIMEOUT
    cut_short = timed_out or game.outcome == Outcome.TRUNCATED
    out.terminated[row] = game.outcome != Outcome.RUNNING and not cut_short
    out.truncated[row] = cut_short or at_limit
    out.outcomes[row] = game.outcome
    out.cycles[row] = cycles
    for agent in range(setup.agent_count):
        out.rewards[row, agent] = game.rewards[setup.seat_of[agent]]


@template
def report_senses(game: Game, setup: Setup, observations: Rows, masks: Rows) -> None:
    keep_truth(game)
    for agent in range(setup.agent_count):
        seat = setup.seat_of[agent]
        show_belief(game, setup, seat)
        task.observe(game, setup.params, seat, observations[agent])
        task.mask(game, setup.params, seat, masks[agent])
    show_truth(game, setup)
    for agent in range(setup.agent_count):  # Last, as reading back what was just written is slow.
        scale_features(observations[agent])


@template
def reset(games: Rows, setups: Rows, chosen: Rows, out: Step, start: int, stop: int) -> None:
    """Begin an episode in the chosen games, and observe all."""
    setup = setups[0]
    for row in range(start, stop):
        if chosen[row]:
            begin(games[row], setup)
        else:  # It may come from an edited snapshot.
            task.survey(games[row], setup.params)
        report_senses(games[row], setup, out.observations[row], out.masks[row])


@template
def step(games: Rows, setups: Rows, actions: Rows, out: Step, start: int, stop: int) -> None:
    setup = setups[0]
    singly = stop - (stop - start) % LANES if task.ABREAST else start
    for row in range(start, stop):
        game = games[row]
        prefetch(games[min(row + 1, stop - 1)])
        prefetch(out.observations[row])
        if game.outcome != Outcome.RUNNING:  # Only NEXT_STEP gets here.
            begin(game, setup)
        else:
            open_step(game)
        first_cycle = game.cycle
        while game.steps > 0:
            give_commands(game, setup, actions[row])
            task.physics(game.world, game.commands, setup.params)
            close_cycle(game, setup.params)
            simulate_senses(game, setup)
            if step_is_over(game, setup):
                break
        report_ending(game, setup, game.cycle - first_cycle, out, row)
        if game.outcome != Outcome.RUNNING and setup.autoreset == Autoreset.SAME_STEP:
            report_senses(game, setup, out.finals[row], out.masks[row])
            begin(game, setup)
        if row >= singly:
            report_senses(game, setup, out.observations[row], out.masks[row])
        elif (row + 1 - start) % LANES == 0:
            observe_abreast(games[row + 1 - LANES :], setup, out.observations[row + 1 - LANES :])


@template
def look_ahead(
    games: Rows,
    setups: Rows,
    seat: int,
    actions: Rows,
    copies: Rows,
    out: LookAhead,
    start: int,
    stop: int,
) -> None:
    """Play each action for one noise-free cycle on a copy, while every other player coasts."""
    params, copy = setups[0].quiet, copies[start]
    for row in range(start, stop):
        for column in range(actions.shape[1]):
            copy_record(copy, games[row])
            imagine(copy, setups[0], seat)
            # The true streams would give away whether a tackle is about to succeed.
            copy.dice.state = copy.world.noise.state = 0
            open_step(copy)
            for other in range(len(copy.commands)):
                store_command(copy.commands[other], no_command())
            command = task.commands(copy, params, seat, actions[row, column])
            store_command(copy.commands[seat], command)
            task.physics(copy.world, copy.commands, params)
            close_cycle(copy, params)
            write_features(copy, params, seat, out.observations[row, column])
            out.rewards[row, column] = copy.rewards[seat]
            out.outcomes[row, column] = copy.outcome
            before, after = games[row].world.players[seat], copy.world.players[seat]
            out.stamina_spent[row, column] = before.stamina - after.stamina
