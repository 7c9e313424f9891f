"""Our parameters as a server's options, and a server's settings as our parameters."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from soccer_envs.server import hold
from soccer_envs.server.errors import ServerError
from soccer_envs.server.trainer import Trainer
from soccer_envs.sim.params import (
    PLAYER_TYPES,
    SERVER_PARAMS,
    Params,
    make_params,
    params_from_server,
)
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.tasks.definition import Task

# The server's clock cannot be reset, so it plays without end and we call the halves.
# The seed of the player types is an option of another group.
NOT_PASSED = ("half_time", "nr_normal_halfs", "kick_off_wait", "random_seed")
# Microseconds between the server's looks at its sockets. Our own SIGSTOP must catch it asleep.
NAP = 500
NO_TRAINER_SIGHTS = {"send_vi_step": 30_000}
NO_SIGHTS = {"synch_see_offset": 60_000}  # Later than the server's timer ever gets.


def needed_settings(refereed: bool) -> dict[str, Any]:
    common = {"synch_mode": True, "fullstate_l": True, "fullstate_r": True, "auto_mode": False}
    referee = {"half_time": -1} if refereed else {"coach": True}
    return {**common, "coach_w_referee": refereed, **referee}


def launch_options(
    task: Task, params: Params, refereed: bool, outside_seats: Sequence[int]
) -> dict[str, Any]:
    # Writing fullstate is most of the server's work, and one copy is all that we read. With a
    # referee it goes to the larger side, which red cards will not empty.
    sides = [seat.side for seat in task.seats]
    informed = {(max if refereed else min)(set(sides), key=sides.count)}
    if outside_seats and not task.limited_vision:
        informed = {sides[seat] for seat in outside_seats}
    unseen = not (outside_seats or task.limited_vision)
    return {
        **_changed(params),
        "synch_micro_sleep": 0 if hold.EXACT else NAP,
        **NO_TRAINER_SIGHTS,
        **(NO_SIGHTS if unseen else {}),
        **needed_settings(refereed),
        "fullstate_l": LEFT in informed,
        "fullstate_r": RIGHT in informed,
        "player::random_seed": _values(params)["random_seed"],
    }


def server_params(trainers: Sequence[Trainer], wished: Params) -> Params:
    """The parameters of the servers, which must agree with each other and with those asked for."""
    settings, own = trainers[0].settings, _values(wished)
    for trainer in trainers:
        expected = {name: settings[name] for name in own if name in settings} | _changed(wished)
        for name, value in expected.items():
            if name not in NOT_PASSED and not np.isclose(trainer.settings[name], value, 1e-5, 0.0):
                raise ServerError(f"A server has {name}={trainer.settings[name]}, and not {value}")
    ours = {name: own[name] for name in NOT_PASSED}
    return params_from_server(settings | ours, trainers[0].player_types[:PLAYER_TYPES])


def _values(params: Any) -> dict[str, Any]:
    return {name: params[name].item() for name in SERVER_PARAMS}


def _changed(params: Params) -> dict[str, Any]:
    defaults = _values(make_params())
    return {
        name: value
        for name, value in _values(params).items()
        if value != defaults[name] and name not in NOT_PASSED
    }
