"""What is tuned in positioning, what it is compared with, and its picture."""

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from soccer_envs import Runner, view
from soccer_envs.skills.team.formation import formation
from soccer_envs.tasks.positioning.factors import (
    COUNT,
    PAPER_FACTORS,
    appraise,
    best_point,
    lay_out,
)
from soccer_policies.positioning.policy import PointWeigher
from soccer_policies.swarm.scenes import scenes
from soccer_policies.swarm.search import Space
from soccer_policies.swarm.study import Study

WINGERS = (8, 9)  # Their seats.
IN_PAPER = np.arange(COUNT) < PAPER_FACTORS  # By factor. The first stage holds the others at 0.
# The paper as it stands: everybody chooses, round the formation's own place.
LITERAL = {
    "support_pushes": (0.0, 0.0, 0.0),
    "support_ranges": (150.0, 150.0, 150.0),
    "support_overrun": 0.0,
    "support_alert": 150.0,
}


def _draw(runner: Runner, canvas: view.Canvas, frame: view.Frame) -> None:
    game, params = runner.games[0], runner.setups[0].params
    outlook, found = game.support_outlook, game.survey
    for seat in WINGERS:
        if lay_out(game, seat, *formation(game, params, seat, found.focus_x, found.focus_y), game):
            appraise(game, params, seat)
            best, player = best_point(outlook, game), game.world.players[seat]
            shades = (outlook.scores - outlook.scores.min()) / (np.ptp(outlook.scores) or 1.0)
            colours = colormaps["inferno"](shades, bytes=True)[:, :3].tolist()
            for x, y, colour in zip(outlook.x, outlook.y, colours, strict=True):
                canvas.circle((x, y), 0.35, tuple(colour))
            canvas.arrow((player.x, player.y), (outlook.x[best], outlook.y[best]), "white")


def picture(part: PointWeigher) -> Figure:
    return scenes(part, _draw, "The wingers' points, the lighter the better, and their choices")


STUDY = Study(
    PointWeigher,
    stages={
        "tuned": Space({"support_coefficients": (0.0, 1.0 * IN_PAPER)}),
        "tuned with ours": Space({"support_coefficients": (0.0, np.ones(COUNT))}),
    },
    baselines={
        "home": {"method": "home"},
        "scripted": {"method": "scripted"},
        "random": {"method": "random"},
        "untuned": {"method": "weighted"},
    },
    picture=picture,
)
