"""What commands do to the ball and the players, and how they move and collide."""
