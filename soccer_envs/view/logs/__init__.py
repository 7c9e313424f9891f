"""The league's game logs (`.rcg`): text versions 5 and 6, and JSON."""
