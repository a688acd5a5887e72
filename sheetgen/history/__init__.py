"""Past games: where they are kept, and what they add up to."""
