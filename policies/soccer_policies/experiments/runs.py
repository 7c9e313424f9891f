"""A training run's folder."""

import json
import shlex
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import tyro
from matplotlib.figure import Figure

from soccer_envs.files import replacing
from soccer_policies.storage import WEIGHTS, Tensors, read_tensors, write_tensors

METRICS_VERSION = 1
CHECKPOINT = "checkpoint.safetensors"
METRICS = "metrics.json"

Arguments = TypeVar("Arguments")


class RunError(Exception):
    """A mistake of the caller's, shown without a traceback."""


@dataclass(frozen=True, kw_only=True)
class RunArguments:
    seed: int = 0
    """The same seed and settings give the same result."""
    out: Path | None = None
    """The folder for weights, plots and metrics.json. By default, a new one under runs/."""
    resume: bool = False
    """Go on from the checkpoint in --out."""
    overwrite: bool = False
    """Replace the run in --out."""


class Run:
    """Claims a folder. `settings` are all that must match for a checkpoint to be resumed.

    `command` repeats the run. By default it is the one typed, less what concerns the folder.
    """

    def __init__(
        self, task: str, arguments: RunArguments, settings: Mapping[str, Any], command: str = ""
    ) -> None:
        if not 0 <= arguments.seed < 2**31:
            raise RunError(f"--seed must be from 0 to {2**31 - 1}; got {arguments.seed}")
        if arguments.resume and (arguments.overwrite or arguments.out is None):
            raise RunError("--resume needs --out with the run's folder, and no --overwrite")
        if arguments.out and arguments.out.exists() and not arguments.out.is_dir():
            raise RunError(f"--out must be a folder, but {arguments.out} is a file")
        self.task, self.folder = task, arguments.out or _new_folder(task)
        self.command = command or _typed_command()
        self._settings = json.loads(json.dumps({"seed": arguments.seed, **settings}))
        self.resumed = self._read_checkpoint() if arguments.resume else None
        self.folder.mkdir(parents=True, exist_ok=True)
        if any(self.folder.iterdir()) and not (arguments.resume or arguments.overwrite):
            raise RunError(
                f"{self.folder} is not empty. Add --resume to go on with its run or --overwrite "
                "to replace it, or choose another --out."
            )
        if arguments.overwrite:  # Or a stopped run would leave the old results as its own.
            for name in (METRICS, WEIGHTS, CHECKPOINT):
                (self.folder / name).unlink(missing_ok=True)

    def save_checkpoint(self, tensors: Tensors, progress: Mapping[str, Any]) -> None:
        """Resuming gets both back, as `resumed`."""
        about = {"task": self.task, "settings": self._settings, "progress": dict(progress)}
        write_tensors(self.folder / CHECKPOINT, tensors, {**about, "command": self.command})

    def save_figure(self, name: str, figure: Figure) -> None:
        with replacing(self.folder / name) as draft:
            figure.savefig(draft, dpi=110)

    def save_metrics(
        self,
        *,
        metric: str,
        score: float,
        baselines: Mapping[str, float],
        eval_episodes: int,
        train_seconds: float,
        **more: Any,
    ) -> None:
        metrics = {
            "format": METRICS_VERSION,
            "task": self.task,
            "metric": metric,
            "score": score,
            "baselines": dict(baselines),
            "eval_episodes": eval_episodes,
            "train_seconds": train_seconds,
            "settings": self._settings,
            **more,
        }
        with replacing(self.folder / METRICS) as draft:
            draft.write_text(json.dumps(metrics, indent=2) + "\n", encoding="utf-8")

    def _read_checkpoint(self) -> tuple[Tensors, dict[str, Any]]:
        path = self.folder / CHECKPOINT
        if not path.is_file():
            raise RunError(f"There is nothing to resume: {path} does not exist")
        try:
            tensors, about = read_tensors(path)
        except ValueError as error:
            raise RunError(str(error)) from None
        then, now = (
            {"task": about["task"], **about["settings"]},
            {"task": self.task, **self._settings},
        )
        if changed := [f"{key}={then.get(key)}" for key in now if then.get(key) != now[key]]:
            advice = f"repeat `{about['command']}`" if about.get("command") else "repeat those"
            raise RunError(
                f"The run in {self.folder} used {', '.join(changed)}; to resume, {advice}"
            )
        return tensors, about["progress"]


def _typed_command() -> str:
    folder_options = ArgumentParser(add_help=False, allow_abbrev=False)
    folder_options.add_argument("--out")
    folder_options.add_argument("--resume", "--overwrite", action="store_true")
    script = Path(sys.argv[0]).stem.removeprefix("soccer-train ")
    return shlex.join(["python", f"train/{script}.py", *folder_options.parse_known_args()[1]])


def _new_folder(task: str) -> Path:
    Path("runs").mkdir(exist_ok=True)
    for number in count(1):
        try:
            (folder := Path("runs", f"{task}-{number}")).mkdir()
        except FileExistsError:
            continue
        break
    return folder


def run_script(arguments: type[Arguments], experiment: Callable[[Arguments], None]) -> None:
    """Parse the command line and run an experiment."""
    try:
        experiment(tyro.cli(arguments))
    except (RunError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        print("Stopped. Add --resume and --out with the run's folder to go on.", file=sys.stderr)
        sys.exit(130)
