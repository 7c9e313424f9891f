"""Turns a match into an attack in which agents choose only where to stand."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from soccer_envs.sim.commands import Command
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import LEFT
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.formation import ROLES
from soccer_envs.tasks.definition import Outcome, Task
from soccer_envs.tasks.match import match
from soccer_envs.tasks.match.game import judge as judge_match
from soccer_envs.tasks.match.tally import count_events
from soccer_envs.tasks.open_play.game import Attack, OpenPlay, ending_of, line_of
from soccer_envs.tasks.open_play.starts import attack_placer, kick_off_or

SMALLEST = 4  # A goalie, and enough others for one to be off the ball on each side.

Rules = Callable[[Any, int], tuple[Outcome, float]]


def open_play(
    size: int, team: Team, attackers: int, lines: tuple[int, ...], rules: Rules, act_every: int
) -> Task:
    """A task that lacks only its name, actions and features.

    The left side's players of `lines` are its agents, in that order, and `team` carries out their
    `orders`. From the game's `ending` and the passes just completed, `rules` gives the outcome and
    the left side's reward.
    """
    team = team.with_parts(records=(Attack,))
    base = match(size, size, left_team=team, right_team=team)
    decide = base.script

    @jit
    def commands(game: OpenPlay, params: Params, seat: int, action: int) -> Command:
        game.orders[seat] = action + 1
        if game.cycle % game.act_every == 0:
            game.minds[seat].patience = 0
        return decide(game, params, seat)

    @jit
    def judge(game: OpenPlay, params: Params, rewards: Floats) -> Outcome:
        if game.whole_match:
            return judge_match(game, params, rewards)
        completed = game.tally.completed
        count_events(game.tally, game)
        game.ending = ending_of(game, params, attackers)
        outcome, reward = rules(game, game.tally.completed - completed)
        if reward != 0.0:
            for seat in range(len(game.world.players)):
                rewards[seat] += reward if game.world.players[seat].side == LEFT else -reward
        return outcome

    outfield = list(zip(base.seats[1:size], map(line_of, ROLES[size - 2, :, 0]), strict=False))
    return replace(
        base,
        game=type("OpenPlay", (base.game,), {"act_every": act_every}),
        agents=tuple(seat.name for line in lines for seat, own in outfield if own == line),
        place=kick_off_or(attack_placer(team, attackers), base.place),
        commands=commands,
        judge=judge,
    )
