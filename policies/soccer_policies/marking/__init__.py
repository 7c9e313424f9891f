"""Marking by a maximum-weight matching (Nemesis 2010, section 2)."""
