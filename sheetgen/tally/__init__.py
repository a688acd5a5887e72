"""What the finished sheets of a game show, as people type and save it.

The way in is ``reading``, and it gives a ``model.Tally``. On the way, ``table_file`` and
``yaml_file`` find each player's rows or total, and ``gathering`` makes scorecards of them.
"""
