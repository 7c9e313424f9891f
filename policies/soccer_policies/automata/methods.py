"""The passers that are compared. Options are those of the task and of the automata."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from soccer_envs.tasks.best_corner import CORNERS, Corner
from soccer_policies.automata.training import Tables

UNIFORM = np.full((CORNERS, CORNERS), 1.0 / CORNERS)
ONE_HOT = np.eye(CORNERS)


@dataclass(frozen=True)
class Method:
    """A passer that plays by fixed `tables`, or without them learns its own."""

    label: str
    options: dict[str, Any] = field(default_factory=dict)
    tables: Tables | None = None


_GRADED = {"feedback": "graded", "penalty_step": 0.0}
METHODS = {
    "random": Method("Random", tables=UNIFORM),
    "forward": Method("Always forward", tables=ONE_HOT[[Corner.N] * CORNERS]),
    "best_corner": Method("To the best corner", tables=ONE_HOT),
    "scripted": Method("Scripted passer", {"scripted": True}, UNIFORM),
    "ceiling": Method("Best table found"),  # By search, not by learning.
    "paper": Method("L_RP, as in the paper"),
    "every_loss": Method("L_RP, every loss punished", {"feedback": "every_loss"}),
    "second_table": Method("L_RP, a second table", {"second_table": True}),
    "l_ri": Method("L_RI", {"penalty_step": 0.0}),
    "l_rep": Method("L_RεP", {"penalty_step": 0.01}),
    "pursuit": Method("Pursuit", {"scheme": "pursuit"}),
    "tsetlin": Method("Tsetlin", {"scheme": "tsetlin"}),
    "krinsky": Method("Krinsky", {"scheme": "krinsky"}),
    "krylov": Method("Krylov", {"scheme": "krylov"}),
    "q_learning": Method(
        "Q-learning", {"scheme": "q_learning", "feedback": "graded", "discount": 0.5}
    ),
    "graded": Method("Graded L_RI", {**_GRADED, "reward_step": 0.5}),
    "spread": Method("Graded L_RI, spread", {**_GRADED, "reward_step": 0.25, "spread": 0.8}),
    "pooled": Method(
        "Graded L_RI, spread and pooled",
        {**_GRADED, "reward_step": 0.1, "spread": 0.8, "pooled": True},
    ),
}
