"""The automata against worked updates, and against theory on a stationary bandit."""

import numpy as np
import pytest

from soccer_envs.sim.random import Stream
from soccer_envs.sim.records import new_records
from soccer_policies.automata import play_bandit
from soccer_policies.automata.automaton import Automaton
from soccer_policies.automata.rules import Rule, Scheme, update

RATES = np.array([0.6, 0.45, 0.3, 0.8, 0.5, 0.7, 0.55, 0.9])
RUNS = 4000


def after(steps, **settings):
    """An automaton after each (action, feedback, future), in plain Python."""
    automaton, rule, dice = (new_records(each, 1)[0] for each in (Automaton, Rule, Stream))
    automaton.probabilities[:] = 1 / 8
    for name, value in settings.items():
        rule[name] = value
    for step in steps:
        update(automaton, rule, *step, dice)
    return automaton


def assert_mean(samples, expected):
    errors = np.sqrt(expected * (1 - expected) / len(samples))  # No share varies more than a coin.
    assert (abs(samples.mean(axis=0) - expected) < 4 * errors).all()


def test_the_papers_equations():
    assert after([(2, 1.0, 0.0)]).probabilities == pytest.approx(
        [0.1125, 0.1125, 0.2125, *[0.1125] * 5]
    )
    assert after([(0, -1.0, 0.0)]).probabilities == pytest.approx([0.1125, *[0.1125 + 0.1 / 7] * 7])
    assert after([(0, 0.0, 0.0)]).probabilities == pytest.approx([0.125] * 8)
    assert after([(0, 0.5, 0.0)]).probabilities[1] == pytest.approx(0.125 * 0.95)


def test_q_learning_bootstraps():
    automaton = after([(3, 1.0, 2.0), (3, -1.0, 0.0)], scheme=Scheme.Q_LEARNING)
    assert automaton.estimates[3] == pytest.approx((1.0 + 0.9 * 2.0 - 1.0) / 2)
    assert automaton.probabilities[3] == pytest.approx(0.9 + 0.1 / 8)


def test_l_rp_plays_each_action_as_one_over_its_penalty_rate():
    last = play_bandit(RATES, RUNS, 500)
    assert last.mean(axis=0) == pytest.approx((1 / RATES) / (1 / RATES).sum(), abs=0.006)
    assert last.sum(axis=1) == pytest.approx(1.0)


def test_l_ri_settles_and_with_small_steps_on_the_best():
    hasty, careful = (
        play_bandit(RATES, 200, 6000, reward_step=step, penalty_step=0) for step in (0.3, 0.01)
    )
    assert (hasty.max(axis=1) > 0.999).all()
    assert hasty[:, 2].mean() < 0.6 and careful[:, 2].mean() > 0.95


def test_a_small_penalty_step_nears_the_best_but_never_settles():
    last = play_bandit(RATES, 200, 6000, reward_step=0.02, penalty_step=0.0002)
    assert last[:, 2].mean() > 0.9 and last.min() > 1e-5


def test_pursuit_finds_the_best():
    assert play_bandit(RATES, 200, 3000, scheme="pursuit", reward_step=0.002)[:, 2].mean() > 0.95


@pytest.mark.parametrize("scheme", ["tsetlin", "krinsky", "krylov"])
def test_fixed_structures_keep_each_action_for_its_expected_time(scheme):
    """Actions follow in a ring, so each one's share is its mean stay, from Markov chain theory."""
    depth, out = 3, RATES / 2 if scheme == "krylov" else RATES
    stays = sum(((1 - out) / out) ** level for level in range(depth)) / out
    stays = RATES**-depth if scheme == "krinsky" else stays
    last = play_bandit(RATES, RUNS, 2000, scheme=scheme, memory_depth=depth)
    assert_mean(last, stays / stays.sum())


def test_runs_are_independent_of_the_batch():
    batch = play_bandit(RATES, 5, 50, seed=10)
    assert (batch[3] == play_bandit(RATES, 1, 50, seed=13)[0]).all()
    assert len(np.unique(batch, axis=0)) == 5


@pytest.mark.parametrize(
    ("rates", "rule", "cause"),
    [
        (RATES[:3], {}, "8 penalty"),
        (RATES, {"reward_step": 2}, "between"),
        (RATES, {"a": 1}, "'a'"),
    ],
)
def test_bad_settings_are_refused(rates, rule, cause):
    with pytest.raises(ValueError, match=cause):
        play_bandit(rates, 1, 1, **rule)
