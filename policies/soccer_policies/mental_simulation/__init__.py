"""Recognition-primed decisions for the player on the ball (Nemesis 2010, section 5).

The paper names the idea and gives no algorithm, so the design is our own. Start at `deliberation`.
"""
