"""What the project declares agrees with what it holds."""

import ast
import re
import runpy
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from markdown_pages import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def names_of(requirements):
    return {re.match(r"[\w-]+", each)[0].lower().replace("_", "-") for each in requirements}


def imports_in(node):
    """All but those under `needs_extra`, and those that follow it in the same class."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
    elif not (isinstance(node, ast.With | ast.ClassDef) and "needs_extra(" in ast.unparse(node)):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt):
                yield from imports_in(child)


def test_the_dependencies_are_what_the_packages_import():
    modules = {
        module.partition(".")[0]
        for folder in ("soccer_envs", "policies", "train")
        for path in (ROOT / folder).rglob("*.py")
        for module in imports_in(ast.parse(path.read_bytes()))
    }
    others = modules - sys.stdlib_module_names - {"soccer_envs", "soccer_policies"}
    providers = packages_distributions()
    always = names_of(each for each in PROJECT["dependencies"] if ";" not in each)
    assert names_of(providers[each][0] for each in others) == always


def test_the_version_is_the_same_everywhere():
    assert f"\nversion: {PROJECT['version']}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"\n## {PROJECT['version']}" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_every_extra_is_explained():
    page = (ROOT / "docs" / "install.md").read_text("utf-8").partition("## Extras")[2]
    assert set(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE)) == set(EXTRAS)


@pytest.mark.parametrize(
    ("example", "module"),
    [
        ("gymnasium_video", "moviepy"),
        ("maskable_ppo", "sb3_contrib"),
        ("minari_dataset", "minari"),
        ("sb3_video", "moviepy"),
        ("torchrl_wrapper", "torchrl.envs"),
    ],
)
def test_an_example_names_the_extra_that_it_lacks(example, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ModuleNotFoundError, match=r'pip install "\.\[examples\]"'):
        runpy.run_path(str(ROOT / "examples" / f"{example}.py"))
