"""Checks the simulator against recordings of rcssserver: `python benchmarks/fidelity.py [PATH...]`.

Exits with status 1 on any mismatch or unreadable recording, or if there is nothing to check.
"""

import sys
from pathlib import Path

import tyro
from rich.console import Console
from rich.table import Table

from fidelity_checks.exact import check_exact
from fidelity_checks.noise import check_noise
from fidelity_checks.recording import UNREADABLE, Recording, Verdict, read_recording
from fidelity_checks.sight import check_sight

SAMPLE = Path(__file__).resolve().parents[1] / "tests" / "recordings"


def check_senses(recording: Recording) -> Verdict:
    return Verdict(check_sight(recording.path))


CHECKS = {"exact_": check_exact, "noise_": check_noise, "wire_see": check_senses}


def check_file(path: Path) -> tuple[int, Verdict] | None:
    """A recording's number of rows and its verdict, or None if it is of another kind."""
    try:
        recording = read_recording(path)
        for prefix, check in CHECKS.items():
            if recording.header["name"].startswith(prefix):
                return len(recording.rows), check(recording)
    except UNREADABLE as error:
        return 0, Verdict([f"cannot be read: {type(error).__name__}: {error}"])
    return None


def main(paths: tuple[Path, ...] = (SAMPLE,), /) -> int:
    """Replay recordings of the real server on the simulator.

    Args:
        paths: Recordings (.jsonl.gz), or folders of them. Other files are passed over.
    """
    console, faults = Console(markup=False, highlight=False), []
    table = Table("Recording", "Rows", "Result", "Notes")
    for path in paths:
        if not path.exists():
            faults.append(f"{path}: no such file or folder")
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            if file.name.endswith(".jsonl.gz") and file.is_file() and (result := check_file(file)):
                rows, verdict = result
                name = file.name.removesuffix(".jsonl.gz")
                table.add_row(name, str(rows), "FAIL" if verdict.faults else "pass", verdict.note)
                faults += [f"{file}: {fault}" for fault in verdict.faults]
    if table.row_count:
        console.print(table)
    else:
        faults.append(f"No exact_*, noise_* or wire_see recording in {', '.join(map(str, paths))}")
    for line in faults or [f"All {table.row_count} recordings match."]:
        console.print(line, soft_wrap=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(tyro.cli(main))
