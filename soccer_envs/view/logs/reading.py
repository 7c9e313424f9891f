"""Opens a log, whatever it is called, and tells a cut from damage."""

import gzip
import io
import json
import re
import warnings
import zlib
from dataclasses import replace
from os import PathLike
from pathlib import Path

from soccer_envs.view.logs.assembly import FAULTS, Assembly, Damage, explained
from soccer_envs.view.logs.json import JsonLog
from soccer_envs.view.logs.text import TextLog
from soccer_envs.view.replay import Replay

MAX_BYTES = 256 * 2**20  # Unpacked. A whole match has 24 MB as text and 57 MB as JSON.
GZIP_MAGIC = b"\x1f\x8b"


def read_log(path: str | PathLike[str]) -> Replay:
    """A game log of version 5 or 6 or in JSON, plain or gzipped.

    A log that stops early gives its whole frames, with a warning that is also `cut_off`.
    """
    try:
        text, is_packed_whole = _unpack(Path(path))
        log = _notation(text)
        try:
            log.read(text)
        except FAULTS as error:
            raise Damage(log.line, explained(error)) from error
        replay = log.replay()
    except Damage as damage:
        raise ValueError(f"{path}, line {damage.line}: {damage.problem}") from None
    if log.is_whole and is_packed_whole:
        return replay
    note = (
        f"{path} is cut off at line {log.line}, "
        f"after {len(replay)} whole frames; the last is of cycle {replay.time[-1]}"
    )
    warnings.warn(note, stacklevel=2)
    return replace(replay, cut_off=note)


def _unpack(path: Path) -> tuple[str, bool]:
    data, is_whole = bytearray(), True
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_MAGIC) else file
        try:
            while chunk := stream.read1(2**20):  # Unlike read, it loses nothing before a cut.
                data += chunk
                if len(data) > MAX_BYTES:
                    raise ValueError(
                        f"{path} has more than {MAX_BYTES >> 20} MB of text, the limit"
                    )
        except EOFError:
            is_whole = False
        except (zlib.error, gzip.BadGzipFile) as error:
            raise Damage(data.count(b"\n") + 1, f"the gzip stream is damaged: {error}") from error
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace").read()
    return text.removesuffix("\ufffd"), is_whole  # What a cut leaves of half a character.


def _notation(text: str) -> Assembly:
    start = re.match(r"\s*+(?:ULG([56])[^\S\n]*+$|(\[)\s*+\{|(ULG[^56])|)", text, re.MULTILINE)
    assert start is not None
    if start[1] or start[2]:
        return TextLog() if start[1] else JsonLog()
    if start.end() == len(text) and not start[3]:
        raise Damage(1, "the file is empty")
    found = "an unsupported version of game log" if start[3] else "not a game log"
    raise Damage(
        start[0].count("\n") + 1,
        f"this is {found}: it starts with {text.lstrip()[:8]!r}, "
        "not with a line of ULG5 or ULG6, or JSON's [{",
    )
