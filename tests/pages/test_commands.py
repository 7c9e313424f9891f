"""Every command on a page exists and accepts its arguments. None does its work."""

import re
import runpy
import shlex
import sys
import tomllib
from functools import wraps
from importlib.util import find_spec
from pathlib import Path

import pytest
import tyro

from markdown_pages import PAGES, ROOT, blocks_of, for_each

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
IN_PROSE = re.compile(r"`((?:python|soccer-train|make|pip|pytest) [^`]+)`")
PLACEHOLDER = re.compile(r"NAME|\.\.\.|…|\[.*\]|[A-Z]")
OTHER_PEOPLES = {"cd", "git", "jupyter", "ray", "rcssserver", "ruff", "mypy", "source"}


class Parsed(BaseException):
    pass


@pytest.fixture(autouse=True)
def only_parsing(monkeypatch, tmp_path):
    parse = tyro.cli

    def cli(target, **options):
        idle = wraps(target)(lambda *_, **__: None)
        parse(target if isinstance(target, type) else idle, **options)
        raise Parsed

    monkeypatch.setattr(tyro, "cli", cli)
    monkeypatch.chdir(tmp_path)


def commands_of(page):
    lines = "".join(block.code for block in blocks_of(page, "sh")).replace("\\\n", "").splitlines()
    lines += IN_PROSE.findall(page.read_text("utf-8"))
    parts = (part for line in lines for part in line.split(" && "))
    return [words for part in parts if (words := shlex.split(part, comments=True))]


def check_script(script, arguments):
    assert script.is_file(), f"There is no {script}"
    if not re.search(r"tyro\.cli\(|run_script\(", script.read_text("utf-8")):
        assert not arguments, f"{script.name} takes no arguments"
    elif not any(map(PLACEHOLDER.fullmatch, arguments)):
        with pytest.MonkeyPatch.context() as patch, pytest.raises(Parsed):
            patch.setattr(sys, "argv", [str(script), *arguments])
            patch.setattr(sys, "path", [str(script.parent), *sys.path])
            runpy.run_path(str(script), run_name="__main__")


def check_install(arguments):
    for before, word in zip(["", *arguments], arguments, strict=False):
        assert before != "-c" or (ROOT / word).is_file()
        assert "@" in word or not re.match("soccer.envs", word), "On PyPI, that name is not ours"
        if found := re.match(r"(?:\.|soccer.envs)\[(.*?)\]", word):
            assert set(found[1].split(",")) <= set(PROJECT["optional-dependencies"])


def check(words):
    match words:
        case [setting, *rest] if "=" in setting:
            check(rest)
        case ["python", "-m", module, *arguments] if module.startswith("soccer_"):
            spec = find_spec(module)
            spec = find_spec(f"{module}.__main__") if spec.submodule_search_locations else spec
            check_script(Path(spec.origin), arguments)
        case ["python", "-m", *rest]:
            if rest[0] != "venv":
                check(rest)
        case ["python", script, *arguments]:
            if "NAME" not in script:
                check_script(ROOT / script, arguments)
        case ["soccer-train", name, *arguments]:
            if name not in ("NAME", "--help"):
                check_script(ROOT / "train" / f"{name}.py", arguments)
        case ["make", target, *_]:
            assert f"\n{target}:" in (ROOT / "Makefile").read_text("utf-8")
        case ["pip", "install" | "wheel", *arguments]:
            check_install(arguments)
        case ["pytest", *arguments]:
            assert all((ROOT / word).exists() for word in arguments if word.startswith("tests"))
        case [program, *_]:
            assert program in OTHER_PEOPLES or (ROOT / program).is_file(), "An unknown program"


@for_each([page for page in PAGES if commands_of(page)])
def test_the_commands_parse(page):
    for words in commands_of(page):
        print(shlex.join(words))  # The last one is at fault.
        check(words)


@pytest.mark.parametrize(
    "command",
    [
        "python train/hassle.py --stpes 3",
        "soccer-train hassle --steps many",
        "python -m soccer_envs.view",
        "python benchmarks/absent.py",
        "make nothing",
        "pip install '.[nothing]'",
        "pip install soccer-envs",
    ],
)
def test_a_wrong_command_is_noticed(command):
    with pytest.raises((AssertionError, SystemExit)):
        check(shlex.split(command))
