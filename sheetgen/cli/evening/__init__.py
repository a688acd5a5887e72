"""An evening at the terminal: rolling, scoring, and keeping its games."""
