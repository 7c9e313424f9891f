"""Writing that leaves the old file or the new one, whenever it is stopped."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

DRAFTS = ".saving-"  # How the names of the folders that hold drafts begin.


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` once it is whole and on the disk."""
    target = path.resolve()
    try:
        with TemporaryDirectory(prefix=DRAFTS, dir=target.parent) as folder:
            draft = Path(folder, target.name)
            yield draft
            _flush(draft, os.O_RDWR)
            draft.replace(target)
    except OSError as error:
        if error.errno and DRAFTS in str(error.filename or DRAFTS):  # Nobody knows the draft.
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    with suppress(OSError):  # Windows and some network drives cannot flush a folder.
        _flush(target.parent, os.O_RDONLY)


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Replace the files in their order, but none until all of them are written."""
    with ExitStack() as drafts:
        for path in reversed(list(contents)):
            drafts.enter_context(replacing(path)).write_bytes(contents[path])


def remove_drafts(folder: Path) -> None:
    """Those that a killed process left. Nobody else may be writing in `folder`."""
    for drafts in folder.glob(f"{DRAFTS}*"):
        shutil.rmtree(drafts, ignore_errors=True)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
