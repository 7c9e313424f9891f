"""What mental simulation adds to a game: options, each player's plan, and room to think in."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.commands import Command
from soccer_envs.sim.random import Stream
from soccer_envs.sim.records import SEATS, Array, Between, Count, Record, Size
from soccer_envs.sim.world import World
from soccer_envs.skills.network import Single
from soccer_envs.skills.team.state import Mind, Survey

SITUATION_CUES = 48
COURSE_CUES = 32
HIDDEN = (64, 32)
OUTPUTS = 2
MOST_COURSES = 128
MOST_ROLLOUTS = 256
LONGEST_ROLLOUT = 50
WATCHED_CYCLES = 6
DISCOUNT = 0.997  # For each cycle until a goal.


class Method(IntEnum):
    SCRIPTED = 0  # No thought: the ball handler's command stands.
    RECOGNITION = 1  # Experience says what to imagine, and when to stop.
    PLAIN = 2  # Every course is imagined in turn, and the best mean wins.


class Act(IntEnum):
    HABIT = 0  # Whatever the team's ball handler chose.
    TOUCH = 1  # A dribble, or for one cycle a hold.
    KICK = 2


class Expectation(Record):
    """How things should stand some cycles into a course."""

    ball_x: Single
    ball_y: Single
    room: Single  # From the ball to the nearest opponent.


class Plan(Record):
    """What to do with the ball, and what should come of it."""

    act: Act
    direction: float
    speed: float  # Of a kick.
    touch_vx: float
    touch_vy: float
    dashes: Count
    cycles: Count  # For how long the plan has a say whenever the ball is in reach.
    begun: Count  # In this cycle.
    watched: Count  # How many of the expectations are filled in.
    expectations: Annotated[Array[Expectation], WATCHED_CYCLES]


class Course(Record):
    """A plan under consideration. Values are gains on the situation's own, in goals."""

    plan: Plan
    recalled: float  # What experience expects of it.
    spread: float  # How far it expects one rollout to stray from that.
    lot: float  # Its place in the order of plain rollouts.
    tries: Count  # Its rollouts so far.
    total: float  # The sum of their gains.
    first: float  # The gain of the first, which recall learns from.
    best: float
    end_x: float  # Where the best rollout left the ball.
    end_y: float
    is_amendment: bool
    was_amended: bool
    cues: Annotated[Array[Single], COURSE_CUES]


class Activations(Record):
    cues: Annotated[Array[Single], SITUATION_CUES]
    first: Annotated[Array[Single], HIDDEN[0]]
    second: Annotated[Array[Single], HIDDEN[1]]
    out: Annotated[Array[Single], OUTPUTS]


class Thought(Record):
    """Scratch space, which holds the latest decision. No decision reads an earlier one."""

    number: Count  # Of decisions so far, for those who watch from outside.
    seat: Count
    value: float  # Of the situation.
    count: Count
    favourite: Count  # The course that came to mind first.
    chosen: Count
    dice: Stream
    world: World  # These three are put aside here while copies take their place.
    survey: Survey
    minds: Annotated[Array[Mind], SEATS]
    blank: Mind  # Never written: what the others are imagined to have in mind.
    commands: Annotated[Array[Command], SEATS]
    seen: Annotated[Array[Expectation], WATCHED_CYCLES]  # In the latest rollout.
    activations: Activations
    courses: Annotated[Array[Course], MOST_COURSES]


class Effort(Record):
    """One player's thinking in a match."""

    decisions: Count
    rollouts: Count
    cycles: Count  # Imagined.
    accepted: Count  # The course that came to mind first was played.
    amended: Count  # An amendment was played.
    surprises: Count  # A broken expectation cut a plan short.


class Thinking(Record):
    mental_left: Method = Method.RECOGNITION  # Each counts only if that side has the part.
    mental_right: Method = Method.RECOGNITION
    mental_rollouts: Annotated[int, Between(0, MOST_ROLLOUTS)] = 24  # The most for a decision.
    mental_shortest: Annotated[int, Between(1, LONGEST_ROLLOUT)] = 4  # A rollout's cycles.
    mental_longest: Annotated[int, Between(1, LONGEST_ROLLOUT)] = 36
    mental_radius: Size = 50.0  # Players farther from the play are imagined to stand still.
    mental_trust: Annotated[float, Between(0.01, 1e6)] = 1.0  # Rollouts that experience is worth.
    mental_curiosity: Size = 1.5  # Standard errors by which a course might be better than it looks.
    mental_margin: Size = 0.01  # A possible gain, in goals, that is not worth more thought.
    mental_amends: bool = True
    mental_tolerance: Size = 0.4  # Metres by which an expectation may be missed.
    mental_blur: Size = 3.0  # Metres by which a copy may misplace a player of no confidence.
    mental_plans: Annotated[Array[Plan], SEATS]
    mental_efforts: Annotated[Array[Effort], SEATS]
    mental_thought: Thought
