"""The dribblers are as strong as helios-base's, and closed to the exploits that learners find."""

import numpy as np
import pytest

from soccer_envs.runner import Autoreset, Runner
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.styles import SEEN_STYLES, STYLES
from soccer_policies.neuro_hassle.evaluation import play_duels
from tasks.hassle_attackers import unopposed_gain

NAMES = [style.name.lower() for style in STYLES]


def rate(outcome, defender, episodes=4000, **options):
    return np.mean(play_duels(defender, episodes, **options) == outcome)


def first_episodes(runner):
    """Each cycle's games before and after, which of them still ran, and how they stood."""
    running = np.ones(runner.num_envs, bool)
    while running.any():
        before = runner.snapshot()
        outcomes = runner.step(np.zeros((runner.num_envs, 0), int)).outcomes
        yield before, runner.games, running, outcomes
        running = running & (outcomes == Outcome.RUNNING)


def scripted(games=1000, **options):
    runner = Runner("hassle", games, agents=(), autoreset=Autoreset.NEXT_STEP, **options)
    runner.reset(3)
    return runner


def from_goal(things):
    return np.hypot(things["x"] + 52.5, things["y"])


@pytest.mark.parametrize("style", ["sprinter", "shielder", "knocker"])
def test_unopposed_the_best_gain_as_fast_as_helios_base(style):
    assert unopposed_gain(style) >= 0.69


@pytest.mark.parametrize("attackers", ["seen", "unseen"])
def test_the_mixes_are_calibrated(attackers):
    assert rate(Outcome.SUCCESS, "standing", attackers=attackers) < 0.01
    assert rate(Outcome.SUCCESS, "naive", attackers=attackers) <= 0.15
    interceptor = rate(Outcome.SUCCESS, "interceptor", attackers=attackers)
    assert 0.45 <= interceptor <= 0.70
    assert rate(Outcome.SUCCESS, "blocker", attackers=attackers) > interceptor


@pytest.mark.parametrize("style", NAMES)
def test_no_style_dribbles_straight_into_a_defender(style):
    runner = scripted(300, attackers=style, defender="standing")
    players = runner.games["world"]["players"]
    way = 3.5 / from_goal(players[:, 1])
    players["x"][:, 0] = players["x"][:, 1] - way * (players["x"][:, 1] + 52.5)
    players["y"][:, 0] = players["y"][:, 1] * (1 - way)
    lost = sum((ends[on] == Outcome.SUCCESS).sum() for *_, on, ends in first_episodes(runner))
    assert lost <= 0.15 * 300


def test_pressed_attackers_kick_away_far_from_the_goal():
    runner = scripted(4000, attackers="shooter", defender="interceptor")
    kicks = sum(
        (on & (ends == Outcome.PANIC) & (from_goal(before["world"]["ball"]) > 26)).sum()
        for before, _, on, ends in first_episodes(runner)
    )
    assert kicks > 20


def test_a_pressed_shielder_holds_the_ball_on_its_far_side():
    runner, sides = scripted(attackers="shielder", defender="interceptor"), []
    for before, after, on, _ in first_episodes(runner):
        world = after["world"][on & (after["dribbler"]["held"] > before["dribbler"]["held"])]
        ball, (defender, attacker, _) = world["ball"], world["players"].T
        gap = np.hypot(ball["x"] - defender["x"], ball["y"] - defender["y"])
        sides += list(gap > np.hypot(attacker["x"] - defender["x"], attacker["y"] - defender["y"]))
    assert len(sides) > 100
    assert np.mean(sides) > 0.9


@pytest.mark.parametrize("style", NAMES)
def test_no_fixed_misjudgement_of_reach_can_be_learned(style):
    cautions = scripted(attackers=style).games["dribbler"]["caution"]
    assert np.ptp(cautions) > 0.5


def test_evaluation_styles_never_turn_up_in_training():
    seen, unseen = (scripted(attackers=mix).games["dribbler"] for mix in ("seen", "unseen"))
    assert SEEN_STYLES >= 4
    for trait in ("feints", "wing"):
        assert not seen[trait].any()
        assert 0.25 < np.mean(unseen[trait] > 0) < 0.42


def test_no_draw_is_worth_farming():
    """A one-in-four chance of the ball, at the risk of failure, beats any certain draw."""
    runner = Runner("hassle", 2000, autoreset=Autoreset.SAME_STEP)
    runner.reset(0)
    rng, draws = np.random.default_rng(0), []
    for _ in range(100):
        step = runner.step(rng.integers(76, size=(2000, 1)))
        draws += list(step.rewards[np.isin(step.outcomes, [Outcome.PANIC, Outcome.TIMEOUT]), 0])
    assert len(draws) > 100
    assert min(draws) > -1.0
    assert max(draws) < 0.25 * 1.0 + 0.75 * -1.0


def test_duels_are_neither_cut_short_nor_discarded():
    ends = [ends[on] for *_, on, ends in first_episodes(scripted(4000, defender="interceptor"))]
    assert np.count_nonzero(np.concatenate(ends[:3])) < 0.08 * 4000
    assert (np.concatenate(ends) == Outcome.ERRONEOUS).sum() < 0.01 * 4000
