"""How many tables and seats there can be. docs/table.md states these figures."""

MAX_TABLES = 100  # open at once
MAX_PAPER_SEATS = 40  # a class that shares one set of dice
