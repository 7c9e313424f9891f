"""neuroHassle: a value function that wins the ball (Nemesis 2010, section 3).

The duel's inputs, actions, starts and rewards are in `soccer_envs.tasks.hassle`.
"""
