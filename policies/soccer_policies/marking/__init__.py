"""Marking by a maximum-weight matching (Nemesis 2010, section 2).

Equation 1 is in `soccer_envs.skills.assignment`, and equation 2 with table 1 in
`soccer_envs.tasks.marking.factors`. `soccer_policies.swarm` tunes the coefficients.
"""
