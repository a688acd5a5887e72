"""A live table: who sits where, which tap counts, and what it does. It knows no HTTP.

``state`` holds the frozen values. Each topic has one module: ``seats``, ``dice``, ``paper_tally``,
``paperless`` and ``hosting``. Its ``decide_`` functions turn a tap into an action or refuse it, and
its ``apply_`` functions carry a stored action out. ``rooms`` stores each action and announces it.
"""
