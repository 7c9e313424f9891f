"""The duel's record: its options and its memory."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.geometry import Point, length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.records import Between, Count, Record, Share, Size
from soccer_envs.tasks.definition import Game

DEFENDER, ATTACKER, KEEPER = range(3)
GOAL_X = -HALF_LENGTH
LONGEST_DUEL = 200


class Attackers(IntEnum):
    """One style of dribbler, or an even mix of several."""

    SPRINTER = 0
    WEAVER = 1
    SHIELDER = 2
    SHOOTER = 3
    ROAMER = 4
    RACER = 5
    TRICKSTER = 6
    WINGER = 7
    KNOCKER = 8
    SEEN = 9  # The first six, for training.
    UNSEEN = 10  # The last three, for evaluation only.


class Defender(IntEnum):
    STANDING = 0
    RANDOM = 1
    NAIVE = 2
    INTERCEPTOR = 3
    BLOCKER = 4


class Dribbler(Record):
    """This episode's attacker: traits drawn from its style, and what it is in the middle of."""

    caution: float
    swerve: float
    sidestep: float
    shot_range: float
    nerves: float
    feints: float
    detour: float
    wing: float
    stride: Count
    patience: Count
    cycles_left: Count
    held: Count


class Hassle(Game):
    attackers: Attackers = Attackers.SEEN  # A style of dribbler, or a mix of styles.
    defender: Defender = Defender.BLOCKER  # The script, when the seat is not an agent's.
    varied_starts: Share = 0.0  # The share of starts that are anywhere, and on the move.
    tired_starts: Share = 0.0  # The share with a random stamina for the defender.
    tackle_counts: bool = True  # Whether a likely tackle wins the ball, besides a kickable one.
    time_limit: Annotated[int, Between(1, LONGEST_DUEL)] = 35  # In cycles.

    # A draw is worth little more than a failure, so that no learner can profit by playing for one.
    success_reward: float = 1.0  # For winning the ball.
    failure_reward: float = -1.0  # For being overrun.
    shot_reward: float = -0.9  # For a panic kick that is on target.
    clearance_reward: float = -0.7  # For any other panic kick.
    timeout_reward: float = -0.8  # For running out of time.
    timeout_offset_reward: float = 0.15  # Added to that if the ball was driven back by 15 m.
    erroneous_reward: float = 0.0  # For a ball off the pitch.

    # The blocker's settings, as found by benchmarks/tasks/hassle_blocker.py.
    blocker_pace: Size = 0.45  # The speed at which the blocker expects the attacker to advance.
    blocker_lead: Size = 1.11  # Metres by which it wants to be there first.
    blocker_reach: Size = 1.58  # How near the ball it aims to get.
    blocker_engage: Size = 1.11  # From nearer than this, it always goes for the ball.
    blocker_daring: float = -2.05  # It does so too if it is at most this many cycles late.
    blocker_lookahead: Size = 1.52  # Cycles by which it carries the ball's course on.

    dribbler: Dribbler
    start_distance: float  # Of the ball from the goal.
    ball_x: float  # Where the ball was a cycle ago.
    ball_y: float


@jit
def goal_distance(point: Point) -> float:
    """From the centre of the defended goal."""
    return length(point.x - GOAL_X, point.y)
