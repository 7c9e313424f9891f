"""Runs the scripts of train/ in this process, as their command lines would."""

import runpy
import shlex
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np

FOLDER = Path(__file__).parents[1] / "train"
SCRIPTS = sorted(path.stem for path in FOLDER.glob("[a-z]*.py"))


def train(command, *more):
    """`command` is a script's name and its options."""
    script, *words = shlex.split(command)
    with patch.object(sys, "argv", [str(FOLDER / f"{script}.py"), *words, *map(str, more)]):
        runpy.run_path(sys.argv[0], run_name="__main__")


def shorten(monkeypatch):
    """Short rounds; and formations play made-up matches, since each would compile a whole team."""

    def matches(team, count, seed=0, formation_shifts=None, threads=None):
        goals = np.random.default_rng(seed).poisson(2, count)
        helped = 0 if formation_shifts is None else formation_shifts[:, 0] > 0
        return {"scored": goals + helped, "conceded": goals[::-1]}

    monkeypatch.setattr("soccer_policies.neuro_hassle.learner.STAGE_ROUNDS", 2)
    monkeypatch.setattr("soccer_policies.dribbler.learning.ROUND", 8192)
    monkeypatch.setattr("soccer_policies.formation.search.against_plain", matches)
    monkeypatch.setattr("soccer_policies.formation.matches.against_plain", matches)
