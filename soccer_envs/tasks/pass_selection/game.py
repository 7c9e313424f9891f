"""What pass selection adds to a match's record."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import SEATS, Array, Between, Count, Record, Share, Size
from soccer_envs.sim.world import LEFT, TEAM_SIZE, Side
from soccer_envs.tasks.definition import is_agent
from soccer_envs.tasks.match.game import Match

BY_SCRIPT = -1  # In place of an action: leave this choice to the scripted team.


class Feedback(IntEnum):
    PAPER = 0  # 1 if forward and kept, -1 if backward and lost.
    EVERY_LOSS = 1  # The same, but -1 for any ball given away.
    GRADED = 2  # The ground gained, less a cost for a ball given away.


class Verdict(IntEnum):
    PENDING = 0
    KEPT = 1
    LOST = 2
    PUT_OUT = 3  # Play stopped, and the other side restarts it.
    VOID = 4  # Any other stoppage, or nobody got to the ball in time.


class Choice(Record):
    """A player's latest choice: the square to kick to, or to receive in."""

    x: float
    y: float
    speed: Size  # The ball's on arrival.
    turn: Count  # The number of the turn that it was made in.
    state: int  # The Best Corner that a chooser saw.
    action: int


class Turn(Record):
    """One decision on the ball, from the moment that it falls due until it is judged."""

    ball_x: float
    number: Count
    kicker: Count
    opened: Count  # In this cycle.
    is_open: bool
    ball_has_left: bool


class Kicks(Record):
    """The left side's judged turns in this episode."""

    judged: Count
    kept: Count
    forward_and_kept: Count
    to_team_mate: Count


class Selection(Record):
    feedback: Feedback = Feedback.PAPER  # The rule by which a kick is rewarded.
    metre_value: Size = 0.2  # What graded feedback pays for each metre that the ball goes forward.
    loss_cost: Size = 1.0  # What graded feedback takes off for a ball given away.
    arrival_speed: Annotated[float, Between(0.0, 3.0)] = 0.0  # The ball's, at the square.
    receiving: bool = True  # Whether players off the ball choose squares, instead of the script.
    whole_match: bool = False  # Add a match's rewards. Only then do `duration` and `shaping` count.
    time_limit: Annotated[int, Between(1, 2**31 - 1)] = 100  # Cycles, after which no turn begins.
    faulty_players: Annotated[int, Between(0, TEAM_SIZE)] = 0  # Left outfield players, drawn anew.
    fault_rate: Share = 0.5  # The share of a faulty player's commands that are lost.
    agent_seats: Count  # A bit for each seat, which the runner fills in.
    faulty_seats: Count
    attackers: Side  # The side that starts with the ball.
    turn: Turn
    kicks: Kicks
    choices: Annotated[Array[Choice], SEATS]


class PassSelection(Selection, Match):
    """The whole record, for the type checker. The task joins the two as it does any team's."""


@jit
def takes_turns(game: PassSelection, seat: int) -> bool:
    """Outfield players do, if they are on the left side or are agents."""
    player = game.world.players[seat]
    return not player.goalie and (player.side == LEFT or is_agent(game, seat))


@jit
def has_chosen(game: PassSelection, seat: int) -> bool:
    """Whether the seat has a target of its own choosing in the turn that is being played."""
    choice = game.choices[seat]
    return game.turn.is_open and choice.turn == game.turn.number and choice.action != BY_SCRIPT
