"""The papers' parts in one team, played as plain Python."""

import numpy as np
import pytest

from scenes import PlainGame
from soccer_envs.sim.world import LEFT, RIGHT, Mode, put
from soccer_envs.skills.team import Team
from soccer_envs.tasks.best_corner import CORNERS, Corner, neighbour
from soccer_envs.tasks.match import match
from soccer_policies.automata import PassTables
from soccer_policies.experiments import contests
from soccer_policies.storage import load, save
from soccer_policies.team import DELTA3D, NEMESIS, team_with
from soccer_policies.team.switches import switchable

PARTS = (*DELTA3D, *NEMESIS)


def positions_after(cycles, teams, **options):
    game = PlainGame(match(left_team=teams[0], right_team=teams[1]), **options)
    for _ in range(cycles):
        game.cycle()
    return game.world.players["x"].tolist()


@pytest.mark.parametrize("side", [0, 1])
def test_switching_parts_on_for_a_side_is_giving_it_a_team_with_them(side):
    """The ablation rests on this."""
    parts, everything = ("pass_selection", "formation", "marking", "hassle"), switchable(*PARTS)
    bits = {("left_parts", "right_parts")[side]: sum(1 << PARTS.index(part) for part in parts)}
    teams = [Team(), Team()]
    plain = positions_after(25, teams)
    teams[side] = team_with(*parts)
    assert positions_after(25, [everything] * 2, **bits) == positions_after(25, teams) != plain
    assert positions_after(25, [everything] * 2) == plain


def test_marking_gets_the_formation_in_whatever_order_they_are_named():
    assert team_with("marking", "formation") == team_with("formation", "marking")


@pytest.mark.parametrize("part", PARTS)
def test_equal_weights_give_the_same_team_and_so_the_same_kernel(part):
    assert load(part).joined(Team()) == load(part).joined(Team()) != Team()


def test_a_folder_that_is_trained_anew_gives_a_new_team(tmp_path):
    teams = []
    for corner in (Corner.N, Corner.S):
        policy = PassTables(np.eye(CORNERS)[[corner] * CORNERS])
        save(tmp_path, "pass_tables", "pass_selection", policy.tensors(), {})
        teams.append(team_with(tmp_path))
        assert teams[-1] == policy.joined(Team())
    assert teams[0] != teams[1]


def test_a_policy_that_is_no_part_is_refused():
    with pytest.raises(ValueError, match="half_field is a NetworkPolicy"):
        team_with("half_field")


@pytest.mark.parametrize(("seat", "side"), [(0, LEFT), (1, RIGHT)])
@pytest.mark.parametrize("corner", [Corner.N, Corner.S])
def test_a_tables_kick_is_played_if_the_team_values_it_or_does_not_ask(seat, side, corner):
    team = PassTables(np.eye(CORNERS)[[corner] * CORNERS]).joined(Team())
    game = PlainGame(match(1, 1, left_team=team, right_team=team))
    game.world.mode, me = Mode.PLAY_ON, game.world.players[seat]
    put(me, 0.5 * side, 1.0)
    put(game.world.ball, 0.5 * side + (0.6 if corner == Corner.N else -0.6) * side, 1.0)
    put(game.world.players[1 - seat], -12.0 * side, 1.0)  # Behind it.
    game.survey()
    square = neighbour(me, corner)
    vetted = team.passing(game.game, game.params, seat, 0.0)
    assert (vetted[:2] == square and vetted.value > 0.0) == (corner == Corner.N)
    game.game.automata_vetted = False
    assert team.passing(game.game, game.params, seat, 0.0)[:2] == square


def test_a_contest_counts_goals_for_the_teams_own_side():
    scores = [(3, 1), (3, 1), (0, 0), (0, 2)]
    games = np.array(
        [(it,) for it in scores], [("world", [("left_score", int), ("right_score", int)])]
    )
    contest = contests.contest_of(games, [True, False, True, False])
    assert contests.cells_of(contest)[::2] == ("2-1-1", "1.50 : 1.00")
    assert contests.wins_of(contest).value == pytest.approx(2 / 3)
