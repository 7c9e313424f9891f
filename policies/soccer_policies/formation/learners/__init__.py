"""Three ways to learn one player's home from the ball's (x, y), and perhaps its own (x, y)."""

from typing import Any

from soccer_policies.formation.learners.backpropagation import Backpropagation
from soccer_policies.formation.learners.delaunay import Delaunay
from soccer_policies.formation.learners.fuzzy_artmap import Artmap
from soccer_policies.formation.learners.interface import Learner, Points, Settings

METHODS: dict[str, Any] = {"artmap": Artmap, "backprop": Backpropagation, "delaunay": Delaunay}

__all__ = ["METHODS", "Artmap", "Backpropagation", "Delaunay", "Learner", "Points", "Settings"]
