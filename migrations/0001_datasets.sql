-- Where each imported table came from. vector and elements name the column that
-- a very wide table was packed into, and its entries as a JSON array.
CREATE TABLE lsdb_imports (
  name        TEXT NOT NULL PRIMARY KEY COLLATE NOCASE,
  origin      TEXT NOT NULL,
  rows        INTEGER NOT NULL,
  imported_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
  vector      TEXT,
  elements    TEXT
) WITHOUT ROWID;

-- No trigger sees DROP TABLE, so the view leaves out what is gone.
CREATE VIEW datasets AS
  SELECT name, origin, rows, imported_at FROM lsdb_imports
  WHERE name IN (SELECT name FROM sqlite_master WHERE type = 'table');
