"""Recognition-primed decisions for the player on the ball.

The Nemesis paper names the idea and gives no algorithm, so the design is our own.
"""
