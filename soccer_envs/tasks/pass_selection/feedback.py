"""A kick's reward or penalty: the rule of Delta3D 2005 (section 5), and two of our own."""

from soccer_envs.sim.geometry import clamp
from soccer_envs.sim.jit import jit
from soccer_envs.tasks.pass_selection.game import Feedback, PassSelection, Verdict


@jit
def feedback_for(game: PassSelection, verdict: Verdict, gained: float) -> float:
    """From -1 to 1, for a kick that moved the ball `gained` metres towards the other goal line."""
    given_away = verdict == Verdict.LOST or verdict == Verdict.PUT_OUT
    if game.feedback == Feedback.GRADED:
        return clamp(game.metre_value * gained - game.loss_cost * given_away, -1.0, 1.0)
    if verdict == Verdict.KEPT and gained > 0.0:
        return 1.0
    if game.feedback == Feedback.PAPER:
        return -1.0 if verdict == Verdict.LOST and gained < 0.0 else 0.0
    return -1.0 if given_away else 0.0
