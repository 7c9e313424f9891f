"""From a player's senses and its own commands to a believed world. It never reads the truth."""
