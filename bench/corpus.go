package main

import (
	"bufio"
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"lsdb/corpora"
)

// usualCorpusWords is a tenth of the corpus on which the queries meet quanteda.
const usualCorpusWords = 500_000

func corpusCases() []Case {
	const concordance = "SELECT count(*), sum(length(before) + length(hit) + length(after)) FROM kwic('c', '%s')"
	return []Case{
		{Name: "corpus: add a table of texts", Prepare: addCorpusJob},
		{Name: "corpus: add CoNLL-U", Prepare: addTreebankJob},
		{Name: "corpus: .tag", Prepare: tagCorpusJob},
		besideQuanteda("concordance of a rare word", fmt.Sprintf(concordance, "serendipity"), ""),
		besideQuanteda(`concordance of "the"`, fmt.Sprintf(concordance, "the"), "the"),
		besideQuanteda(`concordance of "in the * of"`, fmt.Sprintf(concordance, "in the * of"), "in the * of"),
		besideQuanteda("all bigrams", "SELECT count(*), sum(count), sum(length(ngram)) FROM ngrams('c', 2)", "bigrams"),
		corpusQuery("CQL concordance", fmt.Sprintf(concordance, `[upos="ADJ"]+ [upos="NOUN"]`)),
		corpusQuery("collocations", "SELECT count(*) FROM collocations('c', 'city')"),
		corpusQuery("keywords", "SELECT count(*) FROM keywords('SELECT id FROM documents WHERE id % 4 = 0', 'c')"),
		corpusQuery("tfidf", "SELECT count(*), sum(tfidf) FROM tfidf('c')"),
		corpusQuery("search_documents", "SELECT document, snippet FROM search_documents('c', 'river NEAR(old city)')"),
	}
}

// writeCorpus writes documents of running English, one to a line, with so many
// words between spaces. Its sources last for about 4.7 million, and then repeat.
func writeCorpus(e *Env, words int) string {
	const shortestDocument = 1000 // bytes
	files := []string{"wiki_doc_pairs", "onestop_texts", "wikisplit_pairs", "wiki_sentence_pairs", "onestop_sentence_pairs"}
	return e.Write("corpus.tsv", func(w *bufio.Writer) {
		fmt.Fprint(w, "text\nIt was serendipity.")
		for i, size := 0, 0; words > 0; i++ {
			content, err := os.ReadFile(e.Data("simplicity", files[i%len(files)]+".tsv"))
			must(err)
			for cell := range strings.FieldsFuncSeq(string(content), func(r rune) bool { return r == '\t' || r == '\n' }) {
				if spaces := strings.Count(cell, " "); spaces >= 8 && !strings.ContainsRune(cell, 0) && words > 0 {
					if size >= shortestDocument {
						size = 0
						fmt.Fprint(w, "\n")
					}
					fmt.Fprint(w, " ", strings.ReplaceAll(cell, " <::::>", ""))
					size, words = size+len(cell), words-spaces-1
				}
			}
		}
		fmt.Fprint(w, "\n")
	})
}

func addCorpusCommand(path string) string {
	return fmt.Sprintf(".corpus add c '%s' --text text --quote off", path)
}

func corpusSize(words int) string { return fmt.Sprintf("%.1fM words", float64(words)/1e6) }

func addCorpusJob(e *Env) Job {
	path := writeCorpus(e, e.Scale*usualCorpusWords)
	options := corpora.AddOptions{TextColumn: "text", TableOptions: corpora.TableOptions{Quote: "off"}}
	return Job{Size: corpusSize(e.Scale * usualCorpusWords), Commands: []string{addCorpusCommand(path)}, Go: addCorpusInGo(path, options)}
}

func addCorpusInGo(path string, options corpora.AddOptions) func(context.Context, *sql.DB) error {
	return func(ctx context.Context, db *sql.DB) error {
		_, err := corpora.AddCorpus(ctx, db, "c", []string{path}, options)
		return err
	}
}

func addTreebankJob(e *Env) Job {
	const trainWords = 204_578
	treebank, err := os.ReadFile(e.Data("treebanks", "UD_English-EWT", "en_ewt-ud-train.conllu"))
	must(err)
	path := e.Write("treebank.conllu", func(w *bufio.Writer) {
		for range e.Scale {
			_, _ = w.Write(treebank) // Flush reports an error
		}
	})
	return Job{Size: corpusSize(e.Scale * trainWords), Commands: []string{".corpus add c '" + path + "'"}, Go: addCorpusInGo(path, corpora.AddOptions{})}
}

func tagCorpusJob(e *Env) Job {
	e.Run(addCorpusCommand(writeCorpus(e, e.Scale*usualCorpusWords)))
	return Job{Size: corpusSize(e.Scale * usualCorpusWords), Commands: []string{".tag c"}, Go: func(ctx context.Context, db *sql.DB) error {
		_, err := corpora.Tag(ctx, db, "c", corpora.TagOptions{})
		return err
	}}
}

func taggedCorpus(e *Env, words int) {
	e.Once(fmt.Sprint("corpus", words), func() { e.Run(addCorpusCommand(writeCorpus(e, words)), ".tag c") })
}

func corpusQuery(name, query string) Case {
	return Case{Name: "corpus: " + name, Prepare: func(e *Env) Job {
		taggedCorpus(e, e.Scale*usualCorpusWords)
		return Job{Size: corpusSize(e.Scale * usualCorpusWords), SQL: query}
	}}
}

// besideQuanteda is a query on 5 million words. The peer has its tokens in memory before it is timed.
func besideQuanteda(name, query, peerJob string) Case {
	const words = 10 * usualCorpusWords
	return Case{Name: "corpus: " + name, FixedSize: true, Prepare: func(e *Env) Job {
		taggedCorpus(e, words)
		job := Job{Size: corpusSize(words), SQL: query}
		if peerJob != "" {
			job.Peers = []Peer{R("quanteda", "quanteda.R", writeCorpus(e, words), filepath.Join(e.shared, "tokens.rds"), peerJob)}
		}
		return job
	}}
}
