"""The table: who sits where, which tap counts, and what it does. It knows no HTTP.

A tap becomes an action (``taps``), which changes a frozen ``state`` (``actions``), is stored, and
is then announced (``rooms``).
"""
