"""A dribbling network (Delta3D 2005, section 2). The paper only mentions one; the design is ours.

It learns in `dribble`, and plays in `match` and `hassle` too.
"""
