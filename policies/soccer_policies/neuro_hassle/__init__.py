"""neuroHassle: a value function that wins the ball (Nemesis 2010, section 3)."""
