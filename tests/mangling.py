"""Seeded damage, for fuzzing parsers. The environment variable FUZZ multiplies the rounds."""

import os
import re

import numpy as np

FUZZ = int(os.environ.get("FUZZ", 1))
SCRAPS = [
    *b"nan inf 1e999 1e300 -1 0 7 99 2147483648 0.5 e . - null true".split(),
    *b'[] {} [ { ( ) () " "" : , # \\ "\\ud800"'.split(),
    *(b"", b" ", b"\n", b"\0", b"\xff", b"9" * 5000, "²".encode(), "٣".encode(), b"1 1"),
]


def mangled(clean, rounds, seed=0):
    """Copies of `clean`, each with a word or a stretch replaced, repeated or cut off."""
    random = np.random.default_rng(seed)
    spans = [word.span() for word in re.finditer(rb"[\w.-]+|\S", clean)]
    for _ in range(rounds * FUZZ):
        start, stop = spans[random.integers(len(spans))]
        stop += (0, 0, 0, 0, 0, 7, 40, len(clean))[random.integers(8)]
        scraps = [*SCRAPS, 2 * clean[start:stop], clean[start:stop] + b" 1"]
        yield clean[:start] + scraps[random.integers(len(scraps))] + clean[stop:]
