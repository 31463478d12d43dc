-- Corpora, their documents, and what is derived from them.
--
-- The triggers keep derived rows true from any client. So they rely on no
-- foreign key, touch no FTS5 table, and never meet a conflict, whose outcome
-- the user's own statement would choose. INSERT OR REPLACE fires no delete
-- trigger, so the insert trigger clears up too.

CREATE TABLE corpora (
  name        TEXT PRIMARY KEY NOT NULL,
  description TEXT
) WITHOUT ROWID;

CREATE TABLE documents (
  id     INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus TEXT NOT NULL,
  name   TEXT,
  text   TEXT CONSTRAINT "text must not be a blob: use CAST(... AS TEXT)" CHECK (typeof(text) <> 'blob'),
  meta   TEXT DEFAULT '{}'
);
CREATE INDEX lsdb_documents_by_corpus ON documents (corpus);

CREATE TABLE document_pairs (
  complex INTEGER NOT NULL,
  simple  INTEGER NOT NULL,
  PRIMARY KEY (complex, simple)
) WITHOUT ROWID;
CREATE INDEX lsdb_pairs_by_simple ON document_pairs (simple);

-- Hashes of what was imported and of where it came from, so that adding a file again adds nothing.
CREATE TABLE lsdb_origins (
  document INTEGER PRIMARY KEY,
  content  INTEGER NOT NULL,
  place    INTEGER NOT NULL
);

-- Every document is in one of these two.
CREATE TABLE lsdb_untagged (
  document INTEGER PRIMARY KEY,
  corpus   TEXT NOT NULL
);
CREATE INDEX lsdb_untagged_by_corpus ON lsdb_untagged (corpus);
CREATE TABLE lsdb_tagged (
  document  INTEGER PRIMARY KEY,
  sentences INTEGER NOT NULL,
  words     INTEGER NOT NULL,
  segment   INTEGER NOT NULL
);

CREATE TABLE lsdb_types (
  id      INTEGER PRIMARY KEY,
  word    TEXT NOT NULL,
  lemma   TEXT,
  upos    TEXT,
  xpos    TEXT,
  written TEXT -- the word's span, where that is not the word
);

-- The same types packed, for readers that need many: those from an id on, each
-- as five fields, and each field as a varint of its length and then its text.
CREATE TABLE lsdb_type_runs (
  first INTEGER PRIMARY KEY,
  types BLOB NOT NULL
);

CREATE TABLE lsdb_sentences (
  document INTEGER NOT NULL,
  sentence INTEGER NOT NULL,
  start    INTEGER NOT NULL,
  length   INTEGER NOT NULL,
  text     TEXT NOT NULL, -- kept, because substr would read the whole document for each sentence
  name     TEXT,
  comments TEXT,          -- CoNLL-U's comment lines; NULL unless it came from CoNLL-U
  extras   TEXT,          -- its multiword tokens and empty nodes, as JSON
  PRIMARY KEY (document, sentence)
) WITHOUT ROWID;

CREATE TABLE lsdb_tokens (
  document INTEGER NOT NULL,
  sentence INTEGER NOT NULL,
  position INTEGER NOT NULL,
  type     INTEGER NOT NULL,
  start    INTEGER NOT NULL,
  length   INTEGER NOT NULL,
  PRIMARY KEY (document, sentence, position)
) WITHOUT ROWID;

CREATE TABLE lsdb_token_details (
  document INTEGER NOT NULL,
  sentence INTEGER NOT NULL,
  position INTEGER NOT NULL,
  feats    TEXT,
  head     INTEGER,
  deprel   TEXT,
  deps     TEXT,
  misc     TEXT,
  PRIMARY KEY (document, sentence, position)
) WITHOUT ROWID;

-- The same words packed for the corpus functions, a few sentences to a row:
-- a number for each, of type << 3 | shares a span << 2 | no space before << 1 | opens a sentence.
CREATE TABLE lsdb_blocks (
  document INTEGER NOT NULL,
  sentence INTEGER NOT NULL,
  tokens   BLOB NOT NULL,
  PRIMARY KEY (document, sentence)
) WITHOUT ROWID;

-- The blocks that hold each hashed word, written a segment at a time. An entry
-- may outlive its block, which costs one lookup and never gives a wrong hit.
CREATE TABLE lsdb_segments (id INTEGER PRIMARY KEY AUTOINCREMENT);
CREATE TABLE lsdb_postings (
  segment INTEGER NOT NULL,
  key     INTEGER NOT NULL,
  blocks  BLOB NOT NULL,
  PRIMARY KEY (segment, key)
) WITHOUT ROWID;

-- Full-text search. A changed document waits in lsdb_unindexed, with the text
-- that the index still holds for it, until lsdb brings the index up to date.
CREATE VIRTUAL TABLE lsdb_search USING fts5 (text, content = documents, content_rowid = id, tokenize = 'unicode61 remove_diacritics 2');
CREATE TABLE lsdb_unindexed (
  document INTEGER PRIMARY KEY,
  indexed  INTEGER NOT NULL,
  text     TEXT
);

CREATE VIEW sentences AS
SELECT s.document, s.sentence, s.name, s.start, s.length, s.text
FROM lsdb_sentences s JOIN documents d ON d.id = s.document;

CREATE VIEW tokens AS
SELECT t.document, t.sentence, t.position, y.word, y.lemma, y.upos, y.xpos, t.start, t.length,
       x.feats, x.head, x.deprel, x.deps, x.misc
FROM lsdb_tokens t
JOIN documents d ON d.id = t.document
CROSS JOIN lsdb_types y ON y.id = t.type
LEFT JOIN lsdb_token_details x ON x.document = t.document AND x.sentence = t.sentence AND x.position = t.position;

CREATE TRIGGER lsdb_tags_removed AFTER DELETE ON lsdb_tagged BEGIN
  DELETE FROM lsdb_blocks WHERE document = old.document;
  DELETE FROM lsdb_sentences WHERE document = old.document;
  DELETE FROM lsdb_tokens WHERE document = old.document;
  DELETE FROM lsdb_token_details WHERE document = old.document;
END;

-- These two run even if the statement then ignores the row, so they remove nothing.
CREATE TRIGGER lsdb_document_inserting BEFORE INSERT ON documents
WHEN EXISTS (SELECT 1 FROM documents WHERE id = new.id) AND new.id NOT IN (SELECT document FROM lsdb_unindexed) BEGIN
  INSERT INTO lsdb_unindexed VALUES (new.id, 1, (SELECT text FROM documents WHERE id = new.id));
END;
CREATE TRIGGER lsdb_document_updating BEFORE UPDATE ON documents
WHEN new.id <> old.id OR new.text IS NOT old.text BEGIN
  INSERT INTO lsdb_unindexed SELECT id, 1, text FROM documents
  WHERE id IN (old.id, new.id) AND id NOT IN (SELECT document FROM lsdb_unindexed);
END;

CREATE TRIGGER lsdb_document_inserted AFTER INSERT ON documents BEGIN
  INSERT INTO corpora (name) SELECT new.corpus WHERE new.corpus NOT IN (SELECT name FROM corpora);
  INSERT INTO lsdb_unindexed SELECT new.id, 0, NULL WHERE new.id NOT IN (SELECT document FROM lsdb_unindexed);
  DELETE FROM lsdb_tagged WHERE document = new.id;
  DELETE FROM lsdb_untagged WHERE document = new.id;
  DELETE FROM lsdb_origins WHERE document = new.id;
  DELETE FROM document_pairs WHERE complex = new.id;
  DELETE FROM document_pairs WHERE simple = new.id;
  INSERT INTO lsdb_untagged VALUES (new.id, new.corpus);
END;

CREATE TRIGGER lsdb_document_edited AFTER UPDATE ON documents
WHEN new.id <> old.id OR new.text IS NOT old.text BEGIN
  INSERT INTO lsdb_unindexed SELECT new.id, 0, NULL WHERE new.id NOT IN (SELECT document FROM lsdb_unindexed);
  DELETE FROM lsdb_tagged WHERE document IN (old.id, new.id);
  DELETE FROM lsdb_untagged WHERE document IN (old.id, new.id);
  INSERT INTO lsdb_untagged VALUES (new.id, new.corpus);
  DELETE FROM lsdb_origins WHERE new.id <> old.id AND document IN (old.id, new.id);
  DELETE FROM document_pairs WHERE new.id <> old.id AND (complex IN (old.id, new.id) OR simple IN (old.id, new.id));
END;

CREATE TRIGGER lsdb_document_moved AFTER UPDATE OF corpus ON documents BEGIN
  INSERT INTO corpora (name) SELECT new.corpus WHERE new.corpus NOT IN (SELECT name FROM corpora);
  UPDATE lsdb_untagged SET corpus = new.corpus WHERE document = new.id;
END;

CREATE TRIGGER lsdb_document_deleted AFTER DELETE ON documents BEGIN
  INSERT INTO lsdb_unindexed SELECT old.id, 1, old.text WHERE old.id NOT IN (SELECT document FROM lsdb_unindexed);
  DELETE FROM lsdb_tagged WHERE document = old.id;
  DELETE FROM lsdb_untagged WHERE document = old.id;
  DELETE FROM lsdb_origins WHERE document = old.id;
  DELETE FROM document_pairs WHERE complex = old.id;
  DELETE FROM document_pairs WHERE simple = old.id;
END;

CREATE TRIGGER lsdb_corpus_renamed AFTER UPDATE OF name ON corpora WHEN new.name <> old.name BEGIN
  UPDATE documents SET corpus = new.name WHERE corpus = old.name;
END;

CREATE TRIGGER lsdb_corpus_deleted AFTER DELETE ON corpora BEGIN
  DELETE FROM documents WHERE corpus = old.name;
END;
