"""Offensive positioning by weighing 41 points (Nemesis 2010, section 4.2).

The `points` and table 2's `factors` are in `soccer_envs.tasks.positioning`.
`soccer_policies.swarm` tunes the coefficients.
"""
