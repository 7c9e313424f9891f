"""PPO's settings for 1v0 with low-level features and actions."""

from soccer_policies.baselines.algorithms import PPOSettings

STRIKER = PPOSettings(
    steps=10_000_000,
    games=512,
    gae_lambda=0.9,
    clip_range=0.25,
    ent_coef=0.0,
    log_std_init=-1.0,  # An angle's noise is then 66 degrees at first.
)
