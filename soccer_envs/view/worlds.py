"""From simulated games to frames."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.modes import mode_word
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import fields_of
from soccer_envs.sim.referee import play_refereed_cycle
from soccer_envs.tasks.definition import Lines, Outcome, Task
from soccer_envs.view.replay import Replay, ShownBody, ShownPlayer, State, new_frames, slots_of

DEGREES_PER_VIEW_WIDTH = 60.0
SHARED_FIELDS = [name for name in fields_of(ShownPlayer) if name not in ("view_angle", "state")]
MIRRORED_BITS = {
    "active": State.PRESENT,
    "goalie": State.GOALIE,
    "hit_ball": State.HIT_BALL,
    "hit_player": State.HIT_PLAYER,
    "hit_post": State.HIT_POST,
    "yellow_card": State.YELLOW_CARD,
    "red_card": State.RED_CARD,
    "charged": State.CHARGED,
    "tackle": State.TACKLE,
}


def replay_of(
    task: Task, worlds: NDArray[Any], params: Params, outcome: int, lines: Lines = ()
) -> Replay:
    """The replay of one game's successive worlds."""
    return Replay(
        frames_of(worlds),
        params,
        title=None if task.physics is play_refereed_cycle else task.name,
        outcome=None if outcome == Outcome.RUNNING else Outcome(outcome).name.lower(),
        lines=lines,
    )


def frames_of(worlds: NDArray[Any]) -> NDArray[Any]:
    frames, players = new_frames(len(worlds)), worlds["players"]
    frames["time"] = worlds["time"]
    frames["mode"] = [mode_word(*pair) for pair in worlds[["mode", "mode_side"]].tolist()]
    frames["score"][:, 0], frames["score"][:, 1] = worlds["left_score"], worlds["right_score"]
    frames["ball"] = worlds["ball"][list(fields_of(ShownBody))]
    shown, slots = frames["players"], slots_of(players["side"][0], players["unum"][0])
    for name in SHARED_FIELDS:
        shown[name][:, slots] = players[name]
    shown["view_angle"][:, slots] = players["view_width"] * DEGREES_PER_VIEW_WIDTH
    shown["state"][:, slots] = _states(players)
    return frames


def _states(players: NDArray[Any]) -> NDArray[Any]:
    did, missed = players["did"], ~players["touched"]
    bits = {bit: players[name] > 0 for name, bit in MIRRORED_BITS.items()}
    for kind, tried, failed in (
        (Kind.KICK, State.KICK, State.KICK_FAILED),
        (Kind.CATCH, State.CATCH, State.CATCH_FAILED),
    ):
        bits[tried] = did == kind.value
        bits[failed] = bits[tried] & missed
    tackled = (did == Kind.TACKLE.value) | (did == Kind.FOUL.value)
    bits[State.TACKLE] |= tackled  # A foul that wins the ball freezes nobody.
    bits[State.TACKLE_FAILED] = tackled & missed
    return np.asarray(sum(bit.value * holds for bit, holds in bits.items()))
