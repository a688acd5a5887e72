"""Simulated handwriting and photos, and the scripts that train the photo reader on them."""
