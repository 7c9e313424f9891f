"""Other simulators, on one thread. VMAS and robosoc2d come with the `peers` extra."""

import gymnasium

from server_speed import trivial
from soccer_envs.extras import import_extra
from speed_cases.gpu import seconds_per_launch
from speed_cases.stepping import actions_from
from speed_cases.timing import Timing, seconds_per_call


def cartpole(batch: int, seconds: float) -> Timing:
    env = gymnasium.make_vec("CartPole-v1", batch)
    env.reset(seed=0)
    actions = actions_from(env.action_space)
    return Timing(batch, seconds_per_call(lambda: env.step(next(actions)), seconds))


def vmas(players: int, batch: int, seconds: float, device: str = "cpu") -> Timing:
    """Football with agents against its scripted team. It is spared the resets."""
    env = import_extra("vmas", "peers").make_env(
        "football",
        num_envs=batch,
        device=device,
        seed=0,
        continuous_actions=False,
        n_blue_agents=players,
        n_red_agents=players,
        observe_teammates=players > 1,
    )
    actions = env.get_random_actions()
    timer = seconds_per_call if device == "cpu" else seconds_per_launch
    return Timing(batch, timer(lambda: env.step(actions), seconds))


def robosoc2d(players: int, batch: int, seconds: float) -> Timing:
    """Whole matches between its built-in players, without leaving C++ and without observations."""
    simulator, cycles = import_extra("robosoc2d", "peers"), []

    def play() -> None:
        handle = simulator.build_simpleplayer_simulator([], players, [], players, "a", "b", 1)
        simulator.simulator_play_game(handle)
        cycles.append(simulator.simulator_get_game_state(handle)[0].tick)
        simulator.simulator_delete(handle)

    duration = seconds_per_call(play, seconds)
    return Timing(cycles[-1], duration)


def rcssserver(players: int, batch: int, seconds: float) -> Timing:
    """In synchronous mode, with clients that send commands and parse nothing."""
    return Timing(trivial(seconds, players)[0], 1.0)
