"""The checks behind benchmarks/properties.py. The tests run the same ones for fewer steps."""
