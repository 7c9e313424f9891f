"""The checks behind benchmarks/fidelity.py, one for each kind of recording."""
