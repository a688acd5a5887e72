"""Checks on other machines than the tests' own. ``python3 run.py platforms`` runs them."""
