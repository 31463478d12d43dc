package sqlfuncs_test

import (
	"math"
	"strings"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
)

// loadTexts stores a tab-separated file under LSDB_DATA, with every cell as text.
func loadTexts(t testing.TB, db sqltest.DB, name string, path ...string) {
	t.Helper()
	rows, table := testkit.TSV(t, path...), &dataset.Table{}
	for field := range rows[0] {
		column := dataset.NewColumn(field)
		for _, row := range rows {
			column.Append(dataset.TextValue(row[field]))
		}
		table.Columns = append(table.Columns, column)
	}
	db.Load(name, table)
}

func wantAtLeast(t testing.TB, db sqltest.DB, least float64, query string) {
	t.Helper()
	if got := db.Float(query); !(got >= least) {
		t.Errorf("%s\ngives %v, want at least %v", query, got, least)
	}
}

func TestComplexityOrdersTexts(t *testing.T) {
	db, previous := open(t), 0.0
	for _, text := range []string{
		"The dog lay on the rug.",
		"We walked to the old bridge after lunch, and then we went home.",
		"The council approved the plan for a new library after months of public debate.",
		"Epistemological ramifications necessitate multifaceted interdisciplinary reconceptualization.",
	} {
		score := db.Float("SELECT complexity(?)", text)
		if !(score > previous && score <= 1) {
			t.Errorf("%q scores %v, after %v", text, score, previous)
		}
		previous = score
	}
	db.Want(`SELECT complexity(NULL), complexity(''), complexity('#'), complexity(' ... ')`, "NULL|NULL|NULL|NULL")
	db.Want(`SELECT count(*) FROM complexity(NULL)`, "0")
}

func TestComplexityByLevelOnHeldOutArticles(t *testing.T) {
	db := open(t)
	loadTexts(t, db, "texts", "simplicity", "onestop_texts.tsv")
	db.Run(`CREATE TABLE scores AS SELECT article, fold, level, complexity(text) AS score FROM texts`)
	db.Want(`SELECT group_concat(level, '') FROM (SELECT level FROM scores GROUP BY 1 ORDER BY avg(score))`, "012")
	wantAtLeast(t, db, 0.99, `SELECT avg(a.score > e.score) FROM scores a JOIN scores e USING (article, fold)
		WHERE fold = '4' AND a.level = '2' AND e.level = '0'`)
	db.Want(`SELECT count(*) FROM scores WHERE score IS NULL OR score NOT BETWEEN 0.02 AND 0.98`, "0")
}

func TestComplexityIgnoresLengthAndTypography(t *testing.T) {
	db := open(t)
	spaceOut := strings.NewReplacer(", ", " , ", "(", "( ", ")", " )", "’s ", " ’s ", "n’t", " n’t", "; ", " ; ")
	changes := map[string]func(string) string{
		"repeated":                func(s string) string { return strings.Repeat(s+" ", 5) },
		"straight quotes":         strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace,
		"treebank quotes":         strings.NewReplacer("“", "``", "”", "''").Replace,
		"double spaces":           strings.NewReplacer(" ", "  ").Replace,
		"no-break spaces":         strings.NewReplacer(" ", "\u00a0").Replace,
		"wrapped":                 strings.NewReplacer("e ", "e\r\n", "s ", "s\n").Replace,
		"no capitals after stops": func(s string) string { return strings.ReplaceAll(s, ". The ", ". the ") },
		"tokenised":               spaceOut.Replace,
	}
	for i, row := range testkit.TSV(t, "simplicity", "onestop_texts.tsv") {
		if i%4 > 0 {
			continue
		}
		want := db.Float("SELECT complexity(?)", row["text"])
		for name, change := range changes {
			if got := db.Float("SELECT complexity(?)", change(row["text"])); math.Abs(got-want) >= 0.02 {
				t.Errorf("%s, %s: %v becomes %v", row["article"], name, want, got)
			}
		}
	}
}

func TestComplexityIgnoresMarksThatCouldEndASentence(t *testing.T) {
	db := open(t)
	for _, pair := range [][2]string{
		{"Long swallows, men; 'tis hot as a stove.", "Long swallows, men; ‘tis hot as a stove."},
		{`He seemed to be saying to himself--"It is a mutual world."`, "He seemed to be saying to himself--“It is a mutual world.”"},
		{"We Can Do It, a bottled ale, has gone on sale.", "We Can Do It , a bottled ale , has gone on sale."},
	} {
		db.Want(`SELECT abs(complexity(?) - complexity(?)) < 0.001`, "1", pair[0], pair[1])
	}
}

// The first is scored as a sentence, the last as a passage, and the others as some of each.
func textsOfEachLength() []string {
	sentences := []string{
		"The café’s owner kept a grey parrot",
		", which startled timid customers with shrill imitations of sirens, kettles and quarrelling neighbours.",
		" Nobody knew where the bird had hatched; sailors claimed that it came from Zanzibar, aboard a leaking schooner.",
		" Its vocabulary, although extensive, consisted chiefly of insults, proverbs and obsolete nautical commands. " +
			"Children adored it, fed it almonds through the brass bars, and taught it rhymes about pirates, goats and thunder",
	}
	for i := 1; i < len(sentences); i++ {
		sentences[i] = sentences[i-1] + sentences[i]
	}
	return sentences
}

func TestCopiesKeepTheScoreAndExplanationsAddUp(t *testing.T) {
	db := open(t)
	for _, text := range textsOfEachLength() {
		want := db.Float("SELECT complexity(?)", text)
		for copies, gap := range []string{"", " ", " \r\n", "\n\n", "   "} {
			repeated := " " + strings.Repeat(text+gap, copies+1)
			if got := db.Float("SELECT complexity(?)", repeated); got != want {
				t.Errorf("%q scores %v, and one copy %v", repeated, got, want)
			}
			if got := db.Float("SELECT 1 / (1 + exp(-sum(contribution))) FROM explain_complexity(?)", repeated); !(math.Abs(got-want) < 1e-9) {
				t.Errorf("the explanation of %q gives %v, want %v", repeated, got, want)
			}
			const parrots = "SELECT count(DISTINCT start) FROM explain_complexity(?1) WHERE substr(?1, start, length) = 'parrot'"
			if got := db.Float(parrots, repeated); int(got) != copies+1 {
				t.Errorf("the explanation of %q finds its parrot %v times", repeated, got)
			}
		}
	}
}

func TestComplexityPutsAStoryBelowAnArgumentInCommonerWords(t *testing.T) {
	const (
		story = "The duckling waddled out of the barnyard and down to the pond, where the frogs croaked and the bees buzzed. " +
			"A fuzzy caterpillar nibbled a strawberry, and two squirrels chased each other around the pumpkins. " +
			"Then raindrops splashed into the puddles, so the duckling hid under a sunflower and yawned. " +
			"When the rainbow came out, he shook his fluffy feathers, gobbled some crumbs and hurried home to his cozy nest."
		argument = "The state may act on a claim only if its grounds are sound. Yet what counts as just cause is a matter of policy, not of fact. " +
			"Thus the court must weigh intent against effect. Its authority rests on consent. No theory of rights can settle the issue. " +
			"Each appeal to principle assumes some prior notion of value. Hence the basis of duty remains in doubt, and reform has no clear standard."
	)
	open(t).Want(`SELECT complexity(?1) < complexity(?2), s.fk_grade > a.fk_grade FROM text_features(?1) s, text_features(?2) a`, "1|1", story, argument)
}

func TestComplexityRefusesOtherLanguages(t *testing.T) {
	db := open(t)
	for _, text := range []string{
		"Le comité a reporté sa décision à la semaine prochaine.",
		"Der Ausschuss hat seine Entscheidung auf nächste Woche verschoben.",
		"El comité aplazó su decisión hasta la próxima semana.",
		"Il comitato ha rinviato la decisione alla prossima settimana.",
		"De commissie heeft haar besluit tot volgende week uitgesteld.",
		"Komitea lykkäsi päätöstään ensi viikkoon.",
		"Kamati imeahirisha uamuzi wake hadi wiki ijayo.",
		"Комитет отложил своё решение до следующей недели.",
		"委员会把决定推迟到下周。",
	} {
		db.Want(`SELECT complexity(?1), flesch, noun_share, words > 0, simplify(?1) = ?1, (SELECT count(*) FROM explain_complexity(?1))
			FROM text_features(?1)`, "NULL|NULL|NULL|1|1|0", text)
	}
	db.Want(`SELECT complexity('Charles de Gaulle flew to Rio de Janeiro.') > 0, complexity('Photosynthesis') > 0`, "1|1")
}

func TestSentencesAndExplanationsHaveTheRightSpans(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE t AS SELECT char(65279) || 'The  café’s' || char(160, 13, 10) || 'décor, which cost €90, was   “garish”; nobody cared. 😀 We left early.' AS text`)
	db.Want(`SELECT count(*), sum(substr(text, start, length) = sentence_text), sum(c.complexity = complexity(sentence_text))
		FROM t, complexity(text) c`, "2|2|2")
	db.Want(`SELECT abs(sum(contribution) - ln(complexity(text) / (1 - complexity(text)))) < 1e-9 FROM t, explain_complexity(text)`, "1")
	db.Want(`SELECT substr(text, start, length) FROM t, explain_complexity(text) WHERE feature = 'word difficulty'
		ORDER BY contribution DESC LIMIT 1`, "garish")
}

func TestTextFeatures(t *testing.T) {
	db := open(t)
	db.WantNear(`SELECT words, sentences, flesch, fk_grade, smog, ari, coleman_liau, gunning_fog, noun_share, det_share
		FROM text_features('The dog lay on the rug.')`, 1e-9,
		6, 1, 116.145, 0.39*6+11.8-15.59, 3.1291, 4.71*17/6+3-21.43, 5.88*17/6-29.6/6-15.8, 2.4, 2.0/7, 2.0/7)
	db.WantNear(`SELECT words, sentences, syllables_per_word, polysyllable_share
		FROM text_features('I don’t know a well-known banana. It cost 3.50 - or less!')`, 1e-9, 11, 2, 14.0/11, 1.0/11)
	db.Want(`SELECT words, flesch FROM (SELECT column1 AS text FROM (VALUES (NULL), (''), ('#'))), text_features(text)`, "NULL|NULL\n0|NULL\n0|NULL")
}
