"""Ways to play, and the opponents that use them."""
