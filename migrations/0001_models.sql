-- Trained things, kept by name.
CREATE TABLE models (
  name       TEXT NOT NULL PRIMARY KEY,
  fit        BLOB NOT NULL,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
);
