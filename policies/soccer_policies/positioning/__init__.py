"""Offensive positioning by weighing 41 points (Nemesis 2010, section 4.2)."""
