"""The interactive parts of ``roll``, ``score``, ``scan`` and ``history --edit``.

``rolling``, ``scoring`` and ``scanning`` each run one command. They ask through ``prompt``, for
one sheet (``sheets``), one game (``editor``), a round of tables (``lesson``) or doubtful cells
(``photos``). ``placing`` finds the players' table, and ``recording`` writes to the history.
"""
