-- How store.db.gz was made, from the root of the repository. It is never made again.
.corpus add news corpora/sample/articles.csv --text body
DELETE FROM documents WHERE id > 16;
UPDATE documents SET corpus = meta ->> 'edition', meta = json_set(meta, '$.file', 'articles.csv');
.tag original
.tag plain
.corpus pair original plain --on story
INSERT INTO documents(corpus, name, text) VALUES ('notes', 'untagged', 'The comet was not seen.');
.corpus index

.export toy.csv SELECT value AS t, value & 1 AS a, value >> 1 & 1 AS b, char(97 + value % 3) AS c, value % 7 / 2.0 AS x, value % 11 / 3.0 AS z, iif(value & 3 = 1, 'yes', 'no') AS y, value % 7 + value % 11 / 1.5 + (value & 1) + value * value % 5 / 10.0 AS amount FROM generate_series(1, 120)
.import toy.csv toy
CREATE TABLE pictures AS SELECT unhex(printf('%.*c', 24, '0') || iif(value % 2, '01', '00') || printf('%.*c', 22, '0') || iif(value % 3, '01', '00')) AS image, value % 2 AS dot FROM generate_series(1, 80);
CREATE VIEW pairs AS SELECT c.text AS complex, s.text AS simple FROM document_pairs JOIN documents c ON c.id = complex JOIN documents s ON s.id = simple;

INSERT INTO models(name, fit) SELECT 'table', fit FROM ucurve_select('toy', 'y', 'columns=a,b,c');
INSERT INTO models(name, fit) SELECT 'binned', fit FROM ucurve_select('toy', 'amount', 'columns=x,z bins=3 loss=squared');
INSERT INTO models(name, fit) SELECT 'linear', fit FROM ucurve_select('toy', 'amount', 'columns=a,c,x,z min_size=4');
INSERT INTO models(name, fit) SELECT 'logistic', fit FROM ucurve_select('toy', 'y', 'columns=a,b,x');
INSERT INTO models(name, fit) SELECT 'chain', fit FROM ucurve_select('toy', 'amount', 'space=chain degree=2 columns=x,z min_size=3');
INSERT INTO models(name, fit) SELECT 'tied', fit FROM ucurve_select('toy', 'amount', 'space=tied columns=a,x,z');
INSERT INTO models(name, fit) SELECT 'partitions', fit FROM ucurve_select('toy', 'y', 'space=partitions columns=a,b');
INSERT INTO models(name, fit) SELECT 'intervals', fit FROM ucurve_select('toy', 'y', 'space=intervals columns=a,b min_interval=1');
INSERT INTO models(name, fit) SELECT 'contexts', fit FROM ucurve_select('toy', 'y', 'space=contexts order=t depth=4');
INSERT INTO models(name, fit) SELECT 'windows', fit FROM ucurve_select('pictures', 'dot', 'space=windows image=image window=3 estimator=holdout budget=2');
INSERT INTO models(name, fit) SELECT 'tagger', fit FROM train_tagger('SELECT id FROM documents WHERE id <= 4');
INSERT INTO models(name, fit) SELECT 'hmm', fit FROM train_tagger('SELECT id FROM documents WHERE id <= 4', 'method=hmm');
INSERT INTO models(name, fit) SELECT 'classifier', fit FROM train_classifier('pairs', 'complex=complex simple=simple');
INSERT INTO models(name, fit) SELECT 'tfidf', fit FROM train_classifier('pairs', 'complex=complex simple=simple features=tfidf method=closed_form');
INSERT INTO models(name, fit) SELECT 'neural', fit FROM train_classifier('pairs', 'complex=complex simple=simple method=neural');
INSERT INTO models(name, fit) SELECT 'vectors', fit FROM train_embeddings('plain', 'dimensions=4 epochs=20');
INSERT INTO models(name, fit) SELECT 'simplifier', fit FROM train_simplifier('SELECT ''The lessee pays '' || value || ''.'' AS complex, ''The tenant pays '' || value || ''.'' AS simple FROM generate_series(1, 3)', 'extend=false');
UPDATE lsdb_imports SET origin = 'toy.csv';
VACUUM;
