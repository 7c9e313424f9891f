"""Carries out the players' choices, and leaves all else to the scripted team."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.geometry import aim, heading, length
from soccer_envs.sim.jit import is_jit, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import inside_pitch
from soccer_envs.sim.random import chance
from soccer_envs.sim.records import Record
from soccer_envs.sim.world import Mode, can_kick
from soccer_envs.skills.moving import turn_to
from soccer_envs.skills.passing import ARRIVAL_SPEED
from soccer_envs.skills.striking import Kick, kick_at, no_kick, speed_to_arrive
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.ball_handler import Decision
from soccer_envs.skills.team.memory import take_note
from soccer_envs.skills.team.state import Job, side_of
from soccer_envs.tasks.best_corner import corner_towards, neighbour
from soccer_envs.tasks.nearest import nth_nearest
from soccer_envs.tasks.pass_selection.game import BY_SCRIPT, PassSelection, has_chosen, takes_turns

ON_ITS_WAY = 0.2  # A ball whose velocity is off by less than this share needs no further touch.


@jit
def _leave_to_script(game: Any, seat: int, state: int) -> int:
    return BY_SCRIPT


@jit
def _learn_nothing(game: Any, feedback: float, receiver: int) -> None:
    pass


@dataclass(frozen=True)
class Chooser:
    """Chooses squares in compiled code, for the left side's seats that are not agents."""

    choose: Callable[[Any, int, int], int] = _leave_to_script
    """`(game, seat, state)` to a corner, or to BY_SCRIPT."""
    learn: Callable[[Any, float, int], None] = _learn_nothing
    """`(game, feedback, receiver)` once `game.turn` is judged. `receiver` is -1 unless kept."""
    records: tuple[type[Record], ...] = ()
    """Declarations whose fields join the game. Those with a default last between episodes."""

    def __post_init__(self) -> None:
        if not (is_jit(self.choose) and is_jit(self.learn)):
            raise TypeError("A chooser's functions must be marked with @jit")


@jit
def is_asked(game: PassSelection, seat: int) -> bool:
    """As a turn opens, the kicker chooses, and so do team-mates with the ball in their squares."""
    turn, player = game.turn, game.world.players[seat]
    if not turn.is_open or turn.opened != game.cycle:
        return False
    if seat == turn.kicker:
        return True
    supports = player.side == side_of(game, turn.kicker) and takes_turns(game, seat)
    return game.receiving and supports and corner_towards(player, game.world.ball) >= 0


@jit
def choose_square(game: PassSelection, seat: int, action: int) -> None:
    choice = game.choices[seat]
    choice.turn, choice.action, choice.speed = game.turn.number, action, game.arrival_speed
    if action != BY_SCRIPT:
        choice.x, choice.y = neighbour(game.world.players[seat], action)
        game.minds[seat].patience = 0  # Think the target over at once.


@jit
def choose_receiver(game: PassSelection, seat: int, action: int) -> None:
    """Pass to the team-mate of that rank by nearness, or to the farthest if there are too few."""
    if seat != game.turn.kicker:
        return
    mate, choice = nth_nearest(game.world, seat, side_of(game, seat), action), game.choices[seat]
    choice.turn, choice.action, choice.speed = game.turn.number, action, ARRIVAL_SPEED
    choice.x, choice.y = game.world.players[mate].x, game.world.players[mate].y


@cache  # Compiled code is kept by function.
def with_choices(team: Team) -> Team:
    """The team, but going to the squares that are chosen, and passing only where it is left to."""
    scripted_pass, scripted_place = team.passing, team.positioning

    @jit
    def passing(game: PassSelection, params: Params, seat: int, floor: float) -> Kick:
        left_to_it = game.turn.is_open and game.turn.kicker == seat and not has_chosen(game, seat)
        if game.world.mode == Mode.PLAY_ON and takes_turns(game, seat) and not left_to_it:
            return no_kick()
        return scripted_pass(game, params, seat, floor)

    @jit
    def positioning(
        game: PassSelection, params: Params, seat: int, x: float, y: float
    ) -> tuple[float, float]:
        if has_chosen(game, seat):
            return inside_pitch(game.choices[seat].x, game.choices[seat].y, 0.0)
        return scripted_place(game, params, seat, x, y)

    return replace(team, passing=passing, positioning=positioning)


@jit
def _send_ball(game: PassSelection, params: Params, seat: int) -> Command:
    """Kick to the chosen spot, and once the ball is on its way, turn to follow it."""
    player, ball = game.world.players[seat], game.world.ball
    choice, mind = game.choices[seat], game.minds[seat]
    take_note(game, params, seat)
    mind.job, mind.carry_left = Job.NONE, 0
    axis_x, axis_y, gap = aim(ball.x, ball.y, choice.x, choice.y)
    speed = min(speed_to_arrive(gap, choice.speed, params), params.ball_speed_max)
    if length(ball.vx - speed * axis_x, ball.vy - speed * axis_y) < ON_ITS_WAY * speed:
        return turn_to(player, heading(choice.x - player.x, choice.y - player.y), params)
    return kick_at(player, ball, choice.x, choice.y, speed, params)


def player_of(decide: Decision) -> Callable[[PassSelection, Params, int], Command]:
    """A seat's command, given the scripted team's decision for whatever is not a chosen kick."""

    @jit
    def play(game: PassSelection, params: Params, seat: int) -> Command:
        turn, world = game.turn, game.world
        kicks = seat == turn.kicker and has_chosen(game, seat) and not turn.ball_has_left
        if kicks and can_kick(world.players[seat], world.ball, params):
            command = _send_ball(game, params, seat)
        else:
            command = decide(game, params, seat)
        if (game.faulty_seats >> seat) & 1 == 1 and chance(game.dice, game.fault_rate):
            return no_command()
        return command

    return play
