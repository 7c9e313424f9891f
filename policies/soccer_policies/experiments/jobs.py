"""Runs independent jobs, in this process or on a Ray cluster, and keeps those that finish."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, is_dataclass
from os import PathLike
from pathlib import Path, PurePath
from typing import Any

from soccer_envs.extras import import_extra
from soccer_envs.files import replacing
from soccer_policies.experiments.runs import RunError

FORMAT_VERSION = 1
NAME = re.compile(r"\w[\w .,+=-]*(/\w[\w .,+=-]*)*")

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
    paths = {} if folder is None else {name: _path(folder, name) for name in jobs}
    results = {name: _kept(path, jobs[name]) for name, path in paths.items() if path.exists()}
    missing = {name: arguments for name, arguments in jobs.items() if name not in results}
    for name in missing.keys() & paths.keys():  # What would stop a result being kept fails first.
        _plain(dict(jobs[name]))
        paths[name].parent.mkdir(parents=True, exist_ok=True)
    finished = (
        _on_ray(function, missing, address)
        if address and missing
        else ((name, function(**arguments)) for name, arguments in missing.items())
    )
    for name, result in finished:
        results[name] = _plain(result)
        if paths:
            _keep(paths[name], jobs[name], results[name])
    return {name: results[name] for name in jobs}


def _on_ray(function: Callable[..., Any], jobs: Jobs, address: str) -> Iterator[tuple[str, Any]]:
    ray = import_extra("ray", "ray")
    if not ray.is_initialized():
        ray.init(address)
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


def _path(folder: str | PathLike[str], name: str) -> Path:
    if not NAME.fullmatch(name):
        raise ValueError(f"A job's name must be fit for a file; got {name!r}")
    return Path(folder, f"{name}.json")


def _keep(path: Path, arguments: Mapping[str, Any], result: Any) -> None:
    record = {"format": FORMAT_VERSION, "arguments": _plain(dict(arguments)), "result": result}
    with replacing(path) as draft:
        draft.write_text(json.dumps(record) + "\n", encoding="utf-8")


def _kept(path: Path, arguments: Mapping[str, Any]) -> Any:
    try:
        record = json.loads(path.read_bytes())
        version, then, result = record["format"], dict(record["arguments"]), record["result"]
    except (KeyError, TypeError, ValueError) as error:
        raise RunError(f"{path} is damaged ({error}). Delete it to run its job again.") from None
    if version != FORMAT_VERSION:
        raise RunError(f"{path} needs a newer soccer-envs: format {version}")
    now = _plain(dict(arguments))
    if changed := [key for key in then | now if then.get(key, ...) != now.get(key, ...)]:
        raise RunError(
            f"{path} holds a result for another {', '.join(changed)}. "
            "Choose another folder, or delete it to run its job again."
        )
    return result


def _plain(value: Any) -> Any:
    return json.loads(json.dumps(value, default=_simplify))


def _simplify(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if isinstance(value, PurePath):
        return value.as_posix()
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A job's arguments and result must be fit for JSON; got {value!r}")
