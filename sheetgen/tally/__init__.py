"""What the finished sheets of a game show, as people type and save it.

The way in is ``reading``, and it gives a ``model.Tally``. On the way, ``csv_file`` and
``yaml_file`` turn lines into cells, and ``sheets`` holds the cells against the rules.
"""
