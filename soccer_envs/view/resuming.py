"""A simulated game that goes on from a frame of a replay."""

import secrets
from operator import index as whole
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import runner_of
from soccer_envs.runner.options import option_fields
from soccer_envs.runner.seeds import Seed
from soccer_envs.runner.setup import set_params
from soccer_envs.runner.snapshots import snapshot_of
from soccer_envs.sim.modes import parse_mode
from soccer_envs.sim.params import NO_NOISE, Params, silence
from soccer_envs.sim.records import check_records, fields_of
from soccer_envs.sim.tracker.update import start_aware
from soccer_envs.sim.world import Mode, World
from soccer_envs.tasks.definition import Task
from soccer_envs.view.recording import innermost
from soccer_envs.view.replay import TACKLING, Replay, ShownBody, State, slots_of, starts_tackle
from soccer_envs.view.worlds import DEGREES_PER_VIEW_WIDTH, MIRRORED_BITS, SHARED_FIELDS


def start_from(env: Any, replay: Replay, index: int, *, seed: Seed = None) -> Any:
    """Put every game of `env` in the state of frame `index`, and return what its `restore` does.

    `env` takes on the replay's parameters and player types, and keeps them. Without noise, it
    stays without. `seed` sets the noise to come.
    """
    runner = runner_of(env)
    if not runner.backend.holds_all_state:
        raise RuntimeError("Only the simulator can start from a frame of a replay")
    if not -len(replay) <= whole(index) < len(replay):
        raise IndexError(f"There is no frame {index} in a replay of {len(replay)} frames")
    setups = runner.setups.copy()
    setups["params"] = replay.params
    check_records(Params, setups["params"])
    world, worlds = setups[0].blank.world, setups["blank"]["world"]
    end = index % len(replay) + 1
    _load(world, replay.frames[:end], replay.frames[end : end + 1], replay.params)
    check_records(World, worlds)

    runner.reset(seed)  # For the task's own memory.
    was_quiet = all(runner.setups["params"][name] == value for name, value in NO_NOISE.items())
    set_params(runner.setups, replay.params)
    if was_quiet:
        silence(runner.setups[0].params)
    games, settled = runner.snapshot(), dict[bytes, int]()
    games["world"] = worlds
    for row, game in enumerate(games):  # Hooks are slow in Python: once for each set of options.
        options = b"".join(game[name].tobytes() for name in option_fields(runner.task))
        if (twin := settled.setdefault(options, row)) == row:
            _settle(runner.task, game, runner.setups[0])
        else:
            games[row] = games[twin]
    games = snapshot_of(runner.task, games)
    return innermost(env).restore(games, secrets.randbits(63) if seed is None else seed)


def _settle(task: Task, game: Any, setup: Any) -> None:
    """Bring the task's memory up to date, so that no reward comes of the jump or of old goals."""
    task.survey(game, setup.params)
    task.judge(game, setup.params, game.rewards.copy())
    if task.limited_vision:  # As at any start, every seat knows where all stand.
        for seat, belief in enumerate(game.beliefs):
            start_aware(belief, seat, setup.blank.world, game.world, setup.params)


def _load(world: Any, past: NDArray[Any], following: NDArray[Any], params: Any) -> None:
    """Fill a blank world from the last frame of `past`; those around it tell what is hidden."""
    frame, players = past[-1], world["players"]
    if (mode := parse_mode(frame.mode)) is None:
        raise ValueError(
            f"The simulator has no play mode {str(frame.mode)!r}; choose another frame"
        )
    slots = slots_of(players["side"], players["unum"])
    unseated = np.delete(frame.players, slots)
    if names := [
        f"{'left' if side > 0 else 'right'} {unum}"
        for side, unum, state in unseated[["side", "unum", "state"]].tolist()
        if state & State.PRESENT
    ]:
        raise ValueError(f"The task has no seat for these players of the frame: {', '.join(names)}")

    world.time, (world.mode, world.mode_side) = frame.time, mode
    world.left_score, world.right_score = frame.score
    for name in fields_of(ShownBody):
        world.ball[name] = frame.ball[name]
    shown, states = frame.players[slots], past["players"]["state"][:, slots]
    for name in SHARED_FIELDS:
        players[name] = shown[name]
    players["view_width"] = (shown["view_angle"] / DEGREES_PER_VIEW_WIDTH).round().clip(1, 3)
    for name, bit in MIRRORED_BITS.items():
        if name != "goalie":  # The task's scripts and features go by its seats.
            players[name] = states[-1] & bit != 0
    players["tackle"] = _frozen(states & TACKLING, params.tackle_cycles)
    # A foul that wins the ball looks like any tackle, but is over in the next frame.
    is_over = (following["players"]["state"][:, slots] & TACKLING == 0).any(axis=0)
    players["tackle"][is_over & (players["tackle"] > 1)] = 0
    players["charged"] = _frozen(states & State.CHARGED, params.foul_cycles)
    _recall(world, players, states[-_run(past["mode"] == frame.mode) :])


def _run(holds: NDArray[Any]) -> Any:
    """For how many frames, up to the last, `holds` has been true."""
    return np.logical_and.accumulate(holds[::-1]).sum(axis=0)


def _frozen(shown: NDArray[Any], cycles: int) -> Any:
    """The cycles left of a freeze, from how long it has shown. One may follow on another."""
    return -_run(shown != 0) % max(cycles, 1)


def _recall(world: Any, players: NDArray[Any], states: NDArray[Any]) -> None:
    """What the referee remembers from the frames since the present mode began."""
    caught = states[0] & (State.CATCH | State.CATCH_FAILED) == State.CATCH
    if world.mode == Mode.FREE_KICK and caught[players["side"] == world.mode_side].any():
        world.mode = Mode.GOALIE_CATCH_BALL
    if world.mode != Mode.PLAY_ON:  # A mode that a touch brings about counts its first frame too.
        by_touch = world.mode >= Mode.OFFSIDE or world.mode == Mode.GOALIE_CATCH_BALL
        world.referee.steps = len(states) - 1 + by_touch
    world.referee.indirect = world.mode == Mode.INDIRECT_FREE_KICK

    tackled = starts_tackle(states) & (states & State.TACKLE_FAILED == 0)
    kicked = states & (State.KICK | State.KICK_FAILED) == State.KICK
    _, seats = np.nonzero(tackled | kicked | (states & State.HIT_BALL != 0))
    if len(seats) and world.mode == Mode.PLAY_ON:
        world.referee.toucher = players["side"][seats[-1]] * players["unum"][seats[-1]]
