"""What the finished sheets of a game show, as people type and save it.

Start at ``reading``, which turns a file into a ``model.Tally``. It has ``table_file`` or
``yaml_file`` find each player's rows or total, and ``gathering`` makes scorecards of them.
"""
