"""The docs agree with the code and with each other."""

import re
import runpy
import sys
from contextlib import suppress

import pytest

from markdown_pages import PAGES, ROOT, for_each
from soccer_envs.catalogue import CATALOGUE
from soccer_policies.experiments import jobs

BENCHMARKS = [
    path
    for path in sorted(ROOT.glob("benchmarks/**/*.py"))
    if '"__main__"' in path.read_text("utf-8")
]
# The commands that print kept results, and the page that shows them.
KEPT = {
    "ablation.py": "methods/team",
    "ablation.py --vision limited --matches 80 --rollout-matches 80 --rows no-thinking full": (
        "methods/team"
    ),
    "methods/formations.py --file normal-formation.conf --log match.rcg.gz --matches 0"
    " --folder benchmarks/results/formations": "methods/formations",
    "methods/hassle_ablations.py": "methods/neuro-hassle",
    "methods/mental_simulation.py": "methods/mental-simulation",
    "methods/team_hassling.py": "methods/team-hassling",
    **{f"methods/tuned_parts.py {it}": f"methods/{it}" for it in ("marking", "positioning")},
    **{f"tasks/half_field.py {it}": "guides/half-field" for it in ("seeds", "sizes", "server")},
    **{f"tasks/keepaway.py {it}": "guides/keepaway" for it in ("setups", "sides", "server")},
}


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


@for_each(PAGES)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"


@pytest.fixture
def output_of(monkeypatch, capsys):
    """Runs a command line as Python would, but in this process."""

    def run(command):
        script, *arguments = command.split()
        monkeypatch.chdir(ROOT)
        monkeypatch.setattr(sys, "argv", [script, *arguments])
        monkeypatch.setattr(sys, "path", [str((ROOT / script).parent), *sys.path])
        with suppress(SystemExit):
            runpy.run_path(script, run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("command", KEPT)
def test_a_page_shows_what_the_kept_results_give(command, output_of, monkeypatch):
    def only_kept(function, *arguments, run_jobs=jobs.run_jobs, **keywords):
        return run_jobs(lambda **job: pytest.fail(f"No result for {job}"), *arguments, **keywords)

    monkeypatch.setattr(jobs, "run_jobs", only_kept)
    tables = re.findall(r"(?:^\|.*\n)+", output_of(f"benchmarks/{command}"), re.MULTILINE)
    assert tables
    for table in tables:
        assert table in (ROOT / "docs" / f"{KEPT[command]}.md").read_text("utf-8")


def test_every_benchmark_starts(output_of):
    for path in BENCHMARKS:
        if path.name != "physics.py":  # It has no options, and would run.
            assert "--help" in output_of(f"{path.relative_to(ROOT).as_posix()} --help"), path


def test_every_benchmark_is_listed():
    listed = (ROOT / "benchmarks" / "README.md").read_text("utf-8")
    assert not [path.name for path in BENCHMARKS if f"`{path.name}`" not in listed]


def test_the_results_can_be_checked_out_on_windows():
    paths = [path.relative_to(ROOT) for path in ROOT.glob("benchmarks/results/**/*")]
    assert len({path.as_posix().lower() for path in paths}) == len(paths) > 0
    for path in paths:
        assert re.fullmatch(r"[\w ,.-]*\w", path.name, re.ASCII) and len(str(path)) < 100, path
        assert not re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", path.stem), path
