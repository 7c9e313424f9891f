"""Nemesis's formations: home positions learned from examples, as a part of the team."""
