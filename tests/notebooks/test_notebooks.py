"""Runs the notebooks in one Jupyter kernel, so that torch and each task are loaded only once."""

import base64
import io
import os
import re
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from PIL import Image

from server.conftest import live  # noqa: F401

FOLDER = Path(__file__).parents[2] / "notebooks"
# The still pictures and the films that each shows.
PICTURES = {
    "1-tour": (3, 1),
    "2-duel": (4, 1),
    "3-best-corner": (4, 0),
    "4-off-the-ball": (6, 0),
    "5-baselines": (3, 0),
    "6-your-own-task": (3, 0),
    "7-real-server": (3, 0),
}
SKIPPED = "the live part is skipped"


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


@pytest.fixture(scope="module")
def execute(tmp_path_factory):
    """A function from a notebook's name to its outputs."""
    home, files = tmp_path_factory.mktemp("ipython"), set(FOLDER.iterdir())
    paths = os.pathsep.join(str(Path(each).resolve()) for each in sys.path)
    # With no folders of kernels to choose from, Jupyter takes this very Python.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    run_sync(manager.start_kernel)(
        cwd=FOLDER, env={**os.environ, "PYTHONPATH": paths, "IPYTHONDIR": str(home)}
    )

    def run(name, server=home / "absent"):
        notebook = read(name)
        afresh = f"import os\nos.environ['RCSSSERVER'] = {str(server)!r}\n%reset -f"
        notebook.cells.insert(0, nbformat.v4.new_code_cell(afresh))
        client = NotebookClient(notebook, km=manager, timeout=900)
        try:
            client.execute()
        finally:
            client.kc.stop_channels()
        assert set(FOLDER.iterdir()) == files, "It left files behind"
        return [output for cell in notebook.cells for output in cell.get("outputs", ())]

    yield run
    run_sync(manager.shutdown_kernel)()


def pictures(outputs, kind):
    found = (each["data"][kind] for each in outputs if kind in each.get("data", ()))
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


def printed(outputs):
    return "".join(each.get("text", "") for each in outputs)


def test_every_notebook_is_listed():
    names = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
    assert names == list(PICTURES)
    assert re.findall(r"\((\S+)\.ipynb\)", (FOLDER / "README.md").read_text("utf-8")) == names


@pytest.mark.parametrize("name", PICTURES)
def test_it_is_kept_without_outputs_and_its_links_lead_somewhere(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https:)([^)#]+)", prose)
    assert links
    assert [link for link in links if not (FOLDER / link).exists()] == []


@pytest.mark.parametrize("name", PICTURES)
def test_it_runs_and_shows_its_pictures(execute, name):
    outputs = execute(name)
    stills, films = pictures(outputs, "image/png"), pictures(outputs, "image/gif")
    assert (len(stills), len(films)) == PICTURES[name]
    assert all(np.asarray(each.convert("L")).std() > 5 for each in stills + films)
    assert all(film.n_frames > 5 for film in films)
    assert (SKIPPED in printed(outputs)) == (name == "7-real-server")


@pytest.mark.usefixtures("live")
def test_the_live_part_runs_where_there_is_a_server(execute):
    text = printed(execute("7-real-server", os.environ.get("RCSSSERVER", "rcssserver")))
    assert SKIPPED not in text
    assert float(re.search(r"Server: wins ([\d.]+)", text)[1]) > 60
