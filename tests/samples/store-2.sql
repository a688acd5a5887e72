PRAGMA application_id = 1412575559;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE actions (table_id INTEGER NOT NULL, number INTEGER NOT NULL,
        action TEXT NOT NULL, PRIMARY KEY (table_id, number)) WITHOUT ROWID;
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, played REAL NOT NULL,
        layout TEXT NOT NULL, table_id INTEGER, round INTEGER, event TEXT NOT NULL DEFAULT '', title TEXT NOT NULL DEFAULT '', corrected INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, UNIQUE (table_id, round));
INSERT INTO "games" VALUES(1,1.79820960697553920747e+09,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',NULL,NULL,'5b','',0,0);
INSERT INTO "games" VALUES(2,1.79820960699122452735e+09,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',NULL,NULL,'','Final',1,0);
INSERT INTO "games" VALUES(3,1.79820960703922224049e+09,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "classic", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',NULL,NULL,'','',0,1);
CREATE TABLE scores (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL, name TEXT NOT NULL, rank INTEGER NOT NULL, total INTEGER NOT NULL,
        cells TEXT NOT NULL, PRIMARY KEY (game, place)) WITHOUT ROWID;
INSERT INTO "scores" VALUES(1,0,'Ben',1,61,'[]');
INSERT INTO "scores" VALUES(1,1,'Ana',2,42,'[[6, 5, 4, 3, 2, 1], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null]]');
INSERT INTO "scores" VALUES(1,2,'Cy',3,19,'[[6, 5, 5, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null]]');
INSERT INTO "scores" VALUES(2,0,'Ana',1,70,'[]');
INSERT INTO "scores" VALUES(2,1,'Ben',2,7,'[]');
INSERT INTO "scores" VALUES(3,0,'Eve',1,1,'[]');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE tables (id INTEGER PRIMARY KEY, touched REAL NOT NULL,
        closed INTEGER NOT NULL);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
COMMIT;
