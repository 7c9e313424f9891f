"""Delta3D's dribbling network: it learns in `dribble`, and plays in `match` and `hassle` too."""
