"""Where the seeds of episodes begin, so that no score comes from a start that was trained on.

Learning curves, and searches that score their candidates by play, stay below both. So do the
dribbler's scores. The automata's come from seeds above all those of their training.
"""

EVALUATION_SEED = 10**9
TRAINING_SEED = 2**40
