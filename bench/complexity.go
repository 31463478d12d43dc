package main

import (
	"fmt"
	"strconv"
	"strings"
)

// pairSentences is how many sentences the Wikipedia pairs hold.
const pairSentences = 2 * 11828

func complexityCases() []Case {
	const pairOptions = "'complex=complex simple=simple split=split group=group'"
	return []Case{
		onSentences("score sentences", 4, "SELECT avg(complexity(text)) FROM texts", "score"),
		onSentences("score sentences with your own model", 4, "SELECT avg(complexity(text, 'model=own')) FROM texts", "score"),
		onSentences("classify", 4, "SELECT sum(classify('own', text) = 'simple') FROM texts", "score"),
		onSentences("score as a table", 4, "SELECT avg(c.complexity) FROM texts, complexity(text) c", ""),
		onSentences("explain_complexity", 1, "SELECT sum(contribution) FROM texts, explain_complexity(text)", ""),
		onSentences("readability formulas", 4, "SELECT avg(flesch), avg(smog) FROM texts, text_features(text)", "flesch"),
		onSentences("text_features with tags", 1, "SELECT avg(flesch), avg(noun_share) FROM texts, text_features(text)", ""),
		onSentences("simplify", 1, "SELECT sum(length(simplify(text))) FROM texts", ""),
		onPairs("train_classifier on sentences", "sentence", "SELECT test_accuracy FROM train_classifier('pairs', "+pairOptions+")", "train"),
		onPairs("train_classifier on documents", "doc", "SELECT test_accuracy FROM train_classifier('pairs', "+pairOptions+")", "train"),
		onPairs("train_simplifier", "sentence", "SELECT substitutions FROM train_simplifier('pairs', 'split=split')", ""),
		onPairs("align_sentences", "doc", "SELECT count(*) FROM pairs, align_sentences(complex, simple)", ""),
		onPairs("sari", "sentence", "SELECT sari(complex, simple, complex, simple) FROM pairs", ""),
		onPairs("bleu", "sentence", "SELECT bleu(complex, simple) FROM pairs", "bleu"),
	}
}

func importPairs(e *Env, unit string) (path string) {
	path = e.Data("simplicity", "wiki_"+unit+"_pairs.tsv")
	e.Run(fmt.Sprintf(".import '%s' pairs", path))
	return path
}

func textPeers(job, path string, copies int) []Peer {
	name := "scikit-learn"
	switch job {
	case "":
		return nil
	case "bleu":
		name = "NLTK"
	case "flesch":
		name = "Python, by regular expressions"
	}
	return []Peer{Python(name, "text_scores.py", job, path, strconv.Itoa(copies))}
}

// onSentences runs a query over copies of every sentence of the pairs.
func onSentences(name string, copies int, query, peerJob string) Case {
	return Case{Name: "complexity: " + name, Prepare: func(e *Env) Job {
		path := importPairs(e, "sentence")
		e.Run(fmt.Sprintf(`CREATE TABLE texts AS SELECT text FROM generate_series(1, %d),
			(SELECT complex AS text FROM pairs UNION ALL SELECT simple FROM pairs)`, copies*e.Scale))
		if strings.Contains(query, "own") {
			e.Run(`INSERT INTO models(name, fit) SELECT 'own', fit FROM train_classifier('pairs', 'complex=complex simple=simple split=split')`)
		}
		return Job{
			Size: fmt.Sprintf("%d sentences", copies*e.Scale*pairSentences), SQL: query, Threads: 1,
			Peers: textPeers(peerJob, path, copies*e.Scale),
		}
	}}
}

func onPairs(name, unit, query, peerJob string) Case {
	return Case{Name: "complexity: " + name, FixedSize: true, Prepare: func(e *Env) Job {
		path := importPairs(e, unit)
		count := strings.Fields(e.Run("SELECT count(*) AS pairs FROM pairs"))[1]
		return Job{Size: count + " pairs", SQL: query, Peers: textPeers(peerJob, path, 1)}
	}}
}
