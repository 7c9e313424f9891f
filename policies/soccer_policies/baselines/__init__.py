"""Stable-Baselines3 on every task, and the table that sets it beside scripts and the methods."""
