"""Runs the Python of every page: its blocks in order, in one namespace and an empty folder."""

import re

import gymnasium
import pytest
import torch

from markdown_pages import PAGES, blocks_of, for_each, run_block
from server.conftest import live  # noqa: F401


@pytest.fixture
def gpu(request, monkeypatch):
    """A real one, or else Numba's simulator, which has time for only a few games."""
    if not torch.cuda.is_available():
        request.getfixturevalue("simulated_gpu")
        make = gymnasium.make_vec
        monkeypatch.setattr(gymnasium, "make_vec", lambda id, _, **rest: make(id, 3, **rest))


@pytest.fixture
def rcssserver(live):  # noqa: F811
    pass


@pytest.fixture
def cluster():
    pytest.skip("It needs a Ray cluster")


@pytest.fixture
def person():
    pytest.skip("It waits for a person to close its window")


@for_each([page for page in PAGES if blocks_of(page, "python")])
def test_the_python_runs(page, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.set_num_threads(1)
    namespace, skipped = {"__name__": __name__}, []
    for block in blocks_of(page, "python"):
        try:
            if block.needs:
                request.getfixturevalue(block.needs)
        except pytest.skip.Exception as reason:
            compile(block.code, str(page), "exec")
            skipped.append(f"{page.name}:{block.line}: {reason}")
        else:
            run_block(page, block, namespace)
    if skipped:
        pytest.skip("; ".join(skipped))


@for_each(PAGES)
def test_no_code_escapes_by_its_label(page):
    blocks = blocks_of(page)
    assert 2 * len(blocks) == len(
        re.findall(r"^ *(```|~~~)", page.read_text("utf-8"), re.MULTILINE)
    )
    for block in blocks:
        where = f"{page.name}:{block.line}"
        assert block.language in ("python", "sh", "text", "json", "bibtex", ""), where
        if block.language not in ("python", "sh"):
            assert not re.match(r"(import|from|python|pip|soccer-train) ", block.code), where
