"""Typing a tally in a terminal, and correcting it."""
