"""The simulator: rcssserver's rules as scalar functions on one world.

Units are metres, cycles (0.1 s) and degrees. The origin is the centre spot, +x points at the right
team's goal, and angles run from +x towards +y, which is clockwise on a screen.
"""
