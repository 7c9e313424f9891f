"""What is tuned in marking, what it is compared with, and its picture."""

from matplotlib.figure import Figure

from soccer_envs import Runner, view
from soccer_envs.sim.world import LEFT
from soccer_envs.skills.assignment import UNMATCHED
from soccer_envs.skills.team import Team
from soccer_envs.tasks.marking.factors import FACTORS, board_drawer
from soccer_envs.tasks.marking.markers import matched, target_for
from soccer_policies.marking.policy import MatchingMarker
from soccer_policies.swarm.scenes import scenes
from soccer_policies.swarm.search import Space
from soccer_policies.swarm.study import Study

# The paper as it stands: any back or half marks anybody, from 1.5 m goal-side.
LITERAL = {
    "mark_ranges": (50.0, 50.0, 0.0),
    "mark_goal_side": 1.5,
    "mark_ball_side": 0.0,
    "mark_anticipation": 0.0,
    "mark_cover": 0.0,
    "mark_pulls": (1.0, 1.0, 1.0),
    "mark_leeway": 150.0,
    "mark_alert": 150.0,
}


def _draw(runner: Runner, canvas: view.Canvas, frame: view.Frame) -> None:
    game = runner.games[0]
    board_drawer(Team().formation)(game, runner.setups[0].params, LEFT, game)
    board, first_attacker = game.marking_board, len(game.world.players) // 2 + 1
    for index, marker in enumerate(board.markers[: board.marker_count]):
        if (chosen := matched(board, index, game, False)) != UNMATCHED:
            attacker, place = game.world.players[first_attacker + chosen], (marker.x, marker.y)
            target = target_for(game, index + 1, chosen, marker.home_x, marker.home_y, game)
            canvas.line([place, (attacker.x, attacker.y)], "white", 1.0)
            canvas.arrow(place, target, "orange")


def picture(part: MatchingMarker) -> Figure:
    return scenes(part, _draw, "Who marks whom (white), and where each marker is going (orange)")


STUDY = Study(
    MatchingMarker,
    stages={"tuned": Space({"mark_coefficients": (0.0, [1.0] * len(FACTORS))})},
    baselines={
        "no marking": {"method": "none"},
        "scripted": {"method": "scripted"},
        "nearest": {"method": "nearest"},
        "greedy": {"method": "greedy"},
        "untuned": {"method": "matching"},
    },
    picture=picture,
)
