package corpora_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lsdb/corpora"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
	"lsdb/sqlfuncs"
)

// workspace is a store, and a working folder to put corpus files in.
type workspace struct {
	sqltest.DB
	t     *testing.T
	ctx   context.Context
	notes *report.Notes
}

func newWorkspace(t *testing.T, files map[string]string) *workspace {
	t.Chdir(t.TempDir())
	w := &workspace{DB: sqltest.Wrap(t)(sqlfuncs.Open("store.db")), t: t}
	w.ctx, w.notes = report.Collect(t.Context())
	for name, content := range files {
		w.save(name, content)
	}
	return w
}

func (w *workspace) save(name, content string) {
	testkit.Must(w.t, os.MkdirAll(filepath.Dir(name), 0o755))
	testkit.Must(w.t, os.WriteFile(name, []byte(content), 0o644))
}

func (w *workspace) add(corpus string, options corpora.AddOptions, paths ...string) corpora.Added {
	w.t.Helper()
	added, err := corpora.AddCorpus(w.ctx, w.DB.DB, corpus, paths, options)
	testkit.Must(w.t, err)
	return added
}

func (w *workspace) tag(corpus string, options corpora.TagOptions) corpora.Tagged {
	w.t.Helper()
	tagged, err := corpora.Tag(w.ctx, w.DB.DB, corpus, options)
	testkit.Must(w.t, err)
	return tagged
}

func (w *workspace) wantNotes(parts ...string) {
	w.t.Helper()
	for _, part := range parts {
		if notes := strings.Join(w.notes.List(), "\n"); !strings.Contains(notes, part) {
			w.t.Errorf("no note has %q:\n%s", part, notes)
		}
	}
}

const frenchTreebank = "# sent_id = s1\n# text = Près du lac\n1\tPrès\tprès\tADV\t_\t_\t0\troot\t_\t_\n2-3\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n" +
	"2\tde\tde\tADP\t_\t_\t4\tcase\t_\t_\n3\tle\tle\tDET\t_\tNumber=Sing\t4\tdet\t_\t_\n3.1\tx\t_\t_\t_\t_\t_\t_\t1:dep\t_\n4\tlac\tlac\tNOUN\t_\t_\t1\tobl\t_\t_\n\n"

// bzippedDump holds the article Rive, a redirect, a talk page and an error page.
const bzippedDump = "QlpoOTFBWSZTWUnLInYAACkfgEiB4BUO4JQKNu/d4DAA7UBKE1R6gGnkhk2ppobUAxk0yBk0MgyNMCMCqmhGmpPTSBiaGRpppknzz/YRWFVscdmOvFASAFMpBCQysBPKeu" +
	"m5NKEurSWZFehUoXqlEYGBOTBEuDJk4Q+b7YWd6QbAWRw3vL2BR7StYu4Cjes/htVogqIpPl9anWKD3HORD95uT8Oh2bh556C2ofZ47W+o2Xz1z7DSFCpkP7ZepgU9r1Kl" +
	"m+RjMeEW7jFYh3vQoYjjBYZNcxN/i7kinChIJOWROwA="

func TestAddEveryFormatFromAFolder(t *testing.T) {
	dump, err := base64.StdEncoding.DecodeString(bzippedDump)
	testkit.Must(t, err)
	w := newWorkspace(t, map[string]string{
		"in/a.txt": "\uFEFFOne.\r\nTwo.", "in/sub/b": "Time/NN flies/VBZ 1/2/CD ./.\n", "in/sub/u.txt": "Go/VERB !/PUNCT", "in/dates.txt": "1/2 3/4 5/6",
		"in/c.html": "<meta charset=latin1><title>T</title><nav>Menu</nav><p>Caf\xe9", "in/d.conllu": frenchTreebank, "in/d.txt": "Près du lac",
		"in/e.xml.bz2": string(dump), "in/LICENSE.txt": "Terms", "in/.hidden": "x", "in/logo": "\x89PNG\x00", "in/stats.xml": "<stats/>", "in/t.csv": "a\nb",
	})
	w.add("c", corpora.AddOptions{}, "in")
	w.Want(`SELECT name, text, meta FROM documents`, `a.txt|One.
Two.|{"file":"in/a.txt"}
c.html|Café|{"file":"in/c.html","title":"T"}
d.conllu|Près du lac|{"file":"in/d.conllu"}
dates.txt|1/2 3/4 5/6|{"file":"in/dates.txt"}
Rive|Rive is a town.|{"file":"in/e.xml.bz2","title":"Rive","page":1}
sub/b|Time flies 1/2 .|{"file":"in/sub/b"}
sub/u.txt|Go !|{"file":"in/sub/u.txt"}`)
	w.Want(`SELECT word, upos, xpos, head, substr(text, start, length) FROM tokens JOIN documents ON id = document WHERE position IN (1, 3) ORDER BY id, position`,
		"Près|ADV|NULL|0|Près\nle|DET|NULL|4|du\nTime|NULL|NN|NULL|Time\n1/2|NULL|CD|NULL|1/2\nGo|VERB|NULL|NULL|Go")
	w.wantNotes(".hidden, LICENSE.txt, logo, stats.xml", "CoNLL-U file: d.txt", "--text COLUMN: t.csv", "redirects: R", "not articles: Talk:Rive", "error pages: Gone")
}

func TestAddingAgainMakesNoDuplicates(t *testing.T) {
	w := newWorkspace(t, map[string]string{"in/a.txt": "Old.", "in/d.conllu": frenchTreebank, "t.csv": "id,body,n\n007,Same,1\n007,Same,1\n012,,2.5\n"})
	want := func(got corpora.Added, added, updated, unchanged int64) {
		t.Helper()
		if got != (corpora.Added{New: added, Updated: updated, Unchanged: unchanged}) {
			t.Errorf("got %+v", got)
		}
	}
	want(w.add("c", corpora.AddOptions{}, "in", "in/a.txt"), 2, 0, 0)
	want(w.add("c", corpora.AddOptions{}, "./in/*"), 0, 0, 2)
	w.tag("c", corpora.TagOptions{})
	w.save("in/a.txt", "New.")
	w.save("in/d.conllu", strings.Replace(frenchTreebank, "ADV", "ADP", 1))
	want(w.add("c", corpora.AddOptions{}, "in"), 0, 2, 0)
	w.Want(`SELECT group_concat(upos, ' ') FROM tokens`, "ADP ADP DET NOUN")

	rows := corpora.AddOptions{TextColumn: "BODY"}
	want(w.add("rows", rows, "t.csv"), 3, 0, 0)
	w.Want(`SELECT name, meta FROM documents WHERE text = ''`, `t.csv:3|{"file":"t.csv","id":"012","n":2.5}`)
	w.save("t.csv", "id,body,n\n013,First,0\n007,Same,1\n007,Same,1\n007,Same,1\n012,,2.5\n")
	want(w.add("rows", rows, "t.csv"), 2, 0, 3)

	rows.NameColumn = "id"
	want(w.add("named", rows, "t.csv"), 5, 0, 0)
	w.save("t.csv", "id,body,n\n013,Edited,0.5\n007,Other,1\n")
	want(w.add("named", rows, "t.csv"), 1, 1, 0)
}

func TestAMalformedFileNamesItsLineAndChangesNothing(t *testing.T) {
	w := newWorkspace(t, map[string]string{"good.conllu": frenchTreebank})
	for name, c := range map[string]struct{ content, want string }{
		"a.conllu": {frenchTreebank + "1\tword\n", "a.conllu: line 10: "},
		"b.txt":    {"Fine.\nCaf\xe9", "b.txt: line 2 is not UTF-8"},
		"c.txt":    {"a/DT b/NN c/VB\nd/DT oops f/NN", `c.txt: line 2: "oops"`},
		"d.xml":    {"<mediawiki>\n<page></text>", "d.xml: line 2: "},
		"e.csv":    {"id,body\n1,x", "--text; it has id, body"},
		"f.txt":    {"\x89PNG\x00", "binary data"},
	} {
		w.save(name, c.content)
		if _, err := corpora.AddCorpus(w.ctx, w.DB.DB, "c", []string{"good.conllu", name}, corpora.AddOptions{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
		w.Want(`SELECT (SELECT count(*) FROM corpora) + (SELECT count(*) FROM documents) + (SELECT count(*) FROM lsdb_types)`, "0")
	}
}

func TestEveryLineEndGivesTheSameCorpus(t *testing.T) {
	// Long enough that some CRLF straddles two reads.
	for _, content := range []string{strings.Repeat("ab\n\nc\n", 5000), "a/X b/X\nc/X d/X\n", frenchTreebank + frenchTreebank} {
		w := newWorkspace(t, map[string]string{
			"lf": content, "crlf": strings.ReplaceAll(content, "\n", "\r\n"), "cr": strings.ReplaceAll(content, "\n", "\r"),
			"nul": strings.Replace(content, " ", "\x00", 1),
		})
		w.add("c", corpora.AddOptions{}, ".")
		w.Want(`SELECT count(*), count(DISTINCT text), count(DISTINCT (SELECT count(*) FROM sentences WHERE document = id)) FROM documents`, "4|1|1")
	}
}

func TestCoNLLUComesBackFromTheStore(t *testing.T) {
	w := newWorkspace(t, nil)
	check := func(corpus, path string) {
		original, err := os.ReadFile(path)
		testkit.Must(t, err)
		w.add(corpus, corpora.AddOptions{}, path)
		var out strings.Builder
		_, err = corpora.Export(w.ctx, w.DB.DB, "-", corpus, corpora.ExportOptions{Format: "conllu", Stdout: &out})
		if testkit.Must(t, err); out.String() != string(original) {
			t.Errorf("%s changed", path)
		}
	}
	w.save("d.conllu", frenchTreebank)
	check("small", "d.conllu")
	check("en", testkit.Data(t, "treebanks/UD_English-EWT/en_ewt-ud-dev.conllu"))
	check("fr", testkit.Data(t, "treebanks/UD_French-Sequoia/fr_sequoia-ud-dev.conllu"))
}

// stopper cancels a job once it has made some progress.
type stopper struct {
	left int64
	stop func()
}

func (*stopper) Note(string)                       {}
func (s *stopper) Start(string, int64) report.Task { return s }
func (*stopper) Done()                             {}
func (s *stopper) Add(steps int64) {
	if s.left -= steps; s.left < 0 {
		s.stop()
	}
}

func TestTagResumesAndAgreesWithPosTag(t *testing.T) {
	// Both are long enough to be cut into pieces: one at blank lines, one between sentences.
	sentence := "Zoë " + strings.Repeat(" ", 140) + "doesn’t like the café’s %d chairs."
	var flowing, spaced strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&flowing, sentence+" ", i)
		fmt.Fprintf(&spaced, sentence+"\n\n", i)
	}
	w := newWorkspace(t, map[string]string{"in/a.txt": flowing.String(), "in/b.txt": spaced.String(), "in/c.txt": "", "in/d.txt": "Last one.", "in/e.conllu": frenchTreebank})
	w.add("c", corpora.AddOptions{}, "in")
	ctx, stop := context.WithCancel(parallel.WithThreads(w.ctx, 3))
	done, err := corpora.Tag(report.With(ctx, &stopper{int64(flowing.Len()), stop}), w.DB.DB, "c", corpora.TagOptions{})
	if !errors.Is(err, context.Canceled) || done.Documents != 1 {
		t.Fatalf("stopped with %+v and %v", done, err)
	}
	if rest := w.tag("c", corpora.TagOptions{}); rest != (corpora.Tagged{Documents: 3, Words: done.Words + 3}) {
		t.Errorf("resumed with %+v", rest)
	}
	const columns = "sentence, position, word, lemma, upos, xpos, start, length"
	stored := w.Text(`SELECT ` + columns + ` FROM tokens WHERE document < 5 ORDER BY document, sentence, position`)
	if stored != w.Text(`SELECT `+columns+` FROM documents, pos_tag(text) WHERE id < 5`) {
		t.Error("the stored tags differ from pos_tag's")
	}
	w.Want(`SELECT count(*) FROM sentences s JOIN documents d ON id = document WHERE sentence % 500 = 1 AND s.text <> substr(d.text, start, length)`, "0")
	w.Want(`SELECT document, sentence, before, after FROM kwic('c', '5999', 'window=2')`, "1|6000|café’s|chairs.\n2|6000|café’s|chairs.")
	w.Want(`SELECT count(*) FROM tokens WHERE word = 'le'`, "1")
	w.Run(`DELETE FROM documents WHERE id < 3`)
	w.tag("c", corpora.TagOptions{Replace: true})
	w.Want(`SELECT group_concat(word, ' ') FROM tokens`, "Last one . Près du lac")
}

func TestPairAndDrop(t *testing.T) {
	w := newWorkspace(t, nil)
	w.Run(`INSERT INTO documents(corpus, name, text, meta) SELECT column1, column2, printf('%.*c', column3, 'x'), json_object('story', column4) FROM (VALUES
		('hard', 'a', 100, 1), ('hard', 'b', 100, 2), ('hard', 'c', 100, 3), ('hard', 'd', 4, 4), ('hard', 'e', 9, 5),
		('easy', 'a', 50, '2'), ('easy', 'b', 151, 1.0), ('easy', 'c', 49, NULL), ('easy', 'd', 4, 9))`)
	for options, want := range map[corpora.PairOptions]string{
		{}: "1-6 2-7 3-8 4-9", {On: "story"}: "1-7 2-6", {Balanced: true}: "1-6", {Balanced: true, MinLength: 3}: "1-6 4-9",
	} {
		_, err := corpora.Pair(w.ctx, w.DB.DB, "hard", "easy", options)
		testkit.Must(t, err)
		w.Want(`SELECT group_concat(complex || '-' || simple, ' ' ORDER BY complex) FROM document_pairs`, want)
	}
	if _, err := corpora.Pair(w.ctx, w.DB.DB, "hard", "easy", corpora.PairOptions{On: "stor"}); err == nil || !strings.Contains(err.Error(), `"story"`) {
		t.Errorf("a mistyped key gives %v", err)
	}
	w.tag("easy", corpora.TagOptions{})
	testkit.Must(t, corpora.DropCorpus(w.ctx, w.DB.DB, "easy"))
	list, err := corpora.ListCorpora(w.ctx, w.DB.DB)
	if testkit.Must(t, err); fmt.Sprint(list) != "[{hard  5 0 0 0}]" {
		t.Errorf("left %v", list)
	}
	for _, table := range []string{"document_pairs", "lsdb_types", "lsdb_type_runs", "lsdb_tokens", "lsdb_sentences", "lsdb_blocks", "lsdb_postings", "lsdb_unindexed"} {
		w.Want(`SELECT count(*) FROM `+table, "0")
	}
}

func TestDeletedTextLeavesTheStore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "study.db")
	db := sqltest.Wrap(t)(sqlfuncs.Open(path))
	db.Run("INSERT INTO documents(corpus, text) VALUES ('notes', 'The password is xylophone.'), ('notes', 'Nothing here.')")
	_, err := corpora.Tag(t.Context(), db.DB, "notes", corpora.TagOptions{})
	testkit.Must(t, err)
	db.Run("DELETE FROM documents WHERE id = 1")
	testkit.Must(t, db.Close())

	db = sqltest.Wrap(t)(sqlfuncs.Open(path))
	db.Run("VACUUM INTO ?", path+".copy")
	if content, err := os.ReadFile(path + ".copy"); err != nil || bytes.Contains(content, []byte("xylophone")) {
		t.Errorf("the deleted text is still in the store (error %v)", err)
	}
}

// Dropping a corpus leaves gaps among the numbers of the types.
func TestConcordanceSurvivesADroppedCorpus(t *testing.T) {
	w := newWorkspace(t, nil)
	for _, corpus := range []string{"early", "dropped", "late"} {
		w.Run(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500)
			INSERT INTO documents(corpus, text) SELECT ?1, 'We saw ' || ?1 || i || ' today' FROM n`, corpus)
		w.tag(corpus, corpora.TagOptions{})
	}
	testkit.Must(t, corpora.DropCorpus(w.ctx, w.DB.DB, "dropped"))
	w.Run(`INSERT INTO documents(corpus, text) VALUES ('late', 'We saw nothing tagged')`)
	for _, scope := range []string{"early", "late", "SELECT id FROM documents"} {
		for _, pattern := range []string{"saw", "s*w"} {
			w.Want(fmt.Sprintf(`SELECT count(*) > 1499, count(*) - sum(before || ' ' || hit || ' ' || after = text)
				FROM kwic('%s', '%s') JOIN documents ON id = document`, scope, pattern), "1|0")
		}
	}
}
