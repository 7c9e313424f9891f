"""Puts a half-field game together from its size, its feature set and its action level."""

from operator import index
from typing import Any

from soccer_envs.arguments import require_known, whole_number
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.tasks.definition import Continuous, Seat, Task, no_mask, no_survey
from soccer_envs.tasks.half_field.game import EmptyGoal, HalfField, judge
from soccer_envs.tasks.half_field.high_features import high_features, observe_high
from soccer_envs.tasks.half_field.low_features import low_features, observe_low
from soccer_envs.tasks.half_field.parameterised import (
    CONTESTED_LOW_NAMES,
    LOW_NAMES,
    MIDDLE_NAMES,
    low_command,
    middle_command,
)
from soccer_envs.tasks.half_field.players import play_in_team, strike_alone, survey_half
from soccer_envs.tasks.half_field.starts import place
from soccer_envs.tasks.half_field.strategic import high_commands, high_mask, high_names
from soccer_envs.tasks.match.low_level import COMMAND_NAMES, command_mask, listed_command

MOST_ATTACKERS = 4
MOST_DEFENDERS = 5
SIDES = {"left": LEFT, "right": RIGHT}


def half_field(
    attackers: int = 1,
    defenders: int = 0,
    goalie: bool = True,
    actions: str = "low",
    features: str = "low",
) -> Task:
    """Half-field offence. The attackers are the left side, and the default agents.

    Args:
        attackers: From 1 to 4.
        defenders: From 0 to 5, counting the goalie.
        goalie: Whether the first defender, if there is one, keeps goal.
        actions: The action level: "low", "commands", "middle" or "high".
        features: The feature set: "low" or "high".
    """
    names = action_names(actions, attackers, defenders)
    attackers, defenders = index(attackers), index(defenders)
    if not isinstance(goalie, bool):
        raise TypeError(f"goalie must be True or False; got {goalie!r}")
    require_known(features, ["low", "high"], "feature set")

    alone = attackers + defenders == 1
    script: Any = strike_alone if alone else play_in_team
    levels: dict[str, tuple[Any, Any]] = {
        "low": (low_command, no_mask),
        "commands": (listed_command, command_mask),
        "middle": (middle_command, no_mask),
        "high": (high_commands(script), high_mask),
    }
    commands, mask = levels[actions]
    defending = len(high_names(attackers, RIGHT)) if actions == "high" else None
    keepers = int(goalie and defenders > 0)
    seats = (
        *(Seat(f"attacker_{n}", LEFT, 6 + n) for n in range(1, attackers + 1)),
        *[Seat("goalie", RIGHT, 1, goalie=True, actions=defending)] * keepers,
        *(
            Seat(f"defender_{n}", RIGHT, 1 + n, actions=defending)
            for n in range(1, defenders - keepers + 1)
        ),
    )
    low = features == "low"
    return Task(
        "half_field",
        version=0,
        game=EmptyGoal if alone else HalfField,
        seats=seats,
        agents=tuple(seat.name for seat in seats[:attackers]),
        actions=Continuous(len(names)) if actions in ("low", "middle") else len(names),
        features=low_features(len(seats)) if low else high_features(attackers, defenders),
        place=place,
        commands=commands,
        judge=judge,
        observe=observe_low if low else observe_high,
        script=script,
        survey=no_survey if alone and actions in ("low", "commands") else survey_half,
        mask=mask,
        timeout_truncates=True,
        # A lone attacker never tackles or meets a player, and at random gets nowhere near a post.
        steady=("*_confidence", "frozen", "hit_player", "hit_post"),
    )


def action_names(
    actions: str = "low", attackers: int = 1, defenders: int = 0, side: str = "left"
) -> tuple[str, ...]:
    """The name of each action, or of each number of a box. Defenders are the "right" side."""
    whole_number("attackers", attackers, 1, MOST_ATTACKERS)
    whole_number("defenders", defenders, 0, MOST_DEFENDERS)
    require_known(side, SIDES, "side")
    names = {
        "low": CONTESTED_LOW_NAMES if defenders else LOW_NAMES,
        "commands": COMMAND_NAMES,
        "middle": MIDDLE_NAMES,
        "high": high_names(attackers, SIDES[side]),
    }
    require_known(actions, names, "action level")
    return names[actions]
