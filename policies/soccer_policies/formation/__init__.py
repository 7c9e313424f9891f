"""Formations: home positions learned from examples (Nemesis 2010, section 4.1)."""
