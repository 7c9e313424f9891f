"""A team's matches against another, and what they say."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_policies.experiments.statistics import Estimate, mean, share

COLUMNS = ("Won-drawn-lost", "Decided won, %", "Goals", "Difference")

Contest = Mapping[str, Any]
"""Has the goals `scored` and `conceded` in each match."""


def contest_of(games: NDArray[Any], on_left: ArrayLike = True) -> dict[str, Any]:
    """From finished matches, in which the team played on the left where `on_left` says so."""
    left, right = games["world"]["left_score"], games["world"]["right_score"]
    return {
        "scored": np.where(on_left, left, right).tolist(),
        "conceded": np.where(on_left, right, left).tolist(),
    }


def leads_of(contest: Contest) -> NDArray[np.int64]:
    return np.asarray(np.subtract(contest["scored"], contest["conceded"]))


def wins_of(contest: Contest) -> Estimate:
    """The share of decided matches that were won. With none decided, nothing is known."""
    leads = leads_of(contest)
    return share(leads[leads != 0] > 0) if leads.any() else Estimate(0.5, 0.0, 1.0)


def cells_of(contest: Contest) -> tuple[str, ...]:
    """A table's row, under COLUMNS."""
    signs, lead = np.sign(leads_of(contest)), mean(leads_of(contest))
    return (
        "-".join(str(np.count_nonzero(signs == sign)) for sign in (1, 0, -1)),
        wins_of(contest).percent(),
        f"{np.mean(contest['scored']):.2f} : {np.mean(contest['conceded']):.2f}",
        f"{lead.value:+.2f} ± {lead.high - lead.value:.2f}",
    )
