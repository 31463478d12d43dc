package main

import (
	"bufio"
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"lsdb/engine/segment"
	"lsdb/engine/tagger"
	"lsdb/internal/builtin"
)

// usualTaggedWords is the words between spaces in the usual text to tag.
const usualTaggedWords = 500_000

func taggingCases() []Case {
	cases := []Case{
		{Name: "tagging: engine, given words", Prepare: func(e *Env) Job { return taggerEngineJob(e, true) }},
		{Name: "tagging: engine, raw text", Prepare: func(e *Env) Job { return taggerEngineJob(e, false) }},
		textQuery("pos_tag", "SELECT count(upos), count(lemma), sum(length(word)) FROM documents, pos_tag(text)"),
		textQuery("pos_tag as a scalar", "SELECT sum(length(pos_tag(text))) FROM documents"),
		textQuery("tokenize", "SELECT count(word) FROM documents, tokenize(text)"),
		textQuery("split_sentences", "SELECT count(sentence_text) FROM documents, split_sentences(text)"),
		textQuery("noun_phrases", "SELECT count(phrase) FROM documents, noun_phrases(text)"),
		textQuery("stem", "SELECT count(stem(word)) FROM documents, tokenize(text)"),
		textQuery("syllables", "SELECT sum(syllables(word)) FROM documents, tokenize(text)"),
		treebankQuery("evaluate_tagger", "SELECT * FROM evaluate_tagger('ewt')"),
	}
	for _, method := range []tagger.Method{tagger.Maxent, tagger.ClosedForm, tagger.HMM, tagger.Unigram} {
		cases = append(cases, treebankQuery("train_tagger, "+string(method),
			fmt.Sprintf("SELECT length(fit) FROM train_tagger('ewt', 'method=%s')", method)))
	}
	return cases
}

// taggerEngineJob tags on one thread. Each run starts with a tagger that has met no words.
func taggerEngineJob(e *Env, givenWords bool) Job {
	path := writeCorpus(e, e.Scale*usualTaggedWords)
	content, err := os.ReadFile(path)
	must(err)
	documents := strings.Split(string(content), "\n")
	var splitter segment.Splitter
	var sentences [][]segment.Word
	tokens := 0
	tokenized := e.Write("tokenized.txt", func(w *bufio.Writer) {
		for _, document := range documents {
			for sentence := range splitter.Sentences(document) {
				if tokens += len(sentence.Words); givenWords {
					sentences = append(sentences, append([]segment.Word(nil), sentence.Words...))
				}
				for _, word := range sentence.Words {
					fmt.Fprint(w, word.Text, " ")
				}
				fmt.Fprintln(w)
			}
		}
	})
	model, err := builtin.Tagger()
	must(err)
	job := Job{Size: fmt.Sprintf("%.2fM tokens", float64(tokens)/1e6), InMemory: true}
	if givenWords {
		job.Peers = []Peer{prosePeer("given", tokenized)}
		job.Go = func(context.Context, *sql.DB) error {
			t := model.NewTagger()
			for _, words := range sentences {
				t.Tag(words)
			}
			return nil
		}
		return job
	}
	job.Peers = []Peer{prosePeer("raw", path)}
	job.Go = func(context.Context, *sql.DB) error {
		t := model.NewTagger()
		for _, document := range documents {
			for t.Reset(document); t.Next() != nil; {
				continue
			}
		}
		return nil
	}
	return job
}

func prosePeer(mode, path string) Peer {
	return Peer{Name: "prose v3", Command: []string{"go", "run", "-C", filepath.Join("bench", "peers", "prose"), ".", mode, path}, SelfTimed: true}
}

func textQuery(name, query string) Case {
	return Case{Name: "tagging: " + name, Prepare: func(e *Env) Job {
		words := e.Scale * usualTaggedWords
		e.Once("texts", func() { e.Run(addCorpusCommand(writeCorpus(e, words))) })
		return Job{Size: corpusSize(words), SQL: query}
	}}
}

func treebankQuery(name, query string) Case {
	return Case{Name: "tagging: " + name, FixedSize: true, Prepare: func(e *Env) Job {
		e.Once("ewt", func() {
			e.Run(".corpus add ewt '" + e.Data("treebanks", "UD_English-EWT", "en_ewt-ud-train.conllu") + "'")
		})
		return Job{Size: "EWT's training split", SQL: query}
	}}
}
