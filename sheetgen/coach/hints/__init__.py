"""What to do with a throw and why, and what a game's decisions cost."""
