PRAGMA application_id = 1412575559;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE actions (table_id INTEGER NOT NULL, number INTEGER NOT NULL,
        action TEXT NOT NULL, PRIMARY KEY (table_id, number)) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,1,'{"do": "open", "paperless": false, "for_tally": true, "number": 1, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "short", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "host": "host", "event": "Club"}');
INSERT INTO "actions" VALUES(1,2,'{"do": "sit", "names": ["Ana", "Bne", "Cy", "Dee"], "back": []}');
INSERT INTO "actions" VALUES(1,3,'{"do": "rename", "seat": 1, "name": "Ben"}');
INSERT INTO "actions" VALUES(1,4,'{"do": "reorder", "order": [1, 0, 2, 3]}');
INSERT INTO "actions" VALUES(1,5,'{"do": "assign", "seat": 0, "phone": "old"}');
INSERT INTO "actions" VALUES(1,6,'{"do": "ask", "seat": 0, "phone": "new"}');
INSERT INTO "actions" VALUES(1,7,'{"do": "answer", "seat": 0, "phone": "new", "allowed": true, "host": false}');
INSERT INTO "actions" VALUES(1,8,'{"do": "withdraw", "phone": "new"}');
INSERT INTO "actions" VALUES(1,9,'{"do": "remove", "seat": 2, "played": true}');
INSERT INTO "actions" VALUES(1,10,'{"do": "sit", "names": [], "back": [2]}');
INSERT INTO "actions" VALUES(1,11,'{"do": "cell", "seat": 0, "row": 0, "column": 0, "value": 6}');
INSERT INTO "actions" VALUES(1,12,'{"do": "cell", "seat": 0, "row": 0, "column": 1, "value": 5}');
INSERT INTO "actions" VALUES(1,13,'{"do": "cell", "seat": 0, "row": 0, "column": 2, "value": 5}');
INSERT INTO "actions" VALUES(1,14,'{"do": "cell", "seat": 0, "row": 0, "column": 3, "value": 3}');
INSERT INTO "actions" VALUES(1,15,'{"do": "erase", "seat": 0, "row": 0, "column": 3}');
INSERT INTO "actions" VALUES(1,16,'{"do": "done", "seat": 0, "anyway": false}');
INSERT INTO "actions" VALUES(1,17,'{"do": "total", "seat": 1, "value": 61}');
INSERT INTO "actions" VALUES(1,18,'{"do": "total", "seat": 3, "value": 99}');
INSERT INTO "actions" VALUES(1,19,'{"do": "photo", "seat": 2, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "short", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "cells": [[6, null, 0, 3, 2, 1], [null, null, null, null, null, null], [null, null, null, null, null, null]], "doubts": [], "sheet": {"id": "C", "colours": [["white", "green", "black", "blue", "red", "yellow"], ["green", "blue", "red", "yellow", "white", "black"], ["blue", "yellow", "white", "black", "green", "red"]], "player": null}}');
INSERT INTO "actions" VALUES(1,20,'{"do": "done", "seat": 2, "anyway": true}');
INSERT INTO "actions" VALUES(1,21,'{"do": "remove", "seat": 3, "played": false}');
INSERT INTO "actions" VALUES(1,22,'{"do": "rematch"}');
INSERT INTO "actions" VALUES(1,23,'{"do": "resume"}');
INSERT INTO "actions" VALUES(2,1,'{"do": "open", "number": 1, "paperless": false, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "short", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "plan_round": 1, "names": ["Ana", "Ben"], "printed": [{"id": "A", "colours": [["yellow", "blue", "white", "red", "green", "black"], ["blue", "red", "green", "black", "yellow", "white"], ["red", "black", "yellow", "white", "blue", "green"]], "player": "Ana"}, {"id": "B", "colours": [["blue", "white", "green", "yellow", "black", "red"], ["white", "yellow", "black", "red", "blue", "green"], ["yellow", "red", "blue", "green", "white", "black"]], "player": "Ben"}], "host": "teacher", "event": "5b", "plan": "f27ce59c"}');
INSERT INTO "actions" VALUES(2,2,'{"do": "total", "seat": 0, "value": 40}');
INSERT INTO "actions" VALUES(2,3,'{"do": "total", "seat": 1, "value": 50}');
INSERT INTO "actions" VALUES(3,1,'{"do": "open", "number": 1, "paperless": false, "layout": {"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "short", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}, "plan_round": 2, "names": ["Ana", "Ben"], "printed": [{"id": "C", "colours": [["yellow", "blue", "red", "green", "black", "white"], ["blue", "green", "black", "white", "yellow", "red"], ["green", "white", "yellow", "red", "blue", "black"]], "player": "Ana"}, {"id": "D", "colours": [["blue", "red", "black", "yellow", "white", "green"], ["red", "yellow", "white", "green", "blue", "black"], ["yellow", "green", "blue", "black", "red", "white"]], "player": "Ben"}], "host": "teacher", "event": "5b", "plan": "f27ce59c"}');
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, played REAL NOT NULL,
        layout TEXT NOT NULL, table_id INTEGER, round INTEGER, event TEXT NOT NULL DEFAULT '', title TEXT NOT NULL DEFAULT '', corrected INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, UNIQUE (table_id, round));
INSERT INTO "games" VALUES(1,1.79821262306205821037e+09,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "short", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',1,1,'Club','',0,0);
INSERT INTO "games" VALUES(2,1.79821262309828805922e+09,'{"rows": [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]], "name": "short", "bonus": [1, 3, 6, 10, 15, 21], "rerolls": 2, "colours": [{"id": "yellow", "hex": "#FBCE01"}, {"id": "blue", "hex": "#0931A8"}, {"id": "white", "hex": "#FFFFFF"}, {"id": "red", "hex": "#BF0B14"}, {"id": "green", "hex": "#43B074"}, {"id": "black", "hex": "#000000"}]}',2,1,'5b','',0,0);
CREATE TABLE scores (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL, name TEXT NOT NULL, rank INTEGER NOT NULL, total INTEGER NOT NULL,
        cells TEXT NOT NULL, PRIMARY KEY (game, place)) WITHOUT ROWID;
INSERT INTO "scores" VALUES(1,0,'Ben',1,61,'[]');
INSERT INTO "scores" VALUES(1,1,'Cy',2,22,'[[6, null, 0, 3, 2, 1], [null, null, null, null, null, null], [null, null, null, null, null, null]]');
INSERT INTO "scores" VALUES(1,2,'Ana',3,19,'[[6, 5, 5, null, null, null], [null, null, null, null, null, null], [null, null, null, null, null, null]]');
INSERT INTO "scores" VALUES(2,0,'Ben',1,50,'[]');
INSERT INTO "scores" VALUES(2,1,'Ana',2,40,'[]');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE tables (id INTEGER PRIMARY KEY, touched REAL NOT NULL,
        closed INTEGER NOT NULL);
INSERT INTO "tables" VALUES(1,1.79821262307949757573e+09,0);
INSERT INTO "tables" VALUES(2,1.79821262309820914266e+09,0);
INSERT INTO "tables" VALUES(3,1.79821262309266901016e+09,0);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
