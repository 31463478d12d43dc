-- A scope is the hash of all that some evaluations share. Writing to one gives
-- it a new id, so the least id is the first to go when the cache is full.
CREATE TABLE lsdb_cache_scopes (
  id    INTEGER PRIMARY KEY,
  scope BLOB NOT NULL UNIQUE,
  bytes INTEGER NOT NULL
);

CREATE TABLE lsdb_cache_records (
  scope    BLOB NOT NULL,
  key      BLOB NOT NULL,
  checksum INTEGER NOT NULL,
  data     BLOB NOT NULL,
  PRIMARY KEY (scope, key)
) WITHOUT ROWID;

-- For users to read. No answer is ever taken from here.
CREATE TABLE lsdb_cache_models (
  problem TEXT NOT NULL,
  model   TEXT NOT NULL,
  size    INTEGER NOT NULL,
  error   REAL,
  scope   BLOB NOT NULL,
  PRIMARY KEY (problem, model)
) WITHOUT ROWID;

CREATE VIEW model_errors AS SELECT problem, model, size, error FROM lsdb_cache_models;
