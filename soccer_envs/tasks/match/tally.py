"""A match's statistics, kept as it is played."""

from typing import Annotated

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Array, Count, Record, Size
from soccer_envs.sim.referee import Notice
from soccer_envs.sim.world import Mode, Shirt, Side, shirt
from soccer_envs.skills.team import Play

SHORTEST_PASS = 3.0
WORDS = len(Mode) + len(Notice)


class Tally(Record):
    """Both sides together.

    A pass is a kick that is its cycle's only touch, where the next kick or tackle is somebody
    else's, at least 3 m away and before any stoppage. It is complete if only team-mates make that
    touch. Possession changes with a kick by the other side than the last, leaving out cycles in
    which both sides kick.
    """

    kicks: Count
    tackles: Count  # Those that hit.
    passes: Count
    completed: Count
    passed_metres: Size  # Of the completed ones.
    possession_changes: Count
    cycles_in_play: Count
    calls: Annotated[Array[Count], WORDS]  # The referee's, by Mode or Notice.

    ball_x: float  # The ball's place before the latest cycle.
    ball_y: float
    pass_x: float
    pass_y: float
    passer: Shirt
    possessor: Side


@jit
def count_events(tally: Tally, game: Play) -> None:
    """Count what happened in the latest cycle."""
    world = game.world
    if game.survey.touches > 0:
        _count_touches(tally, game)
    for index in range(world.referee.call_count):
        word = world.referee.calls[index].word
        tally.calls[word] += 1
        if word != Mode.PLAY_ON.value:
            tally.passer = 0
    tally.cycles_in_play += world.mode == Mode.PLAY_ON
    tally.ball_x, tally.ball_y = world.ball.x, world.ball.y


@jit
def _count_touches(tally: Tally, game: Play) -> None:
    kicks = touches = kicker = sides = rivals = 0
    again = False
    for seat in range(len(game.world.players)):
        player = game.world.players[seat]
        if player.touched and player.did != Kind.CATCH:
            touches += 1
            rivals += player.side * tally.passer < 0
            again |= shirt(player) == tally.passer
            if player.did == Kind.KICK:
                kicks, kicker, sides = kicks + 1, shirt(player), sides + player.side
    tally.kicks += kicks
    tally.tackles += touches - kicks
    if touches == 0:
        return

    metres = length(tally.ball_x - tally.pass_x, tally.ball_y - tally.pass_y)
    if tally.passer != 0 and not again and metres >= SHORTEST_PASS:
        tally.passes += 1
        tally.completed += rivals == 0
        tally.passed_metres += metres if rivals == 0 else 0.0
    tally.passer = kicker if touches == 1 else 0
    tally.pass_x, tally.pass_y = tally.ball_x, tally.ball_y
    if kicks > 0 and abs(sides) == kicks:
        tally.possession_changes += tally.possessor * sides < 0
        tally.possessor = 1 if sides > 0 else -1
