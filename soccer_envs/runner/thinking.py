"""The loop's part for seats that networks play. In a task without them it compiles to nothing."""

import math
from typing import Any

from soccer_envs.runner.compiler import task, template, template_if
from soccer_envs.runner.limited_vision import keep_truth, show_belief, show_truth
from soccer_envs.runner.networks import MOST_UNITS
from soccer_envs.runner.observing import write_features
from soccer_envs.runner.setup import NETWORK
from soccer_envs.sim.commands import store_command
from soccer_envs.sim.geometry import clamp
from soccer_envs.skills.network import dense
from soccer_envs.tasks.definition import Continuous

discrete_template = template_if(lambda it: it.networks and not isinstance(it.actions, Continuous))
continuous_template = template_if(lambda it: it.networks and isinstance(it.actions, Continuous))


@template
def forward(game: Any, setup: Any, seat: int) -> int:
    """Run a seat's network on what it observes. The outputs, so many, begin `thoughts.units`."""
    wiring, units = setup.brains.wirings[seat], game.thoughts.units
    inputs = units[wiring.depth % 2 * MOST_UNITS :][: task.FEATURES]
    write_features(game, setup.params, seat, inputs)
    start, floor = wiring.start, -math.inf
    for layer in range(1, wiring.depth + 1):
        out = units[(wiring.depth - layer) % 2 * MOST_UNITS :][: wiring.widths[layer]]
        dense(setup.brains.weights[start:], inputs, floor, out)
        if wiring.tanh if layer < wiring.depth else wiring.squashed:
            for unit in range(len(out)):
                out[unit] = math.tanh(out[unit])
        start += (len(inputs) + 1) * len(out)
        inputs, floor = out, -math.inf if wiring.tanh else 0.0
    return len(inputs)


@discrete_template
def choose_discrete(game: Any, setup: Any, seat: int) -> None:
    scores = game.thoughts.units[: forward(game, setup, seat)]
    allowed = game.thoughts.allowed[: task.MASK_SIZE]
    for action in range(len(allowed)):
        allowed[action] = 1
    task.mask(game, setup.params, seat, allowed)
    best, highest = 0, -math.inf
    for action in range(len(scores)):
        if allowed[action] and scores[action] > highest:
            best, highest = action, scores[action]
    game.held_actions[seat] = best


@continuous_template
def choose_continuous(game: Any, setup: Any, seat: int) -> None:
    size, outputs = forward(game, setup, seat), game.thoughts.units
    for index in range(size):
        value = 0.0 if math.isnan(outputs[index]) else float(outputs[index])  # Sums can overflow.
        game.held_actions[seat * size + index] = clamp(value, -1.0, 1.0)


@template_if(lambda it: it.networks)
def let_networks_choose(game: Any, setup: Any) -> None:
    """They choose when agents would, and from the same game: before anybody's command."""
    if game.cycle == 0 or task.decides(game, setup.params):
        keep_truth(game)
        for seat in range(len(game.commands)):
            if setup.agent_of[seat] == NETWORK:
                show_belief(game, setup, seat)
                choose_discrete(game, setup, seat)
                choose_continuous(game, setup, seat)
        show_truth(game, setup)


@discrete_template
def play_discrete(game: Any, setup: Any, seat: int) -> None:
    if setup.agent_of[seat] == NETWORK and game.world.players[seat].active:
        # Clamped, as a snapshot may come from a form of the task with more actions.
        action = int(clamp(float(game.held_actions[seat]), 0.0, task.MASK_SIZE - 1.0))
        store_command(game.commands[seat], task.commands(game, setup.params, seat, action))


@continuous_template
def play_continuous(game: Any, setup: Any, seat: int) -> None:
    if setup.agent_of[seat] == NETWORK and game.world.players[seat].active:
        size = len(game.held_actions) // len(game.commands)
        action = game.held_actions[seat * size : (seat + 1) * size]
        store_command(game.commands[seat], task.commands(game, setup.params, seat, action))
