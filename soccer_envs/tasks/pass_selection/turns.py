"""When a decision on the ball falls due, and how it is judged.

A turn opens only once the last is judged, and a step ends only when a turn opens. So however late
a kick's result comes, its feedback is in the step that the kick began.
"""

from soccer_envs.sim.geometry import aim, in_frame
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import restart_side
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.world import LEFT, Mode, can_kick
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.team import squad_of
from soccer_envs.skills.team.attack import situation_of
from soccer_envs.skills.team.ball_handler import consider_shot
from soccer_envs.skills.team.memory import is_barred
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.best_corner import corner_towards
from soccer_envs.tasks.pass_selection.feedback import feedback_for
from soccer_envs.tasks.pass_selection.game import PassSelection, Verdict, takes_turns

PATIENCE = 50  # Cycles for which a kicker waits to learn the result.
WORTH_A_SHOT = 0.3  # With these odds of scoring, the scripted team takes over.


@jit
def holder_of(game: PassSelection, side: int) -> int:
    squad = squad_of(game, side)
    return squad.fastest if squad.cycles == 0 else NOBODY


@jit
def is_obstructed(game: PassSelection, seat: int) -> bool:
    """Whether anybody in the player's 24 squares is within 45 degrees of its way to the goal."""
    me = game.world.players[seat]
    axis_x, axis_y, _ = aim(me.x, me.y, me.side * HALF_LENGTH, 0.0)
    for index in range(len(game.world.players)):
        other = game.world.players[index]
        along, across = in_frame(other.x - me.x, other.y - me.y, axis_x, axis_y)
        if abs(across) < along and other.active and corner_towards(me, other) >= 0:
            return True
    return False


@jit
def open_turn(game: PassSelection, seat: int) -> None:
    turn = game.turn
    turn.number += 1
    turn.kicker, turn.ball_x, turn.opened = seat, game.world.ball.x, game.cycle
    turn.is_open, turn.ball_has_left = True, False


@jit
def open_turn_if_due(game: PassSelection, params: Params) -> None:
    if game.turn.is_open or game.world.mode != Mode.PLAY_ON:
        return
    for side in (LEFT, -LEFT):
        seat = holder_of(game, side)
        if seat == NOBODY or not takes_turns(game, seat) or is_barred(game, seat, seat):
            continue
        if is_obstructed(game, seat):
            shot = consider_shot(game, params, seat, situation_of(game, params, seat))
            if shot.odds < WORTH_A_SHOT:
                open_turn(game, seat)
                return


@jit
def follow_turn(game: PassSelection, params: Params) -> Verdict:
    """The open turn's verdict after one more cycle. A ball that both sides can kick is nobody's."""
    world, turn = game.world, game.turn
    kicker = turn.kicker
    side = side_of(game, kicker)
    turn.ball_has_left |= not can_kick(world.players[kicker], world.ball, params)
    if world.mode == Mode.GOALIE_CATCH_BALL:
        return Verdict.KEPT if world.mode_side == side else Verdict.LOST
    if world.mode != Mode.PLAY_ON:
        gainer = world.mode_side if world.mode == Mode.GOAL else restart_side(world)
        return Verdict.PUT_OUT if gainer == -side else Verdict.VOID
    mate, rival = holder_of(game, side), holder_of(game, -side)
    if rival != NOBODY and mate == NOBODY:
        return Verdict.LOST
    if rival == NOBODY and mate != NOBODY and (mate != kicker or turn.ball_has_left):
        return Verdict.KEPT
    return Verdict.VOID if game.cycle - turn.opened >= PATIENCE else Verdict.PENDING


@jit
def close_turn(game: PassSelection, verdict: Verdict) -> float:
    """Count a judged turn, and return its feedback."""
    turn, kicks = game.turn, game.kicks
    side = side_of(game, turn.kicker)
    gained, kept = side * (game.world.ball.x - turn.ball_x), verdict == Verdict.KEPT
    turn.is_open = False
    if side == LEFT:
        kicks.judged += 1
        kicks.kept += kept
        kicks.forward_and_kept += kept and gained > 0.0
        kicks.to_team_mate += kept and holder_of(game, side) != turn.kicker
    return feedback_for(game, verdict, gained)
