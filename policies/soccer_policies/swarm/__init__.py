"""Tunes a team part's numbers by particle swarm optimisation. Marking and positioning share it."""
