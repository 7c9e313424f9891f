"""What a player can do, as compiled functions on a world, and the scripted players built on it."""
