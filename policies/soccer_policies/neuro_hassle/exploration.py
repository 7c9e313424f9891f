"""Boltzmann exploration that saves energy (Nemesis 2010, section 3). The formula is ours."""

import numpy as np

from soccer_policies.neuro_hassle.arrays import Array, beside


def boltzmann(
    values: Array, stamina: Array, weight: float, temperature: float, rng: np.random.Generator
) -> Array:
    """Draw each row's column by the softmax of value less `weight` for each 100 of stamina."""
    preference = (values - (weight / 100.0) * stamina) / temperature
    # Gumbel noise turns the largest entry into a draw from the softmax.
    return (preference + beside(values, rng.gumbel(size=values.shape))).argmax(axis=1)
