"""Rollouts: a course of action, played out on a copy of the world as one player believes it.

A copy stands in `game.world` while the original waits in the scratch record, so the match's own
compiled physics and scripted player serve rollouts too. A copy gets new noise and empty minds.
"""

import math
from typing import NamedTuple

from soccer_envs.sim.commands import Command, no_command, store_command
from soccer_envs.sim.geometry import polar, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import disc
from soccer_envs.sim.records import copy_record
from soccer_envs.sim.referee import play_refereed_cycle
from soccer_envs.sim.world import LEFT, Mode, can_kick
from soccer_envs.skills.striking import Kick
from soccer_envs.skills.team import Strength, Team, scripted_player, squad_of, survey
from soccer_envs.skills.team.attack import dribbling
from soccer_envs.skills.team.ball_handler import is_carrying, strike
from soccer_envs.skills.team.memory import take_note
from soccer_envs.skills.team.position_maker import pace
from soccer_envs.skills.team.state import side_of
from soccer_policies.mental_simulation.appraisal import appraise
from soccer_policies.mental_simulation.experience import Thinker
from soccer_policies.mental_simulation.records import DISCOUNT, WATCHED_CYCLES, Act, Plan

FAR_AWAY = 50.0  # A kick aims at a point this far along its direction.

decide = scripted_player(Team()).decide


class Ending(NamedTuple):
    value: float
    cycles: int
    lost: bool  # The other side has the ball, or the restart.


@jit
def pursue(game: Thinker, params: Params, seat: int, plan: Plan, elapsed: int) -> Command:
    """The command for a touch or a kick that began `elapsed` cycles ago."""
    mind, ball = game.minds[seat], game.world.ball
    if plan.act == Act.KICK:
        dx, dy = polar(FAR_AWAY, plan.direction)
        return strike(game, params, seat, Kick(ball.x + dx, ball.y + dy, plan.speed, 1.0, 0.0))
    mind.course, mind.touch_vx, mind.touch_vy = plan.direction, plan.touch_vx, plan.touch_vy
    mind.touch_cycles, mind.carry_left = plan.cycles, plan.cycles - elapsed
    return dribbling(game, params, seat, plan.direction)


@jit
def room_at_ball(game: Thinker, side: int) -> float:
    """The distance from the ball to the nearest opponent of `side`."""
    rivals, least = squad_of(game, -side), FAR_AWAY * FAR_AWAY
    for seat in range(rivals.first, rivals.stop):
        if game.world.players[seat].active:
            least = min(least, squared_distance(game.world.players[seat], game.world.ball))
    return math.sqrt(least)


@jit
def seed_of(game: Thinker, seat: int, trial: int) -> int:
    """Made of nothing but the clock, the seat and the trial. The low bits are for the cycle."""
    return (int(game.mental_thought.world.time) * 32 + int(seat)) * 2**20 + int(trial) * 2**8


@jit
def put_aside(game: Thinker) -> None:
    thought = game.mental_thought
    copy_record(thought.world, game.world)
    copy_record(thought.survey, game.survey)
    for seat in range(len(game.minds)):
        copy_record(thought.minds[seat], game.minds[seat])


@jit
def bring_back(game: Thinker) -> None:
    thought = game.mental_thought
    copy_record(game.world, thought.world)
    copy_record(game.survey, thought.survey)
    for seat in range(len(game.minds)):
        copy_record(game.minds[seat], thought.minds[seat])


@jit
def _make_copy(game: Thinker, params: Params, seat: int, trial: int) -> None:
    """Players who have not been seen lately stand somewhere else in each trial."""
    thought, world, moved = game.mental_thought, game.world, False
    copy_record(world, thought.world)
    copy_record(game.survey, thought.survey)
    world.noise.state = seed_of(game, seat, trial)
    for other in range(len(game.minds)):
        copy_record(game.minds[other], thought.minds[seat] if other == seat else thought.blank)
        player = world.players[other]
        if player.confidence < 1.0 and other != seat:
            dx, dy = disc(world.noise, game.mental_blur * (1.0 - player.confidence))
            player.x, player.y, moved = player.x + dx, player.y + dy, True
    if moved:
        survey(game, params)


@jit
def _is_involved(game: Thinker, seat: int) -> bool:
    player, found = game.world.players[seat], game.survey
    squared = (player.x - found.focus_x) ** 2 + (player.y - found.focus_y) ** 2
    near = squared < game.mental_radius * game.mental_radius
    return player.active and (near or seat == squad_of(game, side_of(game, seat)).fastest)


@jit
def _is_over(game: Thinker, side: int, seat: int, plan: Plan, cycles: int) -> bool:
    """Whether play has stopped, or somebody has a new decision to make."""
    own = squad_of(game, side)
    if game.world.mode != Mode.PLAY_ON or cycles >= game.mental_longest:
        return True
    if squad_of(game, -side).cycles == 0 and (own.cycles > 0 or cycles >= game.mental_shortest):
        return True
    if own.cycles > 0 or cycles < game.mental_shortest:
        return False
    holder = own.fastest
    runs_on = is_carrying(game, holder) and game.minds[holder].carry_left > 1
    return not (runs_on or (holder == seat and cycles < plan.cycles))


@jit
def play_out(
    game: Thinker, params: Params, seat: int, plan: Plan, habit: Command, trial: int
) -> Ending:
    """One rollout, between `put_aside` and `bring_back`. Plans share the noise of a trial.

    Everybody is imagined to play by the default script, and opponents at its full strength.
    """
    world, thought, side = game.world, game.mental_thought, side_of(game, seat)
    strengths = game.left_strength, game.right_strength
    if side == LEFT:
        game.right_strength = Strength.STRONG
    else:
        game.left_strength = Strength.STRONG
    _make_copy(game, params, seat, trial)
    cycles, weight = 0, 1.0
    while cycles == 0 or not _is_over(game, side, seat, plan, cycles):
        for other in range(len(world.players)):
            command = no_command()
            if other == seat and cycles == 0 and plan.act == Act.HABIT:
                command = pace(game, params, seat, habit)
            elif (
                other == seat
                and cycles < plan.cycles
                and can_kick(world.players[seat], world.ball, params)
            ):
                if cycles > 0:
                    take_note(game, params, seat)
                command = pace(game, params, seat, pursue(game, params, seat, plan, cycles))
            elif _is_involved(game, other):
                command = decide(game, params, other)
            store_command(thought.commands[other], command)
        # Seeded anew each cycle, so that plans stay on common noise however many draws they use.
        world.noise.state = seed_of(game, seat, trial) + 1 + cycles
        play_refereed_cycle(world, thought.commands, params)
        survey(game, params)
        if cycles < WATCHED_CYCLES:
            seen = thought.seen[cycles]
            seen.ball_x, seen.ball_y = world.ball.x, world.ball.y
            seen.room = room_at_ball(game, side)
        cycles, weight = cycles + 1, weight * DISCOUNT
    scored = world.mode == Mode.GOAL
    value = float(side * world.mode_side) if scored else appraise(game, params, side)
    game.left_strength, game.right_strength = strengths
    return Ending(weight * value, cycles, value < 0.0 if scored else game.survey.owner != side)
