"""Writes docs/tasks/, a page for each task, from the task's own definition."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name
from textwrap import fill
from typing import Any

import tyro

from soccer_envs import Runner, view
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.interfaces.registration import registry_id
from soccer_envs.runner.options import option_fields
from soccer_envs.sim.records import Field
from soccer_envs.tasks.definition import Continuous, Feature, Task, no_mask
from soccer_policies.baselines.results import task_table
from soccer_policies.experiments.tables import markdown

PAGES = Path(__file__).with_name("tasks")
RESULTS = Path(__file__).parents[1] / "benchmarks" / "results" / "baselines"
SECTIONS = ("Actions", "Rewards", "Starts", "Ends", "Versions")
PICTURE_CYCLES = 60


def sections(name: str) -> dict[str, str]:
    """The paragraphs of the task's docstring, by their first word. The opening's is ""."""
    text = inspect.getdoc(resolve_name(CATALOGUE[name].factory.partition(":")[0])) or ""
    pieces = re.split(rf"\n+({'|'.join(SECTIONS)}): ", text)
    found = dict(zip(["", *pieces[1::2]], pieces[::2], strict=True))
    if missing := [section for section in SECTIONS if section not in found]:
        raise ValueError(f"The docstring of {name} lacks the paragraphs {missing}")
    return {section: words[0].upper() + words[1:] for section, words in found.items()} | {
        "Versions": found["Versions"]
    }


def spaces(task: Task) -> str:
    space, agents = task.actions, task.agents or (task.seats[0].name,)
    action = (
        f"Box(-1, 1, ({space.size},))" if isinstance(space, Continuous) else f"Discrete({space})"
    )
    return markdown(
        ("With default options", ""),
        [
            ("Gymnasium id", f"`{registry_id(task.name, task.version)}`"),
            ("PettingZoo", f'`soccer_envs.parallel_env("{task.name}")`'),
            ("Actions", f"`{action}`" + ", with masks" * (task.mask is not no_mask)),
            ("Features", len(task.features)),
            ("Agents", names([seat.name for seat in task.seats if seat.name in agents])),
            ("Other seats", names([s.name for s in task.seats if s.name not in agents]) or "None"),
        ],
    )


def names(seats: Any) -> str:
    """Runs of numbered names are shortened."""
    runs: list[list[str]] = []
    for name in seats:
        if runs and name == re.sub(r"\d+$", lambda number: str(int(number[0]) + 1), runs[-1][-1]):
            runs[-1].append(name)
        else:
            runs.append([name])
    return ", ".join(listed([f"`{name}`" for name in run]) for run in runs)


def listed(items: list[str]) -> str:
    return ", ".join(items) if len(items) <= 3 else f"{items[0]}, {items[1]} … {items[-1]}"


def features(task: Task) -> str:
    """Features that differ only by a number in their names share a row."""
    families: dict[tuple[Any, ...], list[tuple[int, Feature]]] = {}
    for index, it in enumerate(task.features):
        key = re.sub(r"\d+", "#", it.name), it.low, it.high, it.unit, it.scale
        families.setdefault(key, []).append((index, it))
    rows = []
    for family in families.values():
        where = listed([str(index) for index, _ in family])
        title, it = listed([f"`{each.name}`" for _, each in family]), family[0][1]
        rows.append((where, title, it.unit, f"{it.low:.4g} to {it.high:.4g}", f"{it.scale:.4g}"))
    return markdown(("Index", "Name", "Unit", "Bounds", "Scale"), rows)


def shaping_options(name: str) -> list[tuple[str, str, str]]:
    factory = resolve_name(CATALOGUE[name].factory)
    text = (inspect.getdoc(factory) or "").partition("Args:")[2]
    meanings = dict(re.findall(r"^ {4}(\w+): (.*(?:\n {8}.*)*)", text, re.MULTILINE))
    return [
        (f"`{option}`", shown(parameter.default), " ".join(meanings.get(option, "").split()))
        for option, parameter in inspect.signature(factory).parameters.items()
    ]


def shown(value: Any) -> str:
    is_plain = isinstance(value, (bool, int, float, str, type(None)))
    return f"`{value!r}`".replace("'", '"') if is_plain else "Built in"


def game_option(task: Task, field: Field) -> tuple[str, str, str]:
    """Its meaning is the comment on its line of the record."""
    owner = next(it for it in task.game.__mro__ if field.name in inspect.get_annotations(it))
    line = rf"^    {field.name}:[^#]*? = [^#\n]*(?:\n {{5,}}.*|\n    \))*?# (.*)"
    comment = re.search(line, inspect.getsource(owner), re.MULTILINE)
    meaning, default = comment[1] if comment else "", field.default
    if hasattr(field.kind, "__members__"):
        meaning += " One of " + ", ".join(f"`{it.lower()}`" for it in field.kind.__members__) + "."
        default = default.name.lower()
    elif field.limits and field.limits.high < 1e6:
        meaning += f" From {field.limits.low:g} to {field.limits.high:g}."
    is_list = isinstance(default, tuple)
    return f"`{field.name}`", f"`{default}`" if is_list else shown(default), meaning.strip()


def guide(name: str) -> str:
    """The page of the same name under guides/, or else under methods/; failing both, the list."""
    pages = (f"../{folder}/{name.replace('_', '-')}.md" for folder in ("guides", "methods"))
    return next((page for page in pages if (PAGES / page).exists()), "../tasks.md")


def page(name: str) -> str:
    task, text = Runner(name).task, sections(name)
    headings = ("Option", "Default", "Meaning")
    own = [game_option(task, field) for field in option_fields(task).values()]
    parts = [
        f"<!-- Written by docs/write_task_pages.py from the task's definition. -->\n# `{name}`",
        text[""],
        f"[Its guide]({guide(name)}) has examples and results. [Tasks](../tasks.md) lists all.",
        f"![An episode between the scripts]({name}.png)",
        spaces(task),
        *(f"## {section}\n\n{text[section]}" for section in SECTIONS[:-1]),
        "## Features\n\nAgents get each one clipped to its bounds and divided by its scale.",
        features(task),
        "## Options",
        fill(
            "These are besides the [common ones](../interfaces.md). Each choice of those in the "
            "first table compiles once. Those in the second compile nothing, and can differ from "
            "game to game.",
            100,
        ),
        markdown(headings, shaping_options(name)),
        markdown(headings, own),
        "## Baselines\n\n[Baselines](../baselines.md) gives the method and the settings.",
        task_table(name, RESULTS),
        f"## Versions\n\n{text['Versions']}",
    ]
    return "\n\n".join(parts) + "\n"


def draw(name: str) -> None:
    replay = view.record(name, seed=1, max_frames=10 * PICTURE_CYCLES)[-PICTURE_CYCLES:]
    view.save(replay, PAGES / f"{name}.png", width=672, overlays=[view.trails(replay)])


def main(tasks: tuple[str, ...] = tuple(CATALOGUE), pictures: bool = False) -> None:
    """Write the tasks' pages.

    Args:
        tasks: Which.
        pictures: Draw their pictures anew too, for which each is compiled.
    """
    PAGES.mkdir(exist_ok=True)
    for name in tasks:
        (PAGES / f"{name}.md").write_text(page(name), encoding="utf-8", newline="\n")
        if pictures:
            draw(name)


if __name__ == "__main__":
    tyro.cli(main)
