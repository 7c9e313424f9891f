"""The courses of action that are open to the player on the ball, and what is recalled of each.

A course's cues are scaled to be about 1 at most. Stored weights depend on their order:

    0-8    where and when the side has the ball again, the gain, and the room there
    9-11   for a touch: that it is one, its clearance, and whether it is a hold
    12     the ball's speed
    13-21  for a kick: the race and the lane, the speed that one kick lacks, the shot, the goalie
    22-31  whether it is the habit, and the situation: its value, place and nearest opponent
"""

import math

from soccer_envs.sim.commands import Command, Kind
from soccer_envs.sim.geometry import clamp, distance, heading, length, polar, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.kicking import kick_rate
from soccer_envs.sim.physics.tackling import tackle_probability
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.random import uniform
from soccer_envs.sim.world import Mode
from soccer_envs.skills.carrying import HOPELESS, plan_shield
from soccer_envs.skills.chasing import NOBODY, fastest
from soccer_envs.skills.dribbling import Touch, clearance, plan_touch
from soccer_envs.skills.interception import meet_ball
from soccer_envs.skills.kicking import top_speed
from soccer_envs.skills.moving import coasting
from soccer_envs.skills.passing import ARRIVAL_SPEED
from soccer_envs.skills.prospects import Situation, lane, worth
from soccer_envs.skills.shooting import TARGETS
from soccer_envs.skills.striking import speed_to_arrive
from soccer_envs.skills.tackling import heads_into_goal
from soccer_envs.skills.team import squad_of
from soccer_envs.skills.team.attack import can_receive, is_onside
from soccer_envs.skills.team.ball_handler import SHOOTING_RANGE, goalward
from soccer_envs.skills.team.state import side_of
from soccer_policies.mental_simulation.experience import GOALS_PER_OUTPUT, Thinker, consult
from soccer_policies.mental_simulation.records import MOST_COURSES, Act, Course

# Dribbles go along the body, or at these angles to the way to the goal, for so many dashes.
SWERVES = (0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 135.0, -135.0, 180.0)
DASHES = (1, 3, 7)
SPEEDS = (1.1, 1.6, 2.1, 2.7)  # Of kicks into space, each in a fan of directions.
FAN, FAN_STEP = 22, 10.0  # Directions, and the degrees between them.
KICK_CYCLES = 3  # Two to set the ball up, at most.
SLOWEST = 0.7  # Of a kick that is worth listing.
SPARE = 16  # Courses kept free for amendments.
WIDEST = 1.5  # The logarithm of the greatest spread, in the network's units.


@jit
def fill_repertoire(
    game: Thinker, params: Params, seat: int, situation: Situation, habit: Command
) -> None:
    """List the habit, a hold, dribbles, shots, passes to feet, and kicks into space."""
    world, thought, side = game.world, game.mental_thought, side_of(game, seat)
    player, ball, own = world.players[seat], world.ball, squad_of(game, side)
    thought.count, forward = 0, goalward(player)
    _add_habit(game, params, seat, situation, habit)
    if world.mode == Mode.PLAY_ON and not player.goalie:
        shield = plan_shield(world, player, situation, params)
        _add_planned_touch(game, params, seat, situation, shield, player.body, 0)
        for index in range(-1, len(SWERVES)):
            direction = player.body if index < 0 else forward + SWERVES[index]
            for dashes in DASHES:
                add_touch(game, params, seat, situation, direction, dashes)
    to_go = side * HALF_LENGTH - ball.x
    if length(to_go, ball.y) < SHOOTING_RANGE and world.mode != Mode.INDIRECT_FREE_KICK:
        for share in TARGETS:
            direction = heading(to_go, 0.5 * share * params.goal_width - ball.y)
            add_kick(game, params, seat, situation, direction, params.ball_speed_max)
    for mate in range(own.first + own.goalies, own.stop):
        if can_receive(game, params, seat, mate):
            other = world.players[mate]
            direction = heading(other.x + other.vx - ball.x, other.y + other.vy - ball.y)
            speed = speed_to_arrive(distance(other, ball), 0.7 * ARRIVAL_SPEED, params)
            add_kick(game, params, seat, situation, direction, speed)
    for speed in SPEEDS:
        start = forward + FAN_STEP * (uniform(thought.dice, 0.0, 1.0) - 0.5 * FAN)
        for index in range(FAN):
            if thought.count < MOST_COURSES - SPARE:
                add_kick(game, params, seat, situation, start + FAN_STEP * index, speed)


@jit
def _add_habit(
    game: Thinker, params: Params, seat: int, situation: Situation, habit: Command
) -> None:
    world = game.world
    player, ball, course = world.players[seat], world.ball, _open_course(game, Act.HABIT)
    force = habit.first * kick_rate(player, ball, params) if habit.kind == Kind.KICK else 0.0
    ax, ay = polar(force, player.body + habit.second)
    vx, vy, cycles = ball.vx + ax, ball.vy + ay, game.minds[seat].carry_left
    course.plan.cycles, course.lot = 1, 0.0
    if cycles > 0:
        room = clearance(world, side_of(game, seat), vx, vy, cycles, HOPELESS, params)
        _describe_touch(game, params, seat, Touch(vx, vy, cycles, room), course)
    else:
        _describe_kick(game, params, seat, vx, vy, course)
    _recall(game, params, seat, situation, course)


@jit
def add_touch(
    game: Thinker, params: Params, seat: int, situation: Situation, direction: float, dashes: int
) -> None:
    player = game.world.players[seat]
    touch = plan_touch(game.world, player, direction, dashes, situation.kick, HOPELESS, params)
    _add_planned_touch(game, params, seat, situation, touch, direction, dashes)


@jit
def _add_planned_touch(
    game: Thinker,
    params: Params,
    seat: int,
    situation: Situation,
    touch: Touch,
    direction: float,
    dashes: int,
) -> None:
    if touch.clearance > HOPELESS:
        course = _open_course(game, Act.TOUCH)
        plan = course.plan
        plan.direction, plan.dashes, plan.cycles = direction, dashes, touch.cycles
        plan.touch_vx, plan.touch_vy = touch.vx, touch.vy
        _describe_touch(game, params, seat, touch, course)
        _recall(game, params, seat, situation, course)


@jit
def add_kick(
    game: Thinker, params: Params, seat: int, situation: Situation, direction: float, speed: float
) -> None:
    """Add a kick at as much of `speed` as the player can give it, unless it is plainly lost."""
    ball, (axis_x, axis_y) = game.world.ball, unit(direction)
    speed = min(speed, top_speed(ball, axis_x, axis_y, situation.strike, params))
    course = _open_course(game, Act.KICK)
    if speed > SLOWEST and _describe_kick(
        game, params, seat, speed * axis_x, speed * axis_y, course
    ):
        course.plan.direction, course.plan.speed = direction, speed
        course.plan.cycles = KICK_CYCLES if game.world.mode == Mode.PLAY_ON else 1
        course.cues[15] = max(0.0, speed - top_speed(ball, axis_x, axis_y, situation.kick, params))
        _recall(game, params, seat, situation, course)


@jit
def _open_course(game: Thinker, act: Act) -> Course:
    """The next free course, which counts once it has been recalled."""
    thought = game.mental_thought
    course: Course = thought.courses[thought.count]
    course.plan.act, course.plan.watched, course.plan.begun = act, 0, game.world.time
    course.tries, course.total = 0, 0.0
    course.is_amendment = course.was_amended = False
    course.lot = uniform(thought.dice, 0.0, 1.0)
    for index in range(len(course.cues)):
        course.cues[index] = 0.0
    return course


@jit
def _describe_end(
    game: Thinker, side: int, x: float, y: float, cycles: int, course: Course
) -> None:
    """Where and when the side has the ball again."""
    ball, cues, rivals = game.world.ball, course.cues, squad_of(game, -side)
    wing, room, beaten = math.copysign(1.0, ball.y), 400.0, 0
    for seat in range(rivals.first + rivals.goalies, rivals.stop):
        rival = game.world.players[seat]
        room = min(room, (rival.x - x) ** 2 + (rival.y - y) ** 2)
        beaten += side * rival.x > side * x
    cues[0], cues[1], cues[2] = side * x / HALF_LENGTH, wing * y / HALF_WIDTH, min(cycles, 30) * 0.1
    cues[3], cues[4] = side * (x - ball.x) * 0.1, wing * (y - ball.y) * 0.1
    cues[5] = 8.0 * (worth(side, x, y) - worth(side, ball.x, ball.y))
    cues[6], cues[7] = clamp((math.sqrt(room) - 0.7 * cycles) * 0.3, -2.0, 2.0), 0.2 * beaten
    cues[8] = clamp(0.3 * min(HALF_LENGTH - abs(x), HALF_WIDTH - abs(y)), -1.0, 1.0)
    course.end_x, course.end_y = x, y


@jit
def _describe_touch(game: Thinker, params: Params, seat: int, touch: Touch, course: Course) -> None:
    ball, roll = game.world.ball, coasting(params.ball_decay, touch.cycles)
    x, y = ball.x + roll * touch.vx, ball.y + roll * touch.vy
    _describe_end(game, side_of(game, seat), x, y, touch.cycles, course)
    course.cues[9], course.cues[10] = 1.0, max(touch.clearance, HOPELESS)
    course.cues[11], course.cues[12] = touch.cycles == 1, 0.5 * length(touch.vx, touch.vy)


@jit
def _describe_kick(
    game: Thinker, params: Params, seat: int, vx: float, vy: float, course: Course
) -> bool:
    """Describe the race for a ball sent off at (vx, vy), and say if the side has a chance in it."""
    world, side, cues = game.world, side_of(game, seat), course.cues
    ball, own, rivals = world.ball, squad_of(game, side), squad_of(game, -side)
    old_vx, old_vy, ball.vx, ball.vy = ball.vx, ball.vy, vx, vy
    taker = seat if world.mode != Mode.PLAY_ON else NOBODY
    mate, ours = fastest(world, own.first, own.stop, taker, params)
    _, theirs = fastest(world, rivals.first, rivals.stop, NOBODY, params)
    x, y, cycles, speed = ours.x, ours.y, ours.cycles, length(vx, vy) + 1e-9
    to_go = HALF_LENGTH - side * ball.x
    is_shot = to_go < SHOOTING_RANGE and heads_into_goal(ball, vx, vy, side, 0.0, params)
    if is_shot:
        x, y = side * HALF_LENGTH, ball.y + vy * to_go / (side * vx)
        cycles = 1
        while cycles < 40 and coasting(params.ball_decay, cycles) * side * vx < to_go:
            cycles += 1
    lead = theirs.cycles - cycles
    offside = mate == NOBODY or not is_onside(game, seat, mate)
    stays_in = abs(x) < HALF_LENGTH and abs(y) < HALF_WIDTH
    has_chance = is_shot or (lead >= 0 and stays_in and not offside)
    if has_chance or course.plan.act == Act.HABIT:
        _describe_end(game, side, x, y, cycles, course)
        reach = max(length(x - ball.x, y - ball.y), 0.1)
        cues[12], cues[13] = 0.5 * speed, clamp(0.4 * lead, -2.0, 2.0)
        cues[14] = lane(world, side, vx / speed, vy / speed, speed, reach, 0.0, params)[0]
        cues[16], cues[17] = is_shot, 0.5 * (0.5 * params.goal_width - abs(y)) if is_shot else 0.0
        cues[18], cues[19] = mate == seat and not is_shot, min(length(ours.dx, ours.dy) * 0.2, 3.0)
        cues[20] = 2.0
        if rivals.goalies == 1 and side * x > 0.5 * HALF_LENGTH:
            goalie, hands = world.players[rivals.first], params.catchable_area_l
            cues[20] = 0.4 * (meet_ball(goalie, ball, hands, 1, cycles + 4, params).cycles - cycles)
            cues[21] = (
                min(abs((goalie.x - ball.x) * vy - (goalie.y - ball.y) * vx) / speed, 8.0) / 4
            )
    ball.vx, ball.vy = old_vx, old_vy
    return has_chance


@jit
def _recall(game: Thinker, params: Params, seat: int, situation: Situation, course: Course) -> None:
    """Add the situation's cues to the course's own, and ask experience what to expect."""
    world, thought, side, cues = game.world, game.mental_thought, side_of(game, seat), course.cues
    ball, room = world.ball, thought.activations
    cues[22], cues[23] = course.plan.act == Act.HABIT, world.mode != Mode.PLAY_ON
    cues[24], cues[25] = 4.0 * thought.value, 4.0 * worth(side, ball.x, ball.y)
    cues[26], cues[27] = side * ball.x / HALF_LENGTH, abs(ball.y) / HALF_WIDTH
    cues[28] = min(game.minds[seat].held, 8) * 0.25
    if situation.nearest >= 0:
        rival = world.players[situation.nearest]
        cues[29], cues[30] = 4.0 / (2.0 + distance(rival, ball)), squad_of(game, -side).cycles == 0
        cues[31] = tackle_probability(rival, ball, params.tackle_exponent, params)
    consult(game.mental_recall, cues, room)
    course.recalled = GOALS_PER_OUTPUT * room.out[0]
    course.spread = GOALS_PER_OUTPUT * math.exp(min(room.out[1], WIDEST))
    thought.count += 1
