"""Play modes: what kind each one is, and the server's words for them."""

import re

from soccer_envs.sim.jit import jit
from soccer_envs.sim.world import LEFT, RIGHT, Mode, World

_SUFFIXES = {LEFT: "_l", RIGHT: "_r", 0: ""}


@jit
def is_set_piece(mode: Mode) -> bool:
    """Whether one side may kick now, with the clock running and the other side kept away."""
    return Mode.KICK_OFF.value <= mode <= Mode.GOALIE_CATCH_BALL.value


@jit
def is_stopped(mode: Mode) -> bool:
    """Whether play waits after a goal or an offence: players move, but not the ball or clock."""
    return mode >= Mode.GOAL.value


@jit
def is_ball_dead(mode: Mode) -> bool:
    """Whether kicks and tackles do nothing to the ball."""
    return mode != Mode.PLAY_ON and not is_set_piece(mode)


@jit
def waives_offside(mode: Mode) -> bool:
    return mode == Mode.KICK_IN or mode == Mode.CORNER_KICK or mode == Mode.GOAL_KICK


@jit
def restart_side(world: World) -> int:
    """The side that takes this set piece, or the one after this wait; otherwise 0."""
    return -world.mode_side if is_stopped(world.mode) else world.mode_side


def mode_word(mode: int, side: int) -> str:
    """The server's word for a mode, such as `kick_in_l`."""
    return Mode(mode).name.lower() + (_SUFFIXES[side] if mode >= Mode.KICK_OFF else "")


_MODES = {
    mode_word(mode, side): (mode, side)
    for mode in Mode
    for side in ((LEFT, RIGHT) if mode >= Mode.KICK_OFF else (0,))
}


def parse_mode(word: str) -> tuple[Mode, int] | None:
    """The mode and side that a word names. A goal's word may carry the score, as in `goal_l_2`.

    None for the referee's other words (`drop_ball`, cards) and for modes that are not simulated.
    """
    return _MODES.get(re.sub(r"^(goal_[lr])_\d+$", r"\1", word))
