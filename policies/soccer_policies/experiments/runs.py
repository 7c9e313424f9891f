"""A training run's folder: claiming it, its checkpoint, and its result."""

import json
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from matplotlib.figure import Figure

from soccer_envs.files import remove_drafts, write_files
from soccer_policies.documents import plain, read_document, to_json
from soccer_policies.experiments.arguments import RunArguments, RunError, run_script
from soccer_policies.experiments.jobs import connect
from soccer_policies.storage import CHECKPOINT, WEIGHTS, Weights
from soccer_policies.tensor_files import Tensors, encode, read_tensors

__all__ = ["METRICS", "Run", "RunArguments", "RunError", "read_metrics", "run_script"]

METRICS = "metrics.json"
METRICS_VERSION = 1
METRICS_FIELDS = {
    "metric": str,
    "score": float,
    "baselines": dict,
    "eval_episodes": int,
    "train_seconds": float,
}
LOCK = ".training-lock"  # The system frees it when its process ends, however that happens.
JOBS = ".training-jobs"


def read_metrics(run: str | PathLike[str]) -> dict[str, Any]:
    """The metrics of a finished run, from its folder or their file."""
    path = Path(run).expanduser()
    return read_document(path / METRICS if path.is_dir() else path, METRICS_VERSION, METRICS_FIELDS)


class Run:
    """Holds a folder for one script, as a context manager.

    `settings` are all that must match for a checkpoint to be resumed.
    """

    def __init__(
        self, script: str, task: str, arguments: RunArguments, settings: Mapping[str, Any]
    ) -> None:
        self._script, self._task, self._arguments = script, task, arguments
        self._settings = plain({"seed": arguments.seed, **settings})
        self._command = arguments.command(script)
        self._kept: tuple[Tensors, dict[str, Any]] = {}, {}

    def __enter__(self) -> Self:
        arguments = self._arguments
        if address := getattr(arguments, "address", None):
            connect(address)
        if torch := sys.modules.get("torch"):
            torch.set_num_threads(1)  # More only slow networks this small, and round otherwise.
        self.folder = arguments.out.expanduser() if arguments.out else _new_folder(self._script)
        with ExitStack() as held:
            self._lock(held)
            self._check_folder()
            remove_drafts(self.folder)
            remove_drafts(self.jobs)
            if arguments.resume and (self.folder / CHECKPOINT).exists():
                self._kept = self._read_checkpoint()
            else:
                self._begin()
            if self.is_new and self.jobs.exists():  # They are an earlier run's.
                shutil.rmtree(self.jobs)
            self._held = held.pop_all()
        again = ", whose run has ended before: it is scored again"
        print(f"Writing to {self.folder}{again * (self.folder / METRICS).exists()}", flush=True)
        return self

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        self._held.close()
        if isinstance(error, (KeyboardInterrupt, OSError)):
            less = ", and without --overwrite" if self._arguments.overwrite else ""
            error.add_note(f"To go on, run it again with --out {self.folder} --resume{less}")

    @property
    def is_new(self) -> bool:
        """Whether it began without anything learned."""
        return not self._kept[1]

    @property
    def jobs(self) -> Path:
        """A folder for `run_jobs`, whose results then last as long as the checkpoint."""
        return self.folder / JOBS

    @contextmanager
    def resuming(self) -> Iterator[tuple[Tensors, dict[str, Any]]]:
        """What `save_checkpoint` was last given; both are empty in a new run."""
        try:
            yield self._kept
        except (LookupError, TypeError, ValueError, RuntimeError) as error:
            path = self.folder / CHECKPOINT
            raise RunError(f"{path} is no checkpoint that this script can use: {error!r}") from None

    def save_checkpoint(self, tensors: Tensors, progress: Mapping[str, Any]) -> None:
        about = {"task": self._task, "settings": self._settings, "command": self._command}
        write_files({self.folder / CHECKPOINT: encode(tensors, {**about, "progress": progress})})

    def finish(
        self,
        weights: Weights,
        pictures: Mapping[str, Figure],
        *,
        metric: str,
        score: float,
        baselines: Mapping[str, float],
        eval_episodes: int,
        train_seconds: float,
        **details: Any,
    ) -> None:
        """Write the result. The metrics come last, so a folder that has them has it all."""
        made = {"command": self._command, "seed": self._arguments.seed, "score": score}
        metrics = {
            "format": METRICS_VERSION,
            "task": self._task,
            "metric": metric,
            "score": score,
            "baselines": dict(baselines),
            "eval_episodes": eval_episodes,
            "train_seconds": train_seconds,
            "command": self._command,
            "settings": self._settings,
            "pictures": list(pictures),
            **details,
        }
        metrics = json.loads(to_json(metrics), parse_constant=lambda _: None)  # JSON has no NaN.
        files = {
            WEIGHTS: weights.encoded(**made),
            **{name: _png(figure) for name, figure in pictures.items()},
            METRICS: f"{to_json(metrics, indent=2)}\n".encode(),
        }
        write_files({self.folder / name: contents for name, contents in files.items()})
        print(f"Learned in {train_seconds:.0f} s. Weights, plots and metrics are in {self.folder}")

    def _lock(self, held: ExitStack) -> None:
        if not (self.folder / LOCK).exists():  # A refusal leaves no trace.
            self._check_folder()
            self.folder.mkdir(parents=True, exist_ok=True)
        try:
            held.enter_context(FileLock(self.folder / LOCK, timeout=0))
        except Timeout:
            raise RunError(f"Another run is writing to {self.folder} right now") from None

    def _check_folder(self) -> None:
        folder, arguments = self.folder, self._arguments
        if folder.exists() and not folder.is_dir():
            raise RunError(f"--out must be a folder, but {folder} is a file")
        occupied = any(folder.glob("[!.]*"))
        if occupied and not (arguments.resume or arguments.overwrite):
            raise RunError(
                f"{folder} is not empty. Add --resume to go on with its run or --overwrite "
                "to replace it, or choose another --out."
            )
        if arguments.resume and not folder.exists():
            raise RunError(f"There is no folder {folder}. To begin a run, leave out --resume.")
        if arguments.resume and occupied and not (folder / CHECKPOINT).exists():
            raise RunError(f"There is nothing to resume: {folder} has no {CHECKPOINT}")

    def _begin(self) -> None:
        """An empty checkpoint takes the folder. Only then does an earlier run's result go."""
        self.save_checkpoint({}, {})
        drawn = []
        with suppress(OSError, ValueError, TypeError):
            listed = read_metrics(self.folder).get("pictures", ())
            drawn = [path.name for path in self.folder.glob("*.png") if path.name in listed]
        for name in (METRICS, WEIGHTS, *drawn):
            (self.folder / name).unlink(missing_ok=True)

    def _read_checkpoint(self) -> tuple[Tensors, dict[str, Any]]:
        try:
            tensors, about = read_tensors(path := self.folder / CHECKPOINT)
        except ValueError as error:
            raise RunError(f"{error}. To begin again, use --overwrite.") from None
        if not isinstance(about.get("progress"), dict):
            raise RunError(f"{path} is not a checkpoint")
        command = str(about.get("command"))
        then = {"task": about["task"], **about["settings"]}
        now = {"task": self._task, **self._settings}
        changed = [f"{key}={then[key]}" for key in now if then.get(key, now[key]) != now[key]]
        if command.split()[1:2] != [f"train/{self._script}.py"]:
            changed = ["another script"]
        if changed:
            raise RunError(
                f"The run in {self.folder} used {', '.join(changed)}; to resume, repeat `{command}`"
            )
        return tensors, about["progress"]


def _png(figure: Figure) -> bytes:
    figure.savefig(picture := BytesIO(), format="png", dpi=110)
    return picture.getvalue()


def _new_folder(script: str) -> Path:
    Path("runs").mkdir(exist_ok=True)
    for number in count(1):
        with suppress(FileExistsError):
            (folder := Path("runs", f"{script}-{number}")).mkdir()
            break
    return folder
