"""Keepers that learn when to hold and where to pass, with Stable-Baselines3's PPO."""
