"""The tasks by name. Importing this loads none of them, and so no compiler."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Entry:
    """`factory` is "module:name" of a Task, or of a function from options to one."""

    version: int
    factory: str


CATALOGUE = {
    "dribble": Entry(0, "soccer_envs.tasks.dribble:dribble"),
    "half_field": Entry(0, "soccer_envs.tasks.half_field:half_field"),
    "hassle": Entry(0, "soccer_envs.tasks.hassle:hassle"),
    "keepaway": Entry(0, "soccer_envs.tasks.keepaway:keepaway"),
    "marking": Entry(0, "soccer_envs.tasks.marking:marking"),
    "match": Entry(0, "soccer_envs.tasks.match:match"),
    "pass_selection": Entry(0, "soccer_envs.tasks.pass_selection:pass_selection"),
    "positioning": Entry(0, "soccer_envs.tasks.positioning:positioning"),
}

# Tasks, or functions that build one, which `soccer_envs.register` has added.
USER_TASKS: dict[str, Any] = {}
