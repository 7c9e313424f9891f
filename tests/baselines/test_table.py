"""Scoring, the statistics, the committed results and the two scripts."""

from pathlib import Path

import pytest

import baselines
import soccer_policies
from scripts import train
from soccer_envs.catalogue import CATALOGUE
from soccer_policies.baselines import jobs, results
from soccer_policies.baselines.scoring import Exam, InTurn, success
from soccer_policies.baselines.settings import BENCHMARKS
from soccer_policies.evaluation import at_random
from soccer_policies.experiments.runs import RunError, read_metrics

ROOT = Path(__file__).parents[2]
RESULTS = baselines.Arguments.folder


def test_an_exam_measures_each_episodes_own_return():
    won = Exam("", success, 20, 5, {"start_distance": 2.0, "ball_speed": 0.0})
    paid = Exam("", lambda games, returns: 100 * returns[:, 0], 20, 5, won.options)
    assert 0 < won.score("fetch", at_random(0), 0) == paid.score("fetch", at_random(0), 0) < 100


def test_options_are_dealt_to_the_games_in_turn():
    options = {"start_distance": InTurn((2.0, 8.0))}
    exam = Exam("", lambda games, returns: games["start_distance"], 3, options=options)
    assert exam.score("fetch", at_random(0), 0) == 4.0


def test_the_interquartile_mean_of_five_leaves_out_the_best_and_the_worst():
    estimate = results.interquartile_mean([-100, 1, 2, 6, 1000])
    assert estimate.value == 3.0 and -100 <= estimate.low < 1 and 6 < estimate.high <= 1000
    same = results.interquartile_mean([2.0] * 5)
    assert same.low == same.value == same.high == 2.0


def test_the_page_shows_what_the_committed_results_give(tmp_path, monkeypatch, capsys):
    assert set(BENCHMARKS) == set(CATALOGUE)
    monkeypatch.setattr(baselines, "run_player", lambda **job: pytest.fail(f"No result for {job}"))
    baselines.main(baselines.Arguments(pictures=tmp_path))
    table = capsys.readouterr().out
    assert table.count("Random") == len(CATALOGUE)
    assert table in (ROOT / "docs" / "baselines.md").read_text("utf-8")
    assert len(list(tmp_path.glob("*.png"))) == 2


@pytest.mark.parametrize("name", ["random", "scripted"])
def test_a_committed_score_is_what_the_code_gives_today(name):
    [row] = [row for row in results.rows("hassle", RESULTS) if row.player == name]
    result = jobs.run_player("hassle", BENCHMARKS["hassle"].players[name], 2)
    assert result["score"] == pytest.approx(row.scores[2], abs=1.0)  # Other CPUs round otherwise.


def test_another_budget_cannot_pass_for_the_committed_one(tmp_path):
    with pytest.raises(RunError, match="Choose another folder"):
        baselines.main(baselines.Arguments(tasks=("hassle",), scale=2.0, pictures=tmp_path))


def test_the_script_leaves_a_policy_that_earns_its_score(tmp_path):
    train("baseline --task dribble --steps 30000 --seed 3 --out", tmp_path)
    metrics = read_metrics(tmp_path)
    assert metrics["score"] == jobs.score("dribble", jobs.ready(soccer_policies.load(tmp_path)), 3)
    assert metrics["score"] > 2 * metrics["baselines"]["random"] > 0
