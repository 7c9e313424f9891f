"""Draws the first moment of a match at which a defender has held each role for a few cycles."""

from pathlib import Path

import numpy as np
import tyro
from matplotlib.figure import Figure
from team_hassling import started, steps

from soccer_envs import view
from soccer_policies.neuro_hassle.in_team.parts import is_like_duel
from soccer_policies.neuro_hassle.in_team.roles import Role

TITLES = {
    Role.HASSLE: "The nearest hassles, the rest mark",
    Role.LUNGE: "Lunging for a rolling ball",
    Role.PRESS: "Pressing high",
    Role.CALL: "Calling for help",
}
COLOURS = {Role.CALL: "magenta", Role.PRESS: "orange"}
HELD = 4
TRAIL = 8


def main(out: Path = Path("team-hassling.png")) -> None:
    runner = started(1, hassle_calls_for_help=True)
    game, recorder = runner.games[0], view.Recorder(runner)
    moments, history = {}, []
    for _ in steps(runner):
        recorder.add(np.zeros((1, 0), int))
        history.append(game.hassle_roles.copy())
        for role in TITLES.keys() - moments.keys():
            held = (np.array(history[-HELD:]) == role).all(axis=0).sum()
            is_clear = role != Role.HASSLE or is_like_duel(game, history[-1].argmax())
            if len(history) > 100 and is_clear and held >= (2 if role == Role.PRESS else 1):
                moments[role] = len(recorder) - 1, history[-1], game.world.players.copy()
        if len(moments) == len(TITLES):
            break

    replay, figure = recorder.replay(), Figure((12, 9), layout="constrained")
    figure.suptitle(
        "Yellow defends. Rings: the hassler (red), pressers (orange), a caller (magenta)"
    )
    for role, axes in zip(TITLES, figure.subplots(2, 2).flat, strict=True):
        index, roles, players = moments[role]

        def rings(canvas: view.Canvas, frame: view.Frame, roles=roles, players=players) -> None:
            for player, own in zip(players, roles, strict=True):
                if own != Role.NONE:
                    canvas.circle((player["x"], player["y"]), 2.0, COLOURS.get(own, "red"), 3.0)

        ball, overlays = replay.frames[index].ball, [view.trails(replay, TRAIL), rings]
        camera = view.Camera(float(np.clip(ball.x, -25, 25)), float(np.clip(ball.y, -16, 16)), 60.0)
        axes.imshow(view.picture(replay, index, width=700, camera=camera, overlays=overlays))
        axes.set_title(TITLES[role])
        axes.set_axis_off()
    figure.savefig(out, dpi=90)


if __name__ == "__main__":
    tyro.cli(main, description=__doc__)
