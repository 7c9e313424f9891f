"""Thin views of a Runner for Gymnasium, PettingZoo and Stable-Baselines3, generic over tasks."""
