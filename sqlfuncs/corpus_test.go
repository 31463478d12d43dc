package sqlfuncs_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lsdb/corpora"
	"lsdb/engine/report"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
	"lsdb/sqlfuncs"
)

func TestCorpusFunctionsAgreeWithTheTokensView(t *testing.T) {
	db := open(t)
	for corpus, file := range map[string]string{"en": "UD_English-EWT/en_ewt-ud-dev.conllu", "fr": "UD_French-Sequoia/fr_sequoia-ud-dev.conllu"} {
		_, err := corpora.AddCorpus(t.Context(), db.DB, corpus, []string{testkit.Data(t, "treebanks", file)}, corpora.AddOptions{})
		testkit.Must(t, err)
	}
	db.Run(`CREATE TEMP TABLE t AS SELECT document, sentence, position, word, lemma, upos FROM tokens JOIN documents ON id = document WHERE corpus = 'en';
		CREATE INDEX t_place ON t(document, sentence, position);
		CREATE TEMP VIEW odd AS SELECT document, sentence FROM t WHERE sentence % 2`)
	const pairs = ` FROM t a JOIN t b ON b.document = a.document AND b.sentence = a.sentence AND b.position = a.position + 1 `
	for query, bruteForce := range map[string]string{
		`SELECT document, sentence, position FROM kwic('en', 'the')`:                              `SELECT document, sentence, position FROM t WHERE lower(word) = 'the'`,
		`SELECT document, sentence, position FROM kwic('odd', 'be', 'attribute=lemma')`:           `SELECT document, sentence, position FROM t WHERE lemma = 'be' AND sentence % 2`,
		`SELECT document, sentence, position FROM kwic('en', '[upos="ADJ"] [lemma="food"]')`:      `SELECT a.document, a.sentence, a.position` + pairs + `WHERE a.upos = 'ADJ' AND b.lemma = 'food'`,
		`SELECT count(*) FROM kwic('fr', 'du')`:                                                   `SELECT count(DISTINCT start) FROM tokens JOIN documents ON id = document WHERE corpus = 'fr' AND length = 2 AND word LIKE 'd_' AND lower(substr(text, start, 2)) = 'du'`,
		`SELECT ngram, count, documents FROM ngrams('en', 2, 'case=match')`:                       `SELECT a.word || ' ' || b.word, count(*), count(DISTINCT a.document)` + pairs + `GROUP BY 1`,
		`SELECT ngram, count FROM ngrams('odd', 1, 'attribute=upos')`:                             `SELECT upos, count(*) FROM t WHERE sentence % 2 GROUP BY 1`,
		`SELECT document, term, count FROM tfidf('en', 'case=match')`:                             `SELECT document, word, count(*) FROM t GROUP BY 1, 2`,
		`SELECT term, reference_count FROM keywords('odd', 'en', 'case=match min_count=0')`:       `SELECT word, count(*) FROM t GROUP BY 1`,
		`SELECT collocate, count FROM collocations('en', 'of', 'case=match window=1 side=right')`: `SELECT b.word, count(*)` + pairs + `WHERE a.word = 'of' GROUP BY 1`,
		// Context crosses sentences and blocks, but not documents.
		`SELECT document, sentence, position, replace(before || '|' || after, ' ', '') FROM kwic('en', '"."', 'window=3')`: `SELECT document, sentence, position, around FROM (
			SELECT *, ifnull(group_concat(word, '') OVER (w ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING), '') || '|' ||
				ifnull(group_concat(word, '') OVER (w ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING), '') AS around
			FROM t WINDOW w AS (PARTITION BY document ORDER BY sentence, position)) WHERE length(word) = 1`,
	} {
		db.Want(fmt.Sprintf(`WITH a AS (%s), b AS (%s) SELECT (SELECT count(*) FROM a) = (SELECT count(*) FROM b), (SELECT count(*) > 0 FROM a),
			(SELECT count(*) FROM (SELECT * FROM a EXCEPT SELECT * FROM b))`, query, bruteForce), "1|1|0")
	}
}

func TestScopes(t *testing.T) {
	db := open(t)
	db.Run(`INSERT INTO documents(corpus, name, text) VALUES ('a', 'x', 'Red cats. Blue cats.'), ('a', 'y', ''), ('b', 'z', 'Green cats.')`)
	for range 2 {
		for scope, want := range map[string]string{
			"a": "Red Blue", "documents": "Red Blue Green", "SELECT 3 UNION ALL SELECT 3": "Green", "SELECT * FROM documents WHERE id > 1": "Green",
			"VALUES (1, 2), (3, 1)": "Blue Green", "SELECT id, 2 FROM documents": "Blue", "SELECT 2 AS sentence, 1 AS document": "Blue", "SELECT 1 WHERE 0": "NULL",
		} {
			db.Want(`SELECT group_concat(before, ' ') FROM kwic(?, 'cats', 'window=1')`, want, scope)
		}
		// The empty document counts: cats has idf ln(3/2) + 1, as every other term has.
		db.WantNear(`SELECT tfidf FROM tfidf('a', 'punctuation=skip') WHERE term = 'cats'`, 1e-9, 0.816496580927726)
		db.WantNear(`SELECT tfidf FROM tfidf('documents', 'punctuation=skip') WHERE term = 'green'`, 1e-9, 0.7959605415681652)
		_, err := corpora.Tag(t.Context(), db.DB, "a", corpora.TagOptions{})
		testkit.Must(t, err)
	}
	ctx, notes := report.Collect(t.Context())
	_, err := db.ExecContext(ctx, `SELECT * FROM ngrams('SELECT 3 UNION SELECT 9', 1)`)
	if testkit.Must(t, err); !strings.Contains(fmt.Sprint(notes.List()), "document 9") || !strings.Contains(fmt.Sprint(notes.List()), ".tag") {
		t.Errorf("notes: %q", notes.List())
	}
	db.WantError(`SELECT * FROM kwic('aa', 'x')`, `no corpus "aa"`, `did you mean "a"`)
	db.WantError(`SELECT * FROM kwic('SELECT name FROM documents', 'x')`, "document ids", `"x"`)
	db.WantError(`SELECT * FROM ngrams('a', 0)`, "n is 0")
	db.WantError(`SELECT * FROM search_documents('a', 'well-known')`, "double quotes")
}

// TestNothingIsStaleAfterAnotherClientsEdits holds a store that is edited and
// tagged at random to one that is filled afresh with the same documents.
func TestNothingIsStaleAfterAnotherClientsEdits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.db")
	db := sqltest.Wrap(t)(sqlfuncs.Open(path))
	edit := db.Run
	if _, err := exec.LookPath("sqlite3"); err == nil {
		edit = func(statement string, _ ...any) {
			if out, err := exec.Command("sqlite3", path, statement).CombinedOutput(); err != nil {
				t.Fatalf("%s: %s", statement, out)
			}
		}
	}
	edits := []string{
		`INSERT INTO documents(corpus, text) VALUES ($corpus, $text)`,
		`INSERT OR REPLACE INTO documents(id, corpus, text) VALUES ($id, $corpus, $text)`,
		`INSERT OR IGNORE INTO documents(id, corpus, text) VALUES ($id, $corpus, $text)`,
		`INSERT INTO documents(id, corpus, text) VALUES ($id, $corpus, $text) ON CONFLICT DO UPDATE SET text = excluded.text`,
		`UPDATE documents SET text = $text WHERE id = $id`,
		`UPDATE documents SET text = NULL WHERE id = $id`,
		`UPDATE documents SET corpus = $corpus WHERE id = $id`,
		`UPDATE OR REPLACE documents SET rowid = 2 WHERE id = $id`,
		`UPDATE OR IGNORE documents SET id = 3 WHERE id = $id`,
		`DELETE FROM documents WHERE id = $id`,
	}
	random := rand.New(rand.NewPCG(7, 8))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	db.Run(`INSERT INTO corpora(name) VALUES ('a'), ('b')`)
	fresh := open(t)
	for step := range 120 {
		statement := strings.NewReplacer("$id", pick("1", "2", "3", "4"), "$corpus", pick("'a'", "'a'", "'b'"),
			"$text", fmt.Sprintf("'The %s saw %d.'", pick("cat", "dog"), step)).Replace(pick(edits...))
		edit("PRAGMA recursive_triggers = " + pick("0", "1") + "; " + statement)
		if step%3 == 0 {
			_, err := corpora.Tag(t.Context(), db.DB, "a", corpora.TagOptions{})
			testkit.Must(t, err)
			db.Run(`INSERT INTO lsdb_search(lsdb_search, rank) VALUES ('integrity-check', 1)`)
			db.Want(`SELECT id, word FROM documents, pos_tag(text) WHERE corpus = 'a' EXCEPT SELECT document, word FROM tokens`, "")
		}
		if step%20 == 0 {
			testkit.Must(t, corpora.IndexCorpora(t.Context(), db.DB))
		}
		db.Want(`SELECT document, word FROM tokens EXCEPT SELECT id, word FROM documents, pos_tag(text)`, "")
		db.Want(`SELECT count(*) FROM lsdb_tokens`, db.Text(`SELECT count(*) FROM tokens`))
		fresh.Run(`DELETE FROM documents; INSERT OR IGNORE INTO corpora(name) VALUES ('a')`)
		fresh.Run(`INSERT INTO documents(id, corpus, text) SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)`,
			db.Text(`SELECT json_group_array(json_array(id, corpus, text)) FROM documents`))
		for _, query := range []string{`SELECT * FROM kwic('a', 'cat')`, `SELECT * FROM tfidf('a')`, `SELECT document, snippet FROM search_documents('a', 'cat') ORDER BY 1`} {
			db.Want(query, fresh.Text(query))
		}
		if t.Failed() {
			t.Fatalf("after step %d: %s", step, statement)
		}
	}
}

// On the inner side of a join the lines are remembered, while the memory that they were spelt in is used again.
func TestRepeatedConcordanceKeepsItsText(t *testing.T) {
	db := open(t)
	db.Run(`INSERT INTO documents(corpus, text) SELECT 'numbers', 'We saw item' || value || ' near the house.' FROM generate_series(1, 6000)`)
	db.Want(`SELECT count(*), sum(before = 'item' || document || ' near') FROM generate_series(1, 3) CROSS JOIN kwic('numbers', 'the', 'window=2')`, "18000|18000")
}
