"""Soccer environments for reinforcement learning, on a simulator that matches rcssserver."""
