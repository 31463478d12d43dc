package sqlfuncs_test

import (
	"fmt"
	"testing"

	"lsdb/internal/testkit/sqltest"
	"lsdb/sqlfuncs"
)

// openNotes returns a store with 90 short notes on three topics, numbered 0 to 2.
func openNotes(t testing.TB, options ...sqlfuncs.Option) sqltest.DB {
	db := open(t, options...)
	db.Run(`CREATE TABLE notes AS
		WITH words(topic, list) AS (VALUES (0, '["rice","salt","onion","butter","soup"]'),
			(1, '["goal","team","match","cup","coach"]'), (2, '["vote","law","party","tax","senate"]'))
		SELECT topic, value AS n, iif(value % 5 = 0, 'TEST', 'train') AS part,
			'We spoke of the ' || (list ->> (value % 5)) || ' and the ' || (list ->> (value / 5 % 5)) || '.' AS body
		FROM words, generate_series(1, 30)`)
	return db
}

func TestEveryLinearClassifierLearnsTopics(t *testing.T) {
	db := openNotes(t)
	for _, method := range []string{"maxent", "closed_form"} {
		for _, features := range []string{"full", "tfidf", "bow"} {
			options := fmt.Sprintf("text=body label=topic split=part folds=3 method=%s features=%s", method, features)
			db.Want(`SELECT labels, rows, test_accuracy > 0.9, cv_accuracy > 0.9 FROM train_classifier('notes', ?)`, "3|90|1|1", options)
			db.Run(`INSERT OR REPLACE INTO models(name, fit) SELECT 'm', fit FROM train_classifier('notes', ?)`, options)
			db.Want(`SELECT classify('m', 'The coach lost the cup.'), typeof(classify('m', 'soup')), classify('m', '?'), classify('m', NULL)`, "1|integer|NULL|NULL")
			db.Want(`SELECT count(*), round(sum(probability), 6) FROM classify('m', 'A new tax law.')`, "3|1")
			db.Want(`SELECT class FROM describe_model('m') WHERE term = 'word: tax' ORDER BY coefficient DESC LIMIT 1`, "2")
		}
	}
}

func TestEvaluateClassifierAgreesWithSQL(t *testing.T) {
	db := openNotes(t)
	db.Run(`INSERT INTO models(name, fit) SELECT 'm', fit FROM train_classifier('SELECT * FROM notes WHERE topic < 2', 'text=body label=topic');
		CREATE TABLE noisy AS SELECT body, iif(n % 4 = 0 OR n % 7 = topic, 1 - topic, topic) AS topic FROM notes WHERE topic < 2;
		CREATE TABLE said AS SELECT topic, classify('m', body) AS said, probability AS p FROM noisy, classify('m', body) WHERE label = 1`)
	db.WantNear(`SELECT rows, accuracy, macro_f1, auc, log_loss FROM evaluate_classifier('m', 'noisy')`, 1e-9, 60,
		db.Float(`SELECT avg(topic = said) FROM said`),
		db.Float(`SELECT avg(f1) FROM (SELECT 2.0 * sum(topic = value AND said = value) / sum((topic = value) + (said = value)) AS f1
			FROM said, generate_series(0, 1) GROUP BY value)`),
		db.Float(`SELECT avg((a.p > b.p) + (a.p = b.p) / 2.0) FROM said a, said b WHERE a.topic = 1 AND b.topic = 0`),
		db.Float(`SELECT avg(-ln(iif(topic, p, 1 - p))) FROM said`))
	db.Want(`SELECT round(accuracy, 3), notes LIKE '%never learned%' FROM evaluate_classifier('m', 'notes')`, "0.667|1")
	db.Want(`SELECT rows FROM evaluate_classifier('m', 'notes', 'split=part')`, "18")
}

func TestClassifierServesComplexity(t *testing.T) {
	db := openNotes(t)
	db.Run(`CREATE VIEW two AS SELECT * FROM notes WHERE topic < 2;
		INSERT INTO models(name, fit) SELECT 'plain', fit FROM train_classifier('two', 'text=body label=topic');
		INSERT INTO models(name, fit) SELECT 'food', fit FROM train_classifier('two', 'text=body label=topic positive=0')`)
	db.WantError(`SELECT complexity('Salt.', 'model=plain')`, "positive=LABEL")
	db.Want(`WITH t(text, score) AS (SELECT ?1, complexity(?1, 'model=food'))
		SELECT score > 0.5, abs(sum(contribution) - ln(score / (1 - score))) < 1e-4 FROM t, explain_complexity(text, 'model=food')`,
		"1|1", "The soup and the salt. We spoke of the soup.")
}

func TestClassifierIsTheSameWithAnyThreads(t *testing.T) {
	const query = `SELECT hex(fit), cv_accuracy FROM train_classifier('notes', 'text=body label=topic folds=4')`
	if openNotes(t, sqlfuncs.Threads(1)).Text(query) != openNotes(t, sqlfuncs.Threads(3)).Text(query) {
		t.Error("the fits differ")
	}
}

func TestClassifierRefusesBadRequests(t *testing.T) {
	db := openNotes(t)
	for options, message := range map[string]string{
		"text=body":                                "text=COL label=COL",
		"text=body label=topic simple=body":        "text=COL label=COL",
		"text=bodie label=topic":                   `did you mean "body"`,
		"text=body label=body":                     "named twice",
		"text=body label=topic positive=7":         "not one of the labels",
		"text=body label=topic split=n":            "train, validation or test",
		"text=body label=topic fold=n folds=3":     "does not apply",
		"text=body label=topic folds=5 group=part": "5 folds need",
		"text=body label=n split=part group=topic": "both test and training",
		"text=body label=topic fold=n group=topic": "two folds",
		"text=body label=topic by=topic":           "two or more",
	} {
		db.WantError(fmt.Sprintf(`SELECT * FROM train_classifier('notes', '%s')`, options), message)
	}
	db.Run(`INSERT INTO notes(topic, body) VALUES (NULL, 'Salt.'), (1, '...');
		INSERT INTO models(name, fit) SELECT 'cut', substr(fit, 1, 500) FROM train_classifier('notes', 'text=body label=topic')`)
	db.Want(`SELECT rows, dropped FROM train_classifier('notes', 'text=body label=topic')`, "90|2")
	db.WantError(`SELECT classify('cut', 'Salt.')`, "damaged")
}

func TestClassifierOnWikipediaSentences(t *testing.T) {
	db := open(t)
	loadTexts(t, db, "pairs", "simplicity", "wiki_sentence_pairs.tsv")
	db.Run(`INSERT INTO models(name, fit) SELECT 'm', fit FROM train_classifier('SELECT * FROM pairs WHERE split = ''train''', 'complex=complex simple=simple group=group')`)
	wantAtLeast(t, db, 0.69, `SELECT accuracy FROM evaluate_classifier('m', 'SELECT * FROM pairs WHERE split = ''valid''')`)
}
