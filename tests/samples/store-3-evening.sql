PRAGMA application_id = 1412575559;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE actions (
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,1,'{"do": "open", "number": 1, "paperless": false, "for_tally": true, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "host": "host", "event": null}');
INSERT INTO "actions" VALUES(1,2,'{"do": "sit", "names": ["Ana", "Ben"], "back": []}');
INSERT INTO "actions" VALUES(1,3,'{"do": "cell", "seat": 0, "row": 0, "column": 0, "value": 6}');
INSERT INTO "actions" VALUES(1,4,'{"do": "cell", "seat": 0, "row": 0, "column": 1, "value": 5}');
INSERT INTO "actions" VALUES(1,5,'{"do": "cell", "seat": 0, "row": 0, "column": 2, "value": 4}');
INSERT INTO "actions" VALUES(1,6,'{"do": "cell", "seat": 0, "row": 0, "column": 3, "value": 3}');
INSERT INTO "actions" VALUES(1,7,'{"do": "cell", "seat": 0, "row": 0, "column": 4, "value": 2}');
INSERT INTO "actions" VALUES(1,8,'{"do": "cell", "seat": 0, "row": 0, "column": 5, "value": 1}');
INSERT INTO "actions" VALUES(1,9,'{"do": "done", "seat": 0, "anyway": false}');
INSERT INTO "actions" VALUES(1,10,'{"do": "total", "seat": 1, "value": 30}');
INSERT INTO "actions" VALUES(1,11,'{"do": "recorded", "game": 1, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "sheets": {"Ben": 50, "Ana": [[6, 5, 4, 3, 2, 1], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null]]}}');
INSERT INTO "actions" VALUES(1,12,'{"do": "rematch"}');
INSERT INTO "actions" VALUES(1,13,'{"do": "total", "seat": 0, "value": 7}');
INSERT INTO "actions" VALUES(1,14,'{"do": "total", "seat": 1, "value": 8}');
INSERT INTO "actions" VALUES(1,15,'{"do": "withdrawn", "game": 1}');
INSERT INTO "actions" VALUES(2,1,'{"do": "open", "number": 1, "paperless": false, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "host": "", "event": "5b", "plan": true, "plan_round": 1, "names": ["Cem", "Dora", "Emil"], "printed": [{"id": "A", "colours": [["yellow", "blue", "white", "red", "green", "black"], ["blue", "red", "green", "black", "yellow", "white"], ["red", "black", "yellow", "white", "blue", "green"], ["black", "white", "blue", "green", "red", "yellow"], ["white", "green", "red", "yellow", "black", "blue"]], "player": "Cem"}, {"id": "B", "colours": [["blue", "white", "green", "yellow", "black", "red"], ["white", "yellow", "black", "red", "blue", "green"], ["yellow", "red", "blue", "green", "white", "black"], ["red", "green", "white", "black", "yellow", "blue"], ["green", "black", "yellow", "blue", "red", "white"]], "player": "Dora"}, {"id": "C", "colours": [["white", "green", "black", "blue", "red", "yellow"], ["green", "blue", "red", "yellow", "white", "black"], ["blue", "yellow", "white", "black", "green", "red"], ["yellow", "black", "green", "red", "blue", "white"], ["black", "red", "blue", "white", "yellow", "green"]], "player": "Emil"}]}');
INSERT INTO "actions" VALUES(2,2,'{"do": "total", "seat": 0, "value": 60}');
INSERT INTO "actions" VALUES(2,3,'{"do": "total", "seat": 1, "value": 61}');
INSERT INTO "actions" VALUES(2,4,'{"do": "total", "seat": 2, "value": 62}');
INSERT INTO "actions" VALUES(2,5,'{"do": "renamed", "old": "Dora", "new": "Dor\u00e1 Lenz"}');
INSERT INTO "actions" VALUES(3,1,'{"do": "open", "number": 2, "paperless": false, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "host": "", "event": "5b", "plan": true, "plan_round": 1, "names": ["Fay", "Gil"], "printed": [{"id": "D", "colours": [["yellow", "blue", "red", "green", "black", "white"], ["blue", "green", "black", "white", "yellow", "red"], ["green", "white", "yellow", "red", "blue", "black"], ["white", "red", "blue", "black", "green", "yellow"], ["red", "black", "green", "yellow", "white", "blue"]], "player": "Fay"}, {"id": "E", "colours": [["blue", "red", "black", "yellow", "white", "green"], ["red", "yellow", "white", "green", "blue", "black"], ["yellow", "green", "blue", "black", "red", "white"], ["green", "black", "red", "white", "yellow", "blue"], ["black", "white", "yellow", "blue", "green", "red"]], "player": "Gil"}]}');
INSERT INTO "actions" VALUES(3,2,'{"do": "remove", "seat": 1}');
INSERT INTO "actions" VALUES(3,3,'{"do": "sit", "names": ["Wim"], "back": []}');
INSERT INTO "actions" VALUES(3,4,'{"do": "total", "seat": 0, "value": 77}');
INSERT INTO "actions" VALUES(4,1,'{"do": "open", "number": 1, "paperless": false, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "host": "", "event": "5b", "plan": true, "plan_round": 2, "names": ["Cem", "Fay"], "printed": [{"id": "F", "colours": [["yellow", "blue", "green", "black", "white", "red"], ["blue", "black", "white", "red", "yellow", "green"], ["black", "red", "yellow", "green", "blue", "white"], ["red", "green", "blue", "white", "black", "yellow"], ["green", "white", "black", "yellow", "red", "blue"]], "player": "Cem"}, {"id": "G", "colours": [["blue", "green", "white", "yellow", "red", "black"], ["green", "yellow", "red", "black", "blue", "white"], ["yellow", "black", "blue", "white", "green", "red"], ["black", "white", "green", "red", "yellow", "blue"], ["white", "red", "yellow", "blue", "black", "green"]], "player": "Fay"}]}');
INSERT INTO "actions" VALUES(4,2,'{"do": "sit", "names": ["Wim"], "back": []}');
INSERT INTO "actions" VALUES(5,1,'{"do": "open", "number": 2, "paperless": false, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "host": "", "event": "5b", "plan": true, "plan_round": 2, "names": ["Dora", "Emil", "Gil"], "printed": [{"id": "H", "colours": [["yellow", "blue", "black", "white", "red", "green"], ["blue", "white", "red", "green", "yellow", "black"], ["white", "green", "yellow", "black", "blue", "red"], ["green", "black", "blue", "red", "white", "yellow"], ["black", "red", "white", "yellow", "green", "blue"]], "player": "Dora"}, {"id": "I", "colours": [["blue", "black", "red", "yellow", "green", "white"], ["black", "yellow", "green", "white", "blue", "red"], ["yellow", "white", "blue", "red", "black", "green"], ["white", "red", "black", "green", "yellow", "blue"], ["red", "green", "yellow", "blue", "white", "black"]], "player": "Emil"}, {"id": "J", "colours": [["black", "red", "green", "blue", "white", "yellow"], ["red", "blue", "white", "yellow", "black", "green"], ["blue", "yellow", "black", "green", "red", "white"], ["yellow", "green", "red", "white", "blue", "black"], ["green", "white", "blue", "black", "yellow", "red"]], "player": "Gil"}]}');
INSERT INTO "actions" VALUES(5,2,'{"do": "remove", "seat": 2}');
INSERT INTO "actions" VALUES(5,3,'{"do": "renamed", "old": "Dora", "new": "Dor\u00e1 Lenz"}');
INSERT INTO "actions" VALUES(6,1,'{"do": "open", "number": 3, "paperless": true, "for_tally": false, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "host": "host", "event": null}');
INSERT INTO "actions" VALUES(6,2,'{"do": "sit", "names": ["Ana"], "phone": "host"}');
INSERT INTO "actions" VALUES(6,3,'{"do": "sit", "names": ["Ben"], "phone": "ben"}');
INSERT INTO "actions" VALUES(6,4,'{"do": "sit", "names": ["Cy"], "phone": "cy"}');
INSERT INTO "actions" VALUES(6,5,'{"do": "throw", "faces": [3, 5, 6, 1, 4, 3]}');
INSERT INTO "actions" VALUES(6,6,'{"do": "keep"}');
INSERT INTO "actions" VALUES(6,7,'{"do": "remove", "seat": 2, "played": true}');
INSERT INTO "actions" VALUES(6,8,'{"do": "sit", "names": [], "back": [2], "phone": "cy", "next_game": true}');
CREATE TABLE erased (uid TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "erased" VALUES('27face9904ff271e0ed797155b8f98fc');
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
INSERT INTO "events" VALUES(1,'db2a2c3932a7a84f1775e15c2c46fa59','5b','5b',1.79869578314640450478e+09,'{"title": "5b", "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "tables": [{"where": [1, 1], "names": ["Cem", "Dora", "Emil"], "sheets": [{"id": "A", "colours": [["yellow", "blue", "white", "red", "green", "black"], ["blue", "red", "green", "black", "yellow", "white"], ["red", "black", "yellow", "white", "blue", "green"], ["black", "white", "blue", "green", "red", "yellow"], ["white", "green", "red", "yellow", "black", "blue"]], "player": "Cem"}, {"id": "B", "colours": [["blue", "white", "green", "yellow", "black", "red"], ["white", "yellow", "black", "red", "blue", "green"], ["yellow", "red", "blue", "green", "white", "black"], ["red", "green", "white", "black", "yellow", "blue"], ["green", "black", "yellow", "blue", "red", "white"]], "player": "Dora"}, {"id": "C", "colours": [["white", "green", "black", "blue", "red", "yellow"], ["green", "blue", "red", "yellow", "white", "black"], ["blue", "yellow", "white", "black", "green", "red"], ["yellow", "black", "green", "red", "blue", "white"], ["black", "red", "blue", "white", "yellow", "green"]], "player": "Emil"}]}, {"where": [1, 2], "names": ["Fay", "Gil"], "sheets": [{"id": "D", "colours": [["yellow", "blue", "red", "green", "black", "white"], ["blue", "green", "black", "white", "yellow", "red"], ["green", "white", "yellow", "red", "blue", "black"], ["white", "red", "blue", "black", "green", "yellow"], ["red", "black", "green", "yellow", "white", "blue"]], "player": "Fay"}, {"id": "E", "colours": [["blue", "red", "black", "yellow", "white", "green"], ["red", "yellow", "white", "green", "blue", "black"], ["yellow", "green", "blue", "black", "red", "white"], ["green", "black", "red", "white", "yellow", "blue"], ["black", "white", "yellow", "blue", "green", "red"]], "player": "Gil"}]}, {"where": [2, 1], "names": ["Cem", "Fay"], "sheets": [{"id": "F", "colours": [["yellow", "blue", "green", "black", "white", "red"], ["blue", "black", "white", "red", "yellow", "green"], ["black", "red", "yellow", "green", "blue", "white"], ["red", "green", "blue", "white", "black", "yellow"], ["green", "white", "black", "yellow", "red", "blue"]], "player": "Cem"}, {"id": "G", "colours": [["blue", "green", "white", "yellow", "red", "black"], ["green", "yellow", "red", "black", "blue", "white"], ["yellow", "black", "blue", "white", "green", "red"], ["black", "white", "green", "red", "yellow", "blue"], ["white", "red", "yellow", "blue", "black", "green"]], "player": "Fay"}]}, {"where": [2, 2], "names": ["Dora", "Emil", "Gil"], "sheets": [{"id": "H", "colours": [["yellow", "blue", "black", "white", "red", "green"], ["blue", "white", "red", "green", "yellow", "black"], ["white", "green", "yellow", "black", "blue", "red"], ["green", "black", "blue", "red", "white", "yellow"], ["black", "red", "white", "yellow", "green", "blue"]], "player": "Dora"}, {"id": "I", "colours": [["blue", "black", "red", "yellow", "green", "white"], ["black", "yellow", "green", "white", "blue", "red"], ["yellow", "white", "blue", "red", "black", "green"], ["white", "red", "black", "green", "yellow", "blue"], ["red", "green", "yellow", "blue", "white", "black"]], "player": "Emil"}, {"id": "J", "colours": [["black", "red", "green", "blue", "white", "yellow"], ["red", "blue", "white", "yellow", "black", "green"], ["blue", "yellow", "black", "green", "red", "white"], ["yellow", "green", "red", "white", "blue", "black"], ["green", "white", "blue", "black", "yellow", "red"]], "player": "Gil"}]}]}','',1,0);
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
INSERT INTO "games" VALUES(1,'81b7fe20b3fb042e1bce7b4401fc369c',NULL,NULL,NULL,1.79869578290896844864e+09,'',0.0,0,1,1,'host');
INSERT INTO "games" VALUES(2,'df0559ec9b11eef9df0773848227dfd0',NULL,NULL,NULL,1.79869578307236027713e+09,'',0.0,1,1,2,'host');
INSERT INTO "games" VALUES(3,'5d52a242b2262b94a0276f6c5a8a593e',1,1,1,1.79869578347028636925e+09,'',0.0,0,2,1,'');
CREATE TABLE phones (  -- that took part in a table's game before it was recorded
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    game INTEGER NOT NULL,
    phone TEXT NOT NULL,
    entered INTEGER NOT NULL,
    PRIMARY KEY (table_id, game, phone)
) WITHOUT ROWID;
INSERT INTO "phones" VALUES(2,1,'pupil',1);
INSERT INTO "phones" VALUES(3,1,'pupil',1);
INSERT INTO "phones" VALUES(3,1,'teacher',0);
INSERT INTO "phones" VALUES(4,1,'teacher',0);
INSERT INTO "phones" VALUES(5,1,'teacher',0);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    event INTEGER REFERENCES events ON DELETE CASCADE,
    name TEXT NOT NULL,
    became INTEGER REFERENCES players,  -- the row of the new name, after a rename
    joined REAL,  -- when, if that rename joined two players
    absent INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "players" VALUES(1,NULL,'Ana',NULL,NULL,0);
INSERT INTO "players" VALUES(2,NULL,'Ben',NULL,NULL,0);
INSERT INTO "players" VALUES(3,1,'Cem',NULL,NULL,0);
INSERT INTO "players" VALUES(4,1,'Dora',9,NULL,0);
INSERT INTO "players" VALUES(5,1,'Emil',NULL,NULL,0);
INSERT INTO "players" VALUES(6,1,'Fay',NULL,NULL,0);
INSERT INTO "players" VALUES(7,1,'Gil',NULL,NULL,1);
INSERT INTO "players" VALUES(8,1,'Wim',NULL,NULL,0);
INSERT INTO "players" VALUES(9,1,'Dorá Lenz',NULL,NULL,0);
CREATE TABLE results (
    version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
    place INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    total INTEGER NOT NULL,
    cells TEXT NOT NULL,  -- an empty list for a total alone
    PRIMARY KEY (version, place)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,0,1,42,'[[6, 5, 4, 3, 2, 1], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null]]');
INSERT INTO "results" VALUES(1,1,2,30,'[]');
INSERT INTO "results" VALUES(2,0,2,50,'[]');
INSERT INTO "results" VALUES(2,1,1,42,'[[6, 5, 4, 3, 2, 1], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null]]');
INSERT INTO "results" VALUES(3,0,2,8,'[]');
INSERT INTO "results" VALUES(3,1,1,7,'[]');
INSERT INTO "results" VALUES(4,0,5,62,'[]');
INSERT INTO "results" VALUES(4,1,4,61,'[]');
INSERT INTO "results" VALUES(4,2,3,60,'[]');
CREATE TABLE seats (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    round INTEGER,
    table_number INTEGER,
    player INTEGER REFERENCES players,  -- none for a table whose sheets have no names
    late INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "seats" VALUES(1,1,1,3,0);
INSERT INTO "seats" VALUES(1,1,1,4,0);
INSERT INTO "seats" VALUES(1,1,1,5,0);
INSERT INTO "seats" VALUES(1,1,2,6,0);
INSERT INTO "seats" VALUES(1,1,2,7,0);
INSERT INTO "seats" VALUES(1,2,1,3,0);
INSERT INTO "seats" VALUES(1,2,1,6,0);
INSERT INTO "seats" VALUES(1,2,2,4,0);
INSERT INTO "seats" VALUES(1,2,2,5,0);
INSERT INTO "seats" VALUES(1,2,2,7,0);
INSERT INTO "seats" VALUES(1,1,2,8,1);
INSERT INTO "seats" VALUES(1,2,1,8,1);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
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
INSERT INTO "tables" VALUES(1,'8378c9253908297f81c1b20b7788b8f0',NULL,NULL,NULL,2,1.79869578307211017611e+09,0,0);
INSERT INTO "tables" VALUES(2,'602c30d42c9b6226c54cf5ba30536405',1,1,1,1,1.79869578346959304812e+09,0,0);
INSERT INTO "tables" VALUES(3,'67d2a028d10e602ee7a27f792736cc71',1,1,2,1,1.79869578351093149185e+09,1,0);
INSERT INTO "tables" VALUES(4,'ec610d3d40c4aadb42c517fdfcd93183',1,2,1,1,1.79869578338065409664e+09,0,0);
INSERT INTO "tables" VALUES(5,'03c233410ad6ff14d0ca58dce652cd75',1,2,2,1,1.79869578330868864057e+09,0,0);
INSERT INTO "tables" VALUES(6,'d7bbe8312a59cc46015ce38c3537bb8e',NULL,NULL,NULL,1,1.79869695815001416202e+09,0,0);
CREATE TABLE versions (  -- the one that was made last counts
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    made REAL NOT NULL,
    layout TEXT NOT NULL,
    is_correction INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "versions" VALUES(1,1,1798695782.90936,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',0);
INSERT INTO "versions" VALUES(2,1,1.79869578293790817261e+09,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',1);
INSERT INTO "versions" VALUES(3,2,1.79869578307250380512e+09,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',0);
INSERT INTO "versions" VALUES(4,3,1.79869578347049283986e+09,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',0);
CREATE INDEX players_by_event ON players (event);
CREATE INDEX seats_by_event ON seats (event);
CREATE INDEX games_by_event ON games (event);
CREATE INDEX games_by_table ON games (live_table);
CREATE UNIQUE INDEX one_game_a_round_and_table ON games (event, round, table_number)
    WHERE NOT removed;
CREATE INDEX versions_by_game ON versions (game, made);
CREATE INDEX results_by_player ON results (player);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',6);
INSERT INTO "sqlite_sequence" VALUES('games',4);
INSERT INTO "sqlite_sequence" VALUES('versions',5);
INSERT INTO "sqlite_sequence" VALUES('events',2);
COMMIT;
