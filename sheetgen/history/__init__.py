"""The record of events, players and games. No other package adds or changes a result.

``store`` reads it. ``record`` adds and corrects games, ``lessons`` seats events, ``players``
renames, ``table_log`` keeps the live tables, and ``backups`` and ``erasing`` add and delete whole
parts. Standings and exports are functions of a ``past_game.History``.
"""
