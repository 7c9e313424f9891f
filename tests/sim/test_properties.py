"""What holds in every cycle of seeded matches of rough, half-random play."""

from typing import Annotated

import numba
import numpy as np
import pytest

from fidelity_checks.stepping import step
from soccer_envs.sim.commands import Command, Kind, View, store_command
from soccer_envs.sim.geometry import distance, wrap
from soccer_envs.sim.jit import OPTIONS
from soccer_envs.sim.params import PLAYER_TYPES, make_params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.random import Stream, below, chance, uniform
from soccer_envs.sim.records import SEATS, Array, Record, check_records, dtype_of, new_records
from soccer_envs.sim.referee import play_refereed_cycle, start_match
from soccer_envs.sim.world import LEFT, RIGHT, Mode, World, bearing, put

CYCLES = 2500
RULES = {"half_time": 70, "goal_width": 30.0, "stamina_inc_max": 70.0}
PARAMS = make_params(RULES)


class Frame(Record):
    world: World
    commands: Annotated[Array[Command], SEATS]  # Those that lead to the next frame.


@numba.njit(**OPTIONS)
def _choose(frame, dice):
    ball = frame.world.ball
    for seat in range(len(frame.commands)):
        player = frame.world.players[seat]
        gap, angle = distance(player, ball), bearing(player, ball)
        kind, first, second = Kind.DASH, 90.0, 0.0
        if player.goalie and gap < 1.3 and frame.world.mode == Mode.PLAY_ON:
            kind, first = Kind.CATCH, angle
        elif chance(dice, 0.15):
            kind = Kind.CATCH if player.goalie else Kind.FOUL if gap < 1.5 else Kind.MOVE
            first, second = uniform(dice, -60.0, 60.0), uniform(dice, -45.0, 45.0)
        elif gap < 1.0:
            ahead = 0.0 if player.side == LEFT else 180.0
            kind, first = Kind.KICK, uniform(dice, 0.0, 150.0)
            second = wrap(ahead - player.body + uniform(dice, -70.0, 70.0))
        elif gap > 12.0 and (player.goalie or player.unum > 9):
            kind = Kind.NONE  # The goalie stays at home, and two forwards hang about offside.
        elif gap > 12.0 + 8.0 * player.unum * (player.unum % 3 == 2):
            kind, first, second = (
                Kind.TWO_LEGS,
                uniform(dice, -50.0, 90.0),
                uniform(dice, -200, 200),
            )
        elif abs(angle) > 20.0:
            kind, first = Kind.TURN, angle
        neck = uniform(dice, -200.0, 200.0)
        command = Command(kind, first, second, 30.0, 0.0, neck, View.UNCHANGED)
        store_command(frame.commands[seat], command)
        if chance(dice, 0.02):
            frame.commands[seat].kind = below(dice, 10)


def _stepped(worlds, commands, params):
    """Each world after a cycle with its own commands, by the fidelity check's kernel."""
    worlds = worlds.copy()
    for row in range(len(worlds)):
        step(worlds[row : row + 1], commands[row : row + 1].copy(), params, refereed=True)
    return worlds


def play_match(seed):
    frames, rng = new_records(Frame, CYCLES, seats=22), np.random.default_rng(seed)
    worlds, dice = new_records(World, 1, seats=22), new_records(Stream, 1)[0]
    worlds["noise"]["state"], dice.state = seed, seed + 1000
    for seat, player in enumerate(worlds[0].players):
        player.side, player.unum = LEFT if seat < 11 else RIGHT, seat % 11 + 1
        player.active, player.goalie, player.view_width = True, player.unum == 1, View.NORMAL
        player.type = rng.integers(PLAYER_TYPES)
        put(
            player, -player.side * (48.0 if player.goalie else rng.uniform(1, 40)), rng.normal(0, 9)
        )
    start_match(worlds[0], PARAMS)
    for cycle in range(CYCLES):
        if cycle % 100 == 50 and worlds[0].mode == Mode.PLAY_ON:
            for seat in (9, 10, 20, 21):
                forward, ball = worlds[0].players[seat], worlds[0].ball
                ahead = np.clip(ball.x + forward.side * rng.uniform(8, 16), -50, 50)
                put(forward, ahead, np.clip(ball.y + rng.normal(0, 5), -30, 30))
        frames["world"][cycle] = worlds[0]
        _choose(frames[cycle], dice)
        step(worlds, frames["commands"][cycle : cycle + 1].copy(), PARAMS, refereed=True)
    return frames


@pytest.fixture(scope="module")
def matches():
    matches = [play_match(seed) for seed in range(6)]
    return np.stack(matches).view(matches[0].dtype)


def test_the_play_reaches_every_mode(matches):
    assert set(matches["world"]["mode"].flat) == set(Mode)


def test_every_field_stays_finite_and_in_its_range(matches):
    check_records(World, matches["world"])
    ball, players = matches["world"]["ball"], matches["world"]["players"]
    assert np.hypot(ball["vx"], ball["vy"]).max() <= 3.0 * 1.05 * 0.94
    assert np.hypot(players["vx"], players["vy"]).max() <= 1.05 * 1.1 * 0.5
    assert 0.0 <= players["stamina"].min() < 2400.0 < players["stamina"].max() <= 8000.0
    assert 0.4 <= players["effort"].min() < players["effort"].max() <= 1.0
    assert 0.5 <= players["recovery"].min() < players["recovery"].max() <= 1.0
    assert np.abs(players["body"]).max() <= 180.0
    assert np.abs(players["neck"]).max() <= 90.0


def test_every_restart_ends_and_so_does_the_match(matches):
    for worlds in matches["world"]:
        calls = np.flatnonzero(worlds["referee"]["call_count"])
        waits = np.diff(calls)[worlds["mode"][calls[:-1]] != Mode.PLAY_ON]
        assert waits.max() <= 100
        assert (worlds[-1]["mode"], worlds[-1]["time"]) == (Mode.TIME_OVER, 1400)


def _mirrored(worlds):
    """The pitch turned about its centre, with the sides exchanged."""
    worlds = worlds.copy()
    referee, players = worlds["referee"], worlds["players"]
    for records, names in (
        (worlds, "mode_side"),
        (worlds["ball"], "x y vx vy"),
        (players, "x y vx vy side marked_y"),
        (referee, "anchor_x anchor_y offside_x offside_y marks_side toucher taker"),
        (referee, "indirect_kicker passer earlier_passer"),
    ):
        for name in names.split():
            records[name] *= -1
    players["body"] -= np.copysign(180.0, players["body"])
    worlds["left_score"], worlds["right_score"] = worlds["right_score"], worlds["left_score"].copy()
    return worlds


def test_mirrored_play_gives_mirrored_results(matches):
    frames, quiet = matches[:3].ravel(), make_params(RULES | {"half_time": -1}, noise=False)
    frames = frames[~np.isin(frames["world"]["mode"], (Mode.BEFORE_KICK_OFF, Mode.TIME_OVER))]
    worlds, commands = frames["world"], frames["commands"]
    expected = _mirrored(_stepped(worlds, commands, quiet))
    got = _stepped(_mirrored(worlds), commands, quiet)
    for name in ("mode", "mode_side", "time", "left_score", "right_score"):
        assert np.array_equal(got[name], expected[name])
    assert np.array_equal(got["referee"]["marks"], expected["referee"]["marks"])
    # Things on one point part in a random direction, and the bench is on one side only.
    players = got["players"]
    free = players["active"] & ~(players["hit_player"] | players["hit_ball"]).any(1, keepdims=True)
    assert free.mean() > 0.3
    for name in ("x", "y", "stamina"):  # On the centre circle, the last bit decides about 1e-5 m.
        assert np.allclose(players[name][free], expected["players"][name][free], rtol=0, atol=2e-5)
    for name in ("x", "y", "vx", "vy"):
        gaps = np.abs(got["ball"][name] - expected["ball"][name])
        assert gaps[~got["ball"]["hit_player"]].max() < 1e-6


@pytest.mark.parametrize("physics", [play_cycle, play_refereed_cycle])
def test_a_tasks_physics_in_python_agrees_with_the_fidelity_kernel(matches, physics):
    frames = matches.ravel()
    eventful = np.flatnonzero(frames["world"]["referee"]["call_count"][1:])
    for index in [*eventful[:: len(eventful) // 25], *range(0, 2000, 200)]:
        compiled = frames["world"][[index]].view(dtype_of(World, seats=22))
        interpreted, commands = compiled.copy(), frames["commands"][[index]]
        step(compiled, commands, PARAMS, refereed=physics is play_refereed_cycle)
        physics(interpreted[0], frames[index].commands, PARAMS)
        for part in ("ball", "players", "referee"):
            for name in compiled[part].dtype.names:
                got, expected = interpreted[part][name], compiled[part][name]
                assert (
                    np.allclose(got, expected, 0, 1e-9)
                    if got.dtype.kind == "f"
                    else np.all(got == expected)
                )
        assert interpreted["noise"] == compiled["noise"]
