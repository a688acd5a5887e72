"""A module for each command, loaded when it is called."""

COMMANDS = (
    *("generate", "roll", "score", "serve", "scan", "history"),
    *("layouts", "validate", "solve", "advise", "simulate"),
)
