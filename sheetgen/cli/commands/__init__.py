"""A module for each command, loaded when it is called."""

MAIN = ("generate", "roll", "score", "serve")
FURTHER = ("rules", "scan", "history", "layouts", "validate", "solve", "advise", "simulate")
COMMANDS = MAIN + FURTHER
