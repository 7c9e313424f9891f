"""Runs independent jobs, in this process or on a Ray cluster, and keeps those that finish."""

import re
from collections.abc import Callable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from soccer_envs.extras import import_extra
from soccer_envs.files import write_files
from soccer_policies.documents import plain, read_document, to_json
from soccer_policies.experiments.arguments import RunError

FORMAT_VERSION = 1
FIELDS = {"arguments": dict, "result": object}
# One step of a path that every system takes. Windows keeps some names for its devices.
STEP = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w([\w .,+=-]{0,200}[\w,+=-])?", re.I)

Jobs = Mapping[str, Mapping[str, Any]]


def run_jobs(
    function: Callable[..., Any],
    jobs: Jobs,
    folder: str | PathLike[str] | None = None,
    address: str | None = None,
) -> dict[str, Any]:
    """The result of `function(**arguments)` for each named job, as JSON would give it back.

    Each result is written to `folder/NAME.json` as it arrives, and read from there on a rerun.
    With the `address` of a Ray cluster, jobs run there, and one whose worker dies runs again.
    """
    paths = {} if folder is None else _paths(Path(folder).expanduser(), jobs)
    results = {name: _kept(path, jobs[name]) for name, path in paths.items() if path.exists()}
    missing = {name: arguments for name, arguments in jobs.items() if name not in results}
    for name in missing.keys() & paths.keys():  # What would stop a result being kept fails first.
        plain(dict(jobs[name]))
        paths[name].parent.mkdir(parents=True, exist_ok=True)
    finished = (
        _on_ray(function, missing, address)
        if address and missing
        else ((name, function(**arguments)) for name, arguments in missing.items())
    )
    for name, result in finished:
        results[name] = plain(result)
        if paths:
            _keep(paths[name], jobs[name], results[name])
    return {name: results[name] for name in jobs}


def read_job(path: Path) -> dict[str, Any]:
    """The `arguments` and the `result` that were kept."""
    try:
        return read_document(path, FORMAT_VERSION, FIELDS)
    except ValueError as error:
        raise RunError(f"{error}. Delete it to run its job again.") from None


def connect(address: str) -> Any:
    """Ray, joined to the cluster at `address` unless this process has joined one already."""
    try:
        ray = import_extra("ray", "ray")
        if not ray.is_initialized():
            ray.init(address)
    except (ImportError, ConnectionError, ValueError) as error:
        raise RunError(f"Cannot use the Ray cluster at {address!r}: {error}") from None
    return ray


def _on_ray(function: Callable[..., Any], jobs: Jobs, address: str) -> Iterator[tuple[str, Any]]:
    ray = connect(address)
    remote = ray.remote(lambda arguments: function(**arguments))  # Ray refuses other callables.
    pending = {remote.remote(dict(arguments)): name for name, arguments in jobs.items()}
    failure = None
    try:
        while pending:
            [done], _ = ray.wait(list(pending))
            name = pending.pop(done)
            try:
                yield name, ray.get(done)
            except ray.exceptions.RayError as error:  # The other jobs are still worth keeping.
                failure = failure or error
    finally:
        for abandoned in pending:
            ray.cancel(abandoned)
    if failure:
        raise failure


def _paths(folder: Path, jobs: Jobs) -> dict[str, Path]:
    folded: dict[str, str] = {}
    for name in jobs:
        if not all(map(STEP.fullmatch, name.split("/"))):
            raise ValueError(f"A job's name must be fit for a file; got {name!r}")
        if (twin := folded.setdefault(name.casefold(), name)) != name:
            raise ValueError(f"On some systems the jobs {twin!r} and {name!r} would share a file")
    return {name: folder / f"{name}.json" for name in jobs}


def _keep(path: Path, arguments: Mapping[str, Any], result: Any) -> None:
    record = {"format": FORMAT_VERSION, "arguments": dict(arguments), "result": result}
    write_files({path: f"{to_json(record)}\n".encode()})


def _kept(path: Path, arguments: Mapping[str, Any]) -> Any:
    record = read_job(path)
    then, now = record["arguments"], plain(dict(arguments))
    if changed := [key for key in then | now if then.get(key, ...) != now.get(key, ...)]:
        raise RunError(
            f"{path} holds a result for another {', '.join(changed)}. "
            "Choose another folder, or delete it to run its job again."
        )
    return record["result"]
