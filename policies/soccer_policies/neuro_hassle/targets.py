"""What the value function is fitted to."""

from soccer_policies.neuro_hassle.arrays import Array, library_of


def lambda_returns(
    best: Array, lengths: Array, rewards: Array, discount: float, trace: float
) -> Array:
    """Targets by episode and step, from each step's best value and each episode's final reward.

    Discounting shrinks towards -1, not 0, so that putting off a defeat is worth nothing.
    With `discount` and `trace` at 1, every step's target is the final reward. That is our reading
    of Nemesis 2010's learning rate of 1 with no discount.
    """
    xp = library_of(best)
    targets, following = xp.empty_like(best), rewards
    for step in reversed(range(best.shape[1])):
        targets[:, step] = xp.where(step >= lengths - 1, rewards, following)
        blend = trace * targets[:, step] + (1.0 - trace) * best[:, step]
        following = discount * (blend + 1.0) - 1.0
    return targets
