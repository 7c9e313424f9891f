"""The docs agree with the code and with each other."""

import re
import runpy
from pathlib import Path

import pytest

from soccer_envs.catalogue import CATALOGUE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "notebooks" / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.fixture(scope="module")
def writer():
    return runpy.run_path(str(ROOT / "docs" / "write_task_pages.py"))


@pytest.mark.parametrize("page", CATALOGUE)
def test_a_tasks_page_is_what_its_definition_gives(writer, page):
    """If not, run `python docs/write_task_pages.py`."""
    written = writer["page"](page)
    assert (ROOT / "docs" / "tasks" / f"{page}.md").read_text("utf-8") == written
    assert not re.findall(r"^\| `\w+` \|.*\|  \|$", written, re.MULTILINE), (
        "An option is unexplained"
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"
