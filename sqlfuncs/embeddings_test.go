package sqlfuncs_test

import "testing"

func TestWordVectors(t *testing.T) {
	db := open(t)
	db.Run(`INSERT INTO documents(corpus, text)
		SELECT 'toy', iif(value % 2, 'The ' || iif(value % 3, 'cat', 'dog') || ' sleeps.', 'A ' || iif(value % 3, 'bus', 'car') || ' stops.')
		FROM generate_series(1, 600);
		INSERT INTO documents(corpus, text) VALUES ('tiny', 'Too few words.');
		INSERT INTO models(name, fit) SELECT 'toy', fit FROM train_embeddings('toy', 'dimensions=6 subsample=0');
		INSERT INTO models(name, fit) SELECT 'lemmas', fit FROM train_embeddings('toy', 'attribute=lemma method=skipgram');
		INSERT INTO models(name, fit) SELECT 'cut', substr(fit, 1, 99) FROM models WHERE name = 'toy'`)
	db.Want(`SELECT words, vocabulary, dimensions FROM train_embeddings('toy', 'min_count=101')`, "1600|6|100")
	db.Want(`SELECT rank, word FROM similar_words('toy', 'Cat', 'top=1')`, "1|dog")
	db.WantNear(`SELECT similarity FROM similar_words('toy', 'cat') WHERE word = 'bus'`, 1e-5, db.Float(`SELECT cosine(embed('toy', 'cat'), embed('toy', 'bus'))`))
	db.Want(`SELECT length(embed('toy', 'The cat flies!')), embed('toy', 'zebra'), embed('toy', NULL)`, "24|NULL|NULL")
	db.Want(`SELECT embed('lemmas', 'The cats slept.') = embed('lemmas', 'The cat sleeps.')`, "1")
	db.Want(`SELECT q, p_value < 0.001 FROM hotelling_t2(
		'SELECT id % 2 AS animal, embed(''toy'', text, ''weight=tfidf'') AS v FROM documents WHERE id <= 60', 'sample=animal')`, "6|1")
	db.WantError(`SELECT * FROM similar_words('toy', 'cat + sleepz')`, `"sleepz" is unknown`, `"sleeps"`)
	db.WantError(`SELECT * FROM similar_words('toy', 'cat - cat')`, "cancel")
	db.WantError(`SELECT * FROM train_embeddings('tiny')`, "too little text")
	db.WantError(`SELECT embed('cut', 'cat')`, "damaged")
}

func TestCosine(t *testing.T) {
	db := open(t)
	db.WantNear(`SELECT cosine('[1, 0]', '[3, 4]'), cosine('[-1e200, 0]', '[3e-200, 4e-200]'), cosine(x'0000803f00000040', '[2, 4]')`, 1e-15, 0.6, -0.6, 1)
	db.Want(`SELECT cosine('[0, 0]', '[3, 4]'), cosine(NULL, '[1]'), cosine('[null]', '[1]')`, "NULL|NULL|NULL")
	db.WantError(`SELECT cosine('[1]', '[3, 4]')`, "1 and 2 entries")
	db.WantError(`SELECT cosine('[1]', 'cat')`, "argument 2")
}

func TestNeuralFitServesAsAClassifier(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE pairs AS SELECT 'Officials utilise ' || value || ' apparatuses.' AS hard, 'We use ' || value || ' tools.' AS easy
		FROM generate_series(1, 30);
		INSERT INTO models(name, fit) SELECT 'net', fit FROM train_classifier('pairs', 'complex=hard simple=easy method=neural features=tfidf')`)
	db.Want(`SELECT classify('net', 'We use 77 tools.'), complexity('Officials utilise 77 apparatuses.', 'model=net') > 0.9`, "simple|1")
	db.Want(`SELECT accuracy FROM evaluate_classifier('net', 'pairs')`, "1")
	db.WantNear(`SELECT 1 / (1 + exp(-sum(contribution))) FROM explain_complexity('We utilise tools.', 'model=net')`, 1e-6,
		db.Float(`SELECT complexity('We utilise tools.', 'model=net')`))
	db.Want(`SELECT weight FROM describe_model('net') WHERE term = 'convolution'`, "8256")
	db.WantError(`SELECT * FROM train_classifier('pairs', 'complex=hard simple=easy method=neural penalty=1')`, "does not apply")
}
