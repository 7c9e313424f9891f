"""What every training script shares: its folder, its checkpoints and its statistics."""
