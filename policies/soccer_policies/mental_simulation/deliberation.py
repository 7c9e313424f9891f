"""The team part: recall, imagine, then accept, amend or drop, and watch what was expected."""

import math

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import length, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import copy_record
from soccer_envs.sim.world import LEFT, Mode, can_kick
from soccer_envs.skills.prospects import Situation, size_up
from soccer_envs.skills.team.attack import situation_of
from soccer_envs.skills.team.state import side_of
from soccer_policies.mental_simulation.appraisal import appraise
from soccer_policies.mental_simulation.experience import Thinker
from soccer_policies.mental_simulation.imagination import (
    bring_back,
    play_out,
    pursue,
    put_aside,
    room_at_ball,
    seed_of,
)
from soccer_policies.mental_simulation.records import (
    MOST_COURSES,
    MOST_ROLLOUTS,
    WATCHED_CYCLES,
    Act,
    Course,
    Method,
    Plan,
)
from soccer_policies.mental_simulation.repertoire import add_kick, add_touch, fill_repertoire

ENOUGH = -1  # In place of a course: no further rollout is worth making.
KICK_VEER, TOUCH_VEER = 4.0, 15.0  # Degrees by which an amendment turns.
HARDER = 1.15  # The factor by which it changes a kick's speed.
BLAME = 0.5  # The share of a course's disappointment that its amendments inherit.
CROWDED = 3.0  # An opponent farther from the ball than this breaks no expectation.


@jit
def deliberating(game: Thinker, params: Params, seat: int, habit: Command) -> Command:
    world, mind, plan = game.world, game.minds[seat], game.mental_plans[seat]
    method = game.mental_left if side_of(game, seat) == LEFT else game.mental_right
    in_reach = can_kick(world.players[seat], world.ball, params)
    # A goal kick is not in play until it leaves the area, which rollouts do not wait for.
    if method == Method.SCRIPTED or not in_reach or world.mode == Mode.GOAL_KICK:
        return habit
    elapsed = world.time - plan.begun
    if plan.act == Act.HABIT:
        under_way = 0 < mind.carry_left < mind.touch_cycles
    else:
        under_way = 0 < elapsed < plan.cycles and world.mode == Mode.PLAY_ON
    if under_way and not is_as_expected(game, seat, plan, elapsed):
        game.mental_efforts[seat].surprises += 1
        under_way = False
    if not under_way:
        think(game, params, seat, habit, method == Method.PLAIN)
        elapsed = 0
    return habit if plan.act == Act.HABIT else pursue(game, params, seat, plan, elapsed)


@jit
def is_as_expected(game: Thinker, seat: int, plan: Plan, elapsed: int) -> bool:
    """Whether the ball is where it was imagined, with no opponent nearer than was imagined."""
    if not 0 < elapsed <= plan.watched:
        return True
    expected, ball = plan.expectations[elapsed - 1], game.world.ball
    astray = length(ball.x - expected.ball_x, ball.y - expected.ball_y)
    closer = min(expected.room, CROWDED) - room_at_ball(game, side_of(game, seat))
    return max(astray, closer) <= game.mental_tolerance


@jit
def think(game: Thinker, params: Params, seat: int, habit: Command, plain: bool) -> None:
    """Choose the seat's next plan. The world and all minds are left as they were."""
    thought, effort = game.mental_thought, game.mental_efforts[seat]
    put_aside(game)
    thought.number, thought.seat = thought.number + 1, seat
    thought.dice.state = seed_of(game, seat, MOST_ROLLOUTS)
    thought.value = appraise(game, params, side_of(game, seat))
    situation = situation_of(game, params, seat)
    fill_repertoire(game, params, seat, situation, habit)
    thought.favourite = 0 if plain else _leader(game, plain)
    for _ in range(game.mental_rollouts):
        index = _next_in_turn(game) if plain else _next_in_doubt(game)
        if index == ENOUGH:
            break
        course = thought.courses[index]
        may_amend = game.mental_amends and not plain and index == _leader(game, plain)
        lost = _imagine(game, params, seat, course, habit)
        if lost and may_amend and not course.was_amended:
            _amend(game, params, seat, situation, course)
    bring_back(game)
    thought.chosen = _leader(game, plain)
    chosen = thought.courses[thought.chosen]
    copy_record(game.mental_plans[seat], chosen.plan)
    effort.decisions += 1
    effort.accepted += thought.chosen == thought.favourite
    effort.amended += chosen.is_amendment


@jit
def estimate(course: Course, trust: float) -> float:
    """Experience counts as `trust` rollouts."""
    return (trust * course.recalled + course.total) / (trust + course.tries)


@jit
def _leader(game: Thinker, plain: bool) -> int:
    thought, best, highest = game.mental_thought, 0, -math.inf
    for index in range(thought.count):
        course = thought.courses[index]
        if course.tries > 0 or not plain:
            value = estimate(course, 0.0 if plain else game.mental_trust)
            if value > highest:
                best, highest = index, value
    return best


@jit
def _next_in_turn(game: Thinker) -> int:
    """The habit, then the others in random order, and so round again."""
    thought, best, least = game.mental_thought, 0, math.inf
    for index in range(thought.count):
        place = thought.courses[index].tries + thought.courses[index].lot
        if place < least:
            best, least = index, place
    return best


@jit
def _doubt(game: Thinker, course: Course) -> float:
    return game.mental_curiosity * course.spread / math.sqrt(game.mental_trust + course.tries)


@jit
def _next_in_doubt(game: Thinker) -> int:
    """The leader or its likeliest rival, or ENOUGH once that rival has little to promise."""
    thought, trust = game.mental_thought, game.mental_trust
    first, second, hope = _leader(game, False), ENOUGH, -math.inf
    leader = thought.courses[first]
    if leader.tries == 0:
        return first
    if thought.courses[0].tries == 0:  # Where experience is thin, the habit is the safety net.
        return 0
    for index in range(thought.count):
        value = estimate(thought.courses[index], trust) + _doubt(game, thought.courses[index])
        if value > hope and index != first:
            second, hope = index, value
    if second == ENOUGH:
        return second
    rival, value, doubt = thought.courses[second], estimate(leader, trust), _doubt(game, leader)
    if estimate(rival, trust) + length(doubt, _doubt(game, rival)) < value + game.mental_margin:
        return ENOUGH
    return first if value + doubt > hope and leader.tries <= 2 * rival.tries + 2 else second


@jit
def _imagine(game: Thinker, params: Params, seat: int, course: Course, habit: Command) -> bool:
    """Add a rollout to a course, and say whether it lost the ball. The best sets expectations."""
    thought, effort, plan = game.mental_thought, game.mental_efforts[seat], course.plan
    ending = play_out(game, params, seat, plan, habit, course.tries)
    gain = ending.value - thought.value
    if course.tries == 0:
        course.first = gain
    course.tries, course.total = course.tries + 1, course.total + gain
    effort.rollouts, effort.cycles = effort.rollouts + 1, effort.cycles + ending.cycles
    if course.tries == 1 or gain > course.best:
        course.best, course.end_x, course.end_y = gain, game.world.ball.x, game.world.ball.y
        plan.watched = min(ending.cycles, WATCHED_CYCLES)
        for cycle in range(plan.watched):
            copy_record(plan.expectations[cycle], thought.seen[cycle])
    return ending.lost


@jit
def _amend(game: Thinker, params: Params, seat: int, situation: Situation, course: Course) -> None:
    """Vary a course whose rollout has just gone wrong: steer clear of whoever spoilt it."""
    thought, plan, world = game.mental_thought, course.plan, game.world
    if plan.act == Act.HABIT or plan.cycles == 1 or thought.count + 2 > MOST_COURSES:
        return
    went_out = world.mode == Mode.KICK_IN or world.mode == Mode.GOAL_KICK
    spoiler = size_up(world, world.players[seat], False, params).nearest
    bring_back(game)
    away_x, away_y = 0.0, -world.ball.y
    if spoiler >= 0 and not went_out:
        rival = world.players[spoiler]
        away_x, away_y = world.ball.x - rival.x, world.ball.y - rival.y
    axis_x, axis_y = unit(plan.direction)
    turn, first = math.copysign(1.0, axis_x * away_y - axis_y * away_x), thought.count
    if plan.act == Act.KICK:
        add_kick(game, params, seat, situation, plan.direction + turn * KICK_VEER, plan.speed)
        speed = plan.speed / HARDER if went_out else plan.speed * HARDER
        add_kick(game, params, seat, situation, plan.direction + turn * 0.5 * KICK_VEER, speed)
    else:
        direction = plan.direction + turn * TOUCH_VEER
        add_touch(game, params, seat, situation, direction, plan.dashes)
    course.was_amended = True
    for index in range(first, thought.count):
        variant = thought.courses[index]
        variant.is_amendment = True
        variant.recalled += BLAME * (estimate(course, game.mental_trust) - course.recalled)
