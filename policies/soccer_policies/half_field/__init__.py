"""A striker for `half_field`: the settings with which stock PPO learns 1v0, and its evaluation."""
