"""Finds the project's pages, and the code in them."""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    page for where in ("*", "[a-z]*/README", "docs/**/*") for page in ROOT.glob(f"{where}.md")
)

_BLOCK = re.compile(r"^(?:<!-- needs: (.+?) -->\s*?\n)? *```(\w*)\n((?s:.*?))^ *```$", re.MULTILINE)


class Block(NamedTuple):
    language: str
    code: str
    line: int
    needs: str | None  # From a comment on the line above: <!-- needs: gpu -->


def blocks_of(page, *languages):
    text = page.read_text("utf-8")
    return [
        Block(found[2], dedent(found[3]), text.count("\n", 0, found.start(3)) + 1, found[1])
        for found in _BLOCK.finditer(text)
        if not languages or found[2] in languages
    ]


def for_each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda it: it.relative_to(ROOT).as_posix())


def run_block(page, block, namespace):
    """A traceback shows the page's own lines."""
    exec(compile("\n" * (block.line - 1) + block.code, str(page), "exec"), namespace)
