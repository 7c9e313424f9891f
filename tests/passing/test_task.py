"""Pass selection's rules, mostly on positions that run as plain Python."""

import numpy as np
import pytest

from soccer_envs import Runner
from soccer_envs.runner import Autoreset
from soccer_envs.sim.geometry import distance
from soccer_envs.sim.world import LEFT, RIGHT, Mode, put
from soccer_envs.skills.team import Team
from soccer_envs.tasks.best_corner import Corner
from soccer_envs.tasks.pass_selection import in_squares
from soccer_envs.tasks.pass_selection.game import Feedback
from soccer_envs.tasks.pass_selection.turns import open_turn

KICKER, MATE, RIVAL = 0, 1, 2


class Scene:
    """One game of 2 against 2, run as plain Python. The kicker stands in the middle of a square."""

    def __init__(self, **options):
        runner = Runner("pass_selection", size=2, noise=False, **options)
        self.task, self.game, self.params = runner.task, runner.games[0], runner.setups[0].params
        for name in ("world", "agent_seats"):
            self.game[name] = runner.setups[0].blank[name]
        self.world, self.game.attackers = self.game.world, LEFT
        self.ball, self.players = self.world.ball, self.world.players
        for player, spot in zip(
            self.players, [(0, 3.5), (-9, -6), (-40, 30), (-40, -30)], strict=True
        ):
            put(player, *spot)
        put(self.ball, 0.6, 3.5)
        self.task.survey(self.game, self.params)
        open_turn(self.game, KICKER)

    def judge(self):
        rewards = np.zeros(4)
        self.game.cycle += 1
        self.task.survey(self.game, self.params)
        self.outcome = self.task.judge(self.game, self.params, rewards)
        return rewards.tolist()

    def play(self, *actions):
        """One cycle in which the right side stands still."""
        for seat, action in enumerate(actions):
            command = self.task.commands(self.game, self.params, seat, action)
            self.game.commands[seat] = tuple(command)
        self.task.physics(self.world, self.game.commands, self.params)
        return self.judge()


@pytest.mark.parametrize(
    ("gained", "taker", "expected"),
    [(5, MATE, (1, 1, 0.5)), (5, KICKER, (1, 1, 0.5)), (-5, MATE, (0, 0, -0.5)),
     (5, RIVAL, (0, -1, -0.5)), (-5, RIVAL, (-1, -1, -1))],
)  # fmt: skip
def test_feedback_goes_to_the_kicker_however_late(gained, taker, expected):
    for feedback, value in zip(Feedback, expected, strict=True):
        scene = Scene(feedback=feedback, metre_value=0.1, loss_cost=1.0)
        scene.ball.x += gained
        for _ in range(20):
            assert scene.judge() == [0] * 4 and not scene.task.decides(scene.game, scene.params)
        put(scene.players[taker], scene.ball.x, scene.ball.y + 0.5)
        assert scene.judge() == pytest.approx([value, 0, 0, 0])
        kept = taker != RIVAL
        assert scene.game.kicks.item() == (1, kept, kept and gained > 0, taker == MATE)
        assert scene.outcome == (0 if kept else 3)


@pytest.mark.parametrize(("feedback", "expected"), [("paper", 0), ("every_loss", -1)])
def test_the_paper_ignores_a_ball_put_out(feedback, expected):
    scene = Scene(feedback=feedback)
    scene.ball.x, scene.world.mode, scene.world.mode_side = -5.0, Mode.KICK_IN, RIGHT
    assert scene.judge()[KICKER] == expected and scene.game.kicks.item() == (1, 0, 0, 0)


@pytest.mark.parametrize(("scorer", "expected"), [(LEFT, 0), (RIGHT, -1)])
def test_an_own_goal_gives_the_ball_away(scorer, expected):
    scene = Scene(feedback="every_loss")
    scene.world.mode, scene.world.mode_side = Mode.GOAL, scorer
    assert scene.judge()[KICKER] == expected


def test_a_kick_that_nobody_reaches_is_dropped_after_50_cycles():
    scene = Scene()
    scene.ball.x = 9.0
    while scene.game.turn.is_open:
        assert scene.judge() == [0] * 4
    assert scene.game.cycle == 50


@pytest.mark.parametrize(("rival", "asked"), [((12, 4), True), ((2, 12), False), ((25, 4), False)])
def test_a_player_chooses_only_with_somebody_in_its_way(rival, asked):
    scene = Scene()
    scene.game.turn.is_open = False
    put(scene.players[RIVAL], *rival)
    scene.judge()
    assert scene.task.decides(scene.game, scene.params) == asked


@pytest.mark.parametrize("corner", Corner)
def test_the_ball_is_sent_to_rest_in_the_chosen_square(corner):
    scene, angle = Scene(), np.radians(45 * corner)
    while not scene.game.turn.ball_has_left:
        scene.play(corner)
    rest = np.add(scene.ball[["x", "y"]].item(), np.divide(scene.ball[["vx", "vy"]].item(), 0.06))
    assert rest == pytest.approx([7 * round(np.cos(angle)), 3.5 + 7 * round(np.sin(angle))], abs=1)


def test_a_team_mate_nearby_runs_to_its_own_choice():
    scene = Scene()
    for _ in range(5):
        scene.play(Corner.N, Corner.W)
    assert scene.game.minds[MATE][["x", "y"]].item() == (-7.0, -10.5)
    assert scene.players[MATE].y < -7.0


def test_the_second_form_passes_to_a_player():
    scene = Scene(actions="receivers")
    while scene.game.turn.number == 1 and scene.game.turn.is_open:
        scene.play(0, 0)
    assert scene.game.kicks.to_team_mate == 1 and scene.game.cycle < 15


def test_a_faulty_player_loses_its_commands():
    scene = Scene(fault_rate=1.0)
    scene.game.faulty_seats = 1 << KICKER
    scene.play(Corner.N)
    assert scene.ball.x == 0.6


def test_a_formation_in_squares_follows_the_ball_by_whole_squares():
    home, scene = in_squares([(3, 2)]), Scene()
    assert home(scene.game, scene.params, 0, 0.0, 0.0) == (-28.0, -17.5)
    assert home(scene.game, scene.params, 0, 30.0, -12.0) == (-14.0, -24.5)
    assert home(scene.game, scene.params, 2, -30.0, 12.0) == (14.0, 24.5)
    assert home(scene.game, scene.params, 1, 0, 0) == Team.formation(
        scene.game, scene.params, 1, 0, 0
    )


@pytest.mark.parametrize("squares", [[], [(15, 0)], [(0, -1)], [(1.5, 2)], [(1, 2, 3)]])
def test_bad_formations_are_refused(squares):
    with pytest.raises(ValueError, match="got"):
        in_squares(squares)


@pytest.mark.parametrize("options", [{"size": 1}, {"size": 12}, {"size": "5"}, {"actions": "x"}])
def test_bad_options_are_refused(options):
    with pytest.raises((TypeError, ValueError), match=r"size|action form"):
        Runner("pass_selection", **options)


@pytest.mark.parametrize(("size", "agents"), [(2, 2), (5, 4), (11, 10)])
def test_starts_give_an_agent_the_ball_and_keep_players_apart(size, agents):
    runner = Runner("pass_selection", size=size, faulty_players=1)
    assert len(runner.agents) == agents
    game, setup = runner.games[0], runner.setups[0]
    for seed in range(5):
        game["world"], game.dice.state, game.faulty_seats = setup.blank.world, seed, 0
        runner.task.place(game, setup.params)
        players = game.world.players
        assert game.turn.kicker in runner.agent_seats
        assert distance(players[game.turn.kicker], game.world.ball) == pytest.approx(0.6)
        assert min(distance(a, b) for i, a in enumerate(players) for b in players[:i]) >= 2.0
        assert game.faulty_seats in [1 << seat for seat in runner.agent_seats]


@pytest.mark.parametrize("agents", ["left_11", "left", "all"])
def test_every_step_is_an_agents_kick_and_pays_only_that_agent(agents):
    runner = Runner("pass_selection", 32, agents=agents, autoreset=Autoreset.SAME_STEP)
    column = [feature.name for feature in runner.task.features].index("on_ball")
    out, rng, paid = runner.reset(0), np.random.default_rng(0), []
    for _ in range(30):
        on_ball = out.observations[..., column] == 1
        assert (on_ball.sum(axis=1) == 1).all()
        out = runner.step(rng.integers(8, size=on_ball.shape))
        assert not out.rewards[~on_ball].any()
        paid += out.rewards[on_ball].tolist()
    assert set(paid) == {-1, 0, 1}


def test_a_snapshot_of_scripted_play_asks_the_agents_that_restore_it():
    scripted, runner = Runner("pass_selection", 8, agents=()), Runner("pass_selection", 8)
    scripted.reset(0)
    runner.restore(scripted.snapshot())
    runner.step(np.zeros((8, 10), int))
    assert (runner.games["kicks"]["judged"] == 1).all()
