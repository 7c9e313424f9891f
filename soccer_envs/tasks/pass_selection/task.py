"""Puts pass selection together on top of a match."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from soccer_envs.arguments import require_known, whole_number
from soccer_envs.sim.commands import Command
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import restart_side
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import TEAM_SIZE, Mode
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.parts import both_sides
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.best_corner import CORNERS, best_corner
from soccer_envs.tasks.definition import Outcome, Task, is_agent, no_mask
from soccer_envs.tasks.match import match
from soccer_envs.tasks.match.game import judge as judge_match
from soccer_envs.tasks.match.task import DEFAULT_TEAM
from soccer_envs.tasks.open_play.starts import Placer, kick_off_or
from soccer_envs.tasks.pass_selection.features import features, mates_seen, observer
from soccer_envs.tasks.pass_selection.game import PassSelection, Selection, Verdict
from soccer_envs.tasks.pass_selection.players import (
    Chooser,
    choose_receiver,
    choose_square,
    is_asked,
    player_of,
    with_choices,
)
from soccer_envs.tasks.pass_selection.starts import deal_faults, open_play_placer
from soccer_envs.tasks.pass_selection.turns import (
    close_turn,
    follow_turn,
    holder_of,
    open_turn_if_due,
)

SCRIPTED_PASSER = Chooser()
FEWEST_WITH_GOALIE = 3  # A pass needs two outfield players.
# A step is a turn, so `act_every` could do nothing. Without a default, it is not an option.
NOT_HELD = {"__annotations__": {"act_every": int}, "act_every": None}


def pass_selection(
    size: int = TEAM_SIZE,
    actions: str = "squares",
    chooser: Chooser = SCRIPTED_PASSER,
    left_team: Team = DEFAULT_TEAM,
    right_team: Team = DEFAULT_TEAM,
) -> Task:
    """Pass selection, with the left side's outfield players as the agents.

    Args:
        size: Players a side, from 2 to 11. From 3 on, number 1 keeps goal and never has a turn.
        actions: "squares" or "receivers".
        chooser: Compiled functions that choose, and may learn, for left seats that are not agents.
        left_team: The parts that the left side's scripts are made of.
        right_team: The same for the right side.
    """
    size = whole_number("size", size, 2, TEAM_SIZE)
    require_known(actions, ["squares", "receivers"], "action form")
    if not isinstance(chooser, Chooser):
        raise TypeError(f"chooser must be a Chooser; got {chooser!r}")
    team = with_choices(both_sides(left_team, right_team))
    team = replace(team, records=(Selection, *chooser.records, *team.records))
    base = match(size, size, goalies=size >= FEWEST_WITH_GOALIE, left_team=team, right_team=team)
    play, by_square = player_of(base.script), actions == "squares"
    return replace(
        base, name="pass_selection", version=0, game=type("PassSelection", (base.game,), NOT_HELD),
        actions=CORNERS if by_square else mates_seen(size), features=features(size),
        agents=tuple(seat.name for seat in base.seats[:size] if not seat.goalie),
        place=_with_faults(kick_off_or(open_play_placer(team.formation), base.place)),
        commands=_agent(play, choose_square if by_square else choose_receiver),
        script=_script(play, chooser), judge=_judge(chooser), observe=observer(size),
        decides=decides, mask=no_mask, timeout_truncates=True, steady=(),
    )  # fmt: skip


@jit
def decides(game: PassSelection, params: Params) -> bool:
    turn = game.turn
    return turn.is_open and turn.opened == game.cycle and is_agent(game, turn.kicker)


@jit
def ending(game: PassSelection) -> Outcome:
    """How a spell of open play ends. It is asked only between turns, so every kick is judged."""
    world, side = game.world, game.attackers
    if world.mode == Mode.GOAL:
        return Outcome.SUCCESS if world.mode_side == side else Outcome.FAILURE
    if world.mode != Mode.PLAY_ON:
        return Outcome.FAILURE if restart_side(world) == -side else Outcome.ERRONEOUS
    if holder_of(game, -side) != NOBODY and holder_of(game, side) == NOBODY:
        return Outcome.FAILURE
    return Outcome.TIMEOUT if game.cycle >= game.time_limit else Outcome.RUNNING


def _with_faults(start: Placer) -> Placer:
    @jit
    def place(game: PassSelection, params: Params) -> None:
        start(game, params)
        deal_faults(game)

    return place


def _agent(play: Any, choose: Any) -> Callable[[PassSelection, Params, int, int], Command]:
    @jit
    def commands(game: PassSelection, params: Params, seat: int, action: int) -> Command:
        if decides(game, params) and is_asked(game, seat):
            choose(game, seat, action)
        command: Command = play(game, params, seat)
        return command

    return commands


def _script(play: Any, chooser: Chooser) -> Callable[[PassSelection, Params, int], Command]:
    choose = chooser.choose

    @jit
    def script(game: PassSelection, params: Params, seat: int) -> Command:
        if is_asked(game, seat):
            state = best_corner(game.world, seat)
            game.choices[seat].state = state
            choose_square(game, seat, choose(game, seat, state))
        command: Command = play(game, params, seat)
        return command

    return script


def _judge(chooser: Chooser) -> Callable[[PassSelection, Params, Floats], Outcome]:
    learn = chooser.learn

    @jit
    def judge(game: PassSelection, params: Params, rewards: Floats) -> Outcome:
        kicker = game.turn.kicker
        verdict = follow_turn(game, params) if game.turn.is_open else Verdict.PENDING
        if verdict != Verdict.PENDING:
            feedback = close_turn(game, verdict)
            rewards[kicker] += feedback
            if not is_agent(game, kicker):
                kept = verdict == Verdict.KEPT
                learn(game, feedback, holder_of(game, side_of(game, kicker)) if kept else NOBODY)
        if game.whole_match:
            outcome = judge_match(game, params, rewards)
        else:
            outcome = Outcome.RUNNING if game.turn.is_open else ending(game)
        if outcome == Outcome.RUNNING:
            open_turn_if_due(game, params)
        return outcome

    return judge
