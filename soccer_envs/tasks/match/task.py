"""Puts a match together from its size, its action form and its two teams."""

from collections.abc import Callable
from typing import Any

from soccer_envs.arguments import require_known, whole_number
from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import heading
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import is_ball_dead
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import fields_of
from soccer_envs.sim.referee import play_refereed_cycle, start_match
from soccer_envs.sim.world import LEFT, RIGHT, TEAM_SIZE, put
from soccer_envs.skills.team import Team, scripted_player, survey
from soccer_envs.skills.team.memory import take_note
from soccer_envs.skills.team.parts import both_sides
from soccer_envs.tasks.definition import Continuous, Task, no_mask, teams
from soccer_envs.tasks.match.features import features, observer
from soccer_envs.tasks.match.game import Match, deal_types, decides, judge, potential
from soccer_envs.tasks.match.low_level import (
    BOX_NAMES,
    COMMAND_NAMES,
    box_command,
    command_mask,
    listed_command,
)
from soccer_envs.tasks.match.skill_actions import skill_commands, skill_mask, skill_names

DEFAULT_TEAM = Team()
FEWEST_WITH_GOALIE = 2


def match(
    left: int = TEAM_SIZE,
    right: int = TEAM_SIZE,
    actions: str = "skills",
    goalies: bool = True,
    left_team: Team = DEFAULT_TEAM,
    right_team: Team = DEFAULT_TEAM,
) -> Task:
    """A match of any sides.

    Args:
        left: The left side's players, from 1 to 11.
        right: The right side's players, from 1 to 11.
        actions: "skills", "commands" or "continuous".
        goalies: Whether number 1 keeps goal. It never does if it plays alone.
        left_team: The parts that the left side's scripts and its agents' skills are made of.
        right_team: The same for the right side.
    """
    left = whole_number("left", left, 1, TEAM_SIZE)
    right = whole_number("right", right, 1, TEAM_SIZE)
    if not isinstance(goalies, bool):
        raise TypeError(f"goalies must be True or False; got {goalies!r}")
    team, names = both_sides(left_team, right_team), action_names(actions, max(left, right))
    forms: dict[str, tuple[Any, Any]] = {
        "skills": (skill_commands(team), skill_mask),
        "commands": (listed_command, command_mask),
        "continuous": (box_command, no_mask),
    }
    act, mask = forms[actions]
    seats = teams(left, 0, goalies=goalies and left >= FEWEST_WITH_GOALIE)
    seats += teams(0, right, goalies=goalies and right >= FEWEST_WITH_GOALIE)
    return Task(
        "match", version=0, game=_joined(team.records), seats=seats,
        actions=Continuous(len(names)) if actions == "continuous" else len(names),
        features=features(max(left, right)), agents=tuple(seat.name for seat in seats[:left]),
        place=_placer(team), commands=_agent(team, act), judge=judge, observe=observer(left, right),
        script=scripted_player(team).decide, survey=survey, decides=decides, mask=mask,
        physics=play_refereed_cycle,
        # Cards are rare, the ball is seldom close up, and random play loses by forty goals.
        steady=("active", "*_confidence", "ball_ahead", "ball_across", "lead"),
    )  # fmt: skip


def action_names(actions: str = "skills", size: int = TEAM_SIZE) -> tuple[str, ...]:
    """The name of each action, or of each number of a continuous one, by the larger side's size."""
    names = {"skills": skill_names(size), "commands": COMMAND_NAMES, "continuous": BOX_NAMES}
    require_known(actions, names, "action form")
    return names[actions]


def _joined(records: tuple[type, ...]) -> type:
    """The match's record with the fields that the teams' parts bring."""
    taken = set(fields_of(Match))
    for record in records:
        if shared := sorted(taken & fields_of(record).keys()):
            raise ValueError(f"{record.__name__} declares fields that are taken: {shared}")
        taken |= fields_of(record).keys()
    return type("Match", (*records, Match), {}) if records else Match


def _placer(team: Team) -> Callable[[Match, Params], None]:
    kick_off_place = scripted_player(team).kick_off_place

    @jit
    def place(game: Match, params: Params) -> None:
        world = game.world
        if game.heterogeneous:
            deal_types(game)
        survey(game, params)
        for seat in range(len(world.players)):
            player = world.players[seat]
            x, y = kick_off_place(game, params, seat)
            put(player, x, y)
            player.body = heading(float(player.side), 0.0)
        start_match(world, params)
        survey(game, params)
        game.left_potential, game.right_potential = potential(game, LEFT), potential(game, RIGHT)

    return place


def _agent(team: Team, act: Any) -> Callable[[Match, Params, int, Any], Command]:
    decide = scripted_player(team).decide

    @jit
    def commands(game: Match, params: Params, seat: int, action: Any) -> Command:
        """While the ball is dead the script takes over, and so brings agents to their restarts."""
        if is_ball_dead(game.world.mode):
            return decide(game, params, seat)
        take_note(game, params, seat)
        command: Command = act(game, params, seat, action)
        return command

    return commands
