"""Our JSON documents: a run's metrics, a job's result, and the description of stored tensors."""

import json
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from pathlib import Path, PurePath
from typing import Any

MOST_BYTES = 64 * 2**20
MOST_LEVELS = 32
NOUNS = {int: "a whole number", float: "a number", str: "text", list: "a list", dict: "an object"}


def to_json(value: Any, indent: int | None = None) -> str:
    """It also takes dataclasses, paths and arrays, and refuses what could not be read back."""
    text = json.dumps(value, indent=indent, default=_simplify)
    _from_json(text)
    return text


def plain(value: Any) -> Any:
    """`value` as it would come back from a document."""
    return _from_json(json.dumps(value, default=_simplify))


def read_document(path: Path, version: int, fields: Mapping[str, type]) -> dict[str, Any]:
    with path.open("rb") as file:
        return parse_document(file.read(MOST_BYTES + 1), path, version, fields)


def parse_document(
    text: str | bytes, path: Path, version: int, fields: Mapping[str, type]
) -> dict[str, Any]:
    """An object of format `version` that has these fields, or an error that names `path`."""
    try:
        document: dict[str, Any] = _from_json(text)
        require_fields(document, {"format": int})
        if document["format"] == version:
            require_fields(document, fields)
            return document
    except ValueError as error:
        raise ValueError(f"{path} is damaged, or was not written by soccer-envs: {error}") from None
    raise ValueError(f"{path} needs a newer soccer-envs: format {document['format']}")


def require_fields(document: Any, fields: Mapping[str, type]) -> None:
    """A field of type `object` may hold anything."""
    if not isinstance(document, Mapping):
        raise ValueError(f"expected an object; got {document!r:.40}")
    for name, kind in fields.items():
        if name not in document:
            raise ValueError(f"{name!r} is missing")
        found = type(document[name])
        if kind not in (found, object) and (kind, found) != (float, int):
            noun = NOUNS.get(kind, "true or false")
            raise ValueError(f"{name!r} must be {noun}; got {document[name]!r:.40}")


def _from_json(text: str | bytes) -> Any:
    if len(text) > MOST_BYTES:
        raise ValueError(f"JSON may take {MOST_BYTES >> 20} MiB at most")
    too_deep = ValueError(f"JSON may be nested {MOST_LEVELS} levels deep at most")
    try:
        level = [value := json.loads(text)]
    except RecursionError:
        raise too_deep from None
    for _ in range(MOST_LEVELS + 1):
        nested = [it for it in level if isinstance(it, (list, dict))]
        level = [each for it in nested for each in (it.values() if isinstance(it, dict) else it)]
    if nested:
        raise too_deep
    return value


def _simplify(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if isinstance(value, PurePath):
        return value.as_posix()
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"What is stored must be fit for JSON; got {value!r}")
