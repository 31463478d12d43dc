package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// heldOutFold is the fold of OneStopEnglish that no model sees.
const heldOutFold = "4"

// textPair is a harder text and an easier one.
type textPair = [2]string

type gradedText struct {
	text  string
	level float64
}

// simplicity is the corpora of easier and harder English, without the splits that test or compare models.
type simplicity struct {
	wikiDocuments, wikiSentences, wikiSplits, newsSentences []textPair
	// newsArticles has levels 0 to 2, and learnerSentences 1 (A1) to 6 (C2).
	newsArticles, learnerSentences []gradedText
}

func readSimplicity(w *workshop) (*simplicity, error) {
	tables := map[string][]map[string]string{}
	for _, name := range []string{"wiki_doc_pairs", "wiki_sentence_pairs", "wikisplit_pairs", "onestop_texts", "onestop_sentence_pairs", "cefr_sp_wiki"} {
		var err error
		if tables[name], err = w.table("simplicity", name+".tsv"); err != nil {
			return nil, err
		}
	}
	// The two Wikipedia files are split apart, so an article tested in either is left out of both.
	tested := map[string]bool{}
	for _, row := range slices.Concat(tables["wiki_doc_pairs"], tables["wiki_sentence_pairs"]) {
		tested[row["group"]] = tested[row["group"]] || row["split"] == "test"
	}
	pairs := func(name string) (kept []textPair) {
		for _, row := range tables[name] {
			if row["split"] != "test" && row["split"] != "valid" && !tested[row["group"]] {
				kept = append(kept, textPair{untokenize(row["complex"]), untokenize(row["simple"])})
			}
		}
		return kept
	}
	s := &simplicity{wikiDocuments: pairs("wiki_doc_pairs"), wikiSentences: pairs("wiki_sentence_pairs"), wikiSplits: pairs("wikisplit_pairs")}
	var heldOut strings.Builder
	for _, row := range tables["onestop_texts"] {
		if row["fold"] == heldOutFold {
			heldOut.WriteString(untokenize(row["text"]))
		} else {
			s.newsArticles = append(s.newsArticles, gradedText{row["text"], number(row["level"])})
		}
	}
	s.newsSentences = withoutSentencesOf(pairs("onestop_sentence_pairs"), heldOut.String())
	for _, row := range tables["cefr_sp_wiki"] {
		if row["split"] == "train" {
			s.learnerSentences = append(s.learnerSentences, gradedText{untokenize(row["text"]), (number(row["level_a"]) + number(row["level_b"])) / 2})
		}
	}
	return s, nil
}

// withoutSentencesOf drops the pairs that share a run of words with a text. The
// pairs do not name their article, and their punctuation differs from its.
func withoutSentencesOf(pairs []textPair, text string) []textPair {
	const length = 6
	runs := func(text string) (found []string) {
		words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' })
		for i := length; i <= len(words); i++ {
			found = append(found, strings.Join(words[i-length:i], " "))
		}
		return found
	}
	held := map[string]bool{}
	for _, run := range runs(text) {
		held[run] = true
	}
	return slices.DeleteFunc(pairs, func(pair textPair) bool {
		return slices.ContainsFunc(runs(pair[0]+" "+pair[1]), func(run string) bool { return held[run] })
	})
}

// number reads a cell of the public data, which holds no malformed ones.
func number(cell string) float64 {
	value, _ := strconv.ParseFloat(cell, 64)
	return value
}

var (
	treebankMarks = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-lrb-", "(", "-rrb-", ")", "-LSB-", "[", "-RSB-", "]",
			"`` ", `"`, " ''", `"`, `\/`, "/", " <::::>", "")
	})
	spacedMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` ([,.;:!?)%]|'s\b|n't\b)|(\() `) })
	// gluedSentence is where a paragraph break was lost.
	gluedSentence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z]{3}|[0-9]{4}|\))\.([a-z]{2,} |a )`) })
)

// untokenize undoes the spacing and the escapes of tokenised corpora.
func untokenize(text string) string {
	text = spacedMark().ReplaceAllString(treebankMarks().Replace(text), "$1$2")
	return gluedSentence().ReplaceAllString(text, "$1. $2")
}
