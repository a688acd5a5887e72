"""The store's tables. A change here needs a new version, and a step in ``migration``."""

import os

VERSION = 3
APPLICATION = int.from_bytes(b"T21G")

# An ``id`` is a row's number in this store. A ``uid`` stays the same in every backup.
SCHEMA = f"""
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    wanted_name TEXT NOT NULL,  -- before a date or a number was added to make it unique
    begun REAL NOT NULL,
    printed TEXT,  -- the seating as it was given, in JSON
    organiser TEXT NOT NULL DEFAULT '',
    open_to_phones INTEGER NOT NULL DEFAULT 0,
    ended INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    event INTEGER REFERENCES events ON DELETE CASCADE,
    name TEXT NOT NULL,
    became INTEGER REFERENCES players,  -- the row of the new name, after a rename
    joined REAL,  -- when, if that rename joined two players
    absent INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX players_by_event ON players (event);
CREATE TABLE seats (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    round INTEGER,
    table_number INTEGER,
    player INTEGER REFERENCES players,  -- none for a table whose sheets have no names
    late INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX seats_by_event ON seats (event);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    event INTEGER REFERENCES events ON DELETE CASCADE,
    round INTEGER,  -- with the next, for a table of the event's seating
    table_number INTEGER,
    game INTEGER NOT NULL DEFAULT 1,  -- rises with each rematch
    touched REAL NOT NULL,
    unrecorded INTEGER NOT NULL DEFAULT 0,  -- whether it holds sheets that are in no game yet
    closed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS actions (
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE TABLE phones (  -- that took part in a table's game before it was recorded
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    game INTEGER NOT NULL,
    phone TEXT NOT NULL,
    entered INTEGER NOT NULL,
    PRIMARY KEY (table_id, game, phone)
) WITHOUT ROWID;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    event INTEGER REFERENCES events ON DELETE CASCADE,
    round INTEGER,
    table_number INTEGER,
    played REAL NOT NULL,
    title TEXT NOT NULL DEFAULT '',
    relabelled REAL NOT NULL DEFAULT 0,  -- when its date or title was last changed
    removed INTEGER NOT NULL DEFAULT 0,
    live_table INTEGER REFERENCES tables ON DELETE SET NULL,
    game_at_table INTEGER,
    host TEXT NOT NULL DEFAULT ''
);
CREATE INDEX games_by_event ON games (event);
CREATE INDEX games_by_table ON games (live_table);
CREATE UNIQUE INDEX one_game_a_round_and_table ON games (event, round, table_number)
    WHERE NOT removed;
CREATE TABLE versions (  -- the one that was made last counts
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    made REAL NOT NULL,
    layout TEXT NOT NULL,
    is_correction INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX versions_by_game ON versions (game, made);
CREATE TABLE results (
    version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
    place INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    total INTEGER NOT NULL,
    cells TEXT NOT NULL,  -- an empty list for a total alone
    PRIMARY KEY (version, place)
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player);
CREATE TABLE erased (uid TEXT PRIMARY KEY) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION}
"""


def new_uid() -> str:
    return os.urandom(16).hex()
