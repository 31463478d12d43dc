package main

import "fmt"

func neuralCases() []Case {
	return []Case{
		{Name: "neural: train_classifier", FixedSize: true, Prepare: func(e *Env) Job {
			importSentencePairs(e)
			return Job{Size: "9,479 pairs", SQL: "SELECT test_accuracy FROM " + neuralTraining}
		}},
		{Name: "neural: classify", FixedSize: true, Prepare: func(e *Env) Job {
			importSentencePairs(e)
			e.Run("INSERT INTO models(name, fit) SELECT 'net', fit FROM " + neuralTraining)
			return Job{Size: "11,828 sentences", SQL: "SELECT count(classify('net', simple)) FROM pairs"}
		}},
		besideGensim("cbow", 1), besideGensim("cbow", 2),
		besideGensim("skipgram", 1), besideGensim("skipgram", 2),
		withVectors("embed", "SELECT count(embed('v', text)) FROM documents"),
		withVectors("similar_words, 100 words", "SELECT count(*) FROM similar_words('v', 'city', 'top=100') a, similar_words('v', a.word) b"),
		withVectors("embed and cosine", "SELECT max(cosine(embed('v', text), (SELECT embed('v', 'river')))) FROM documents"),
	}
}

const neuralTraining = "train_classifier('pairs', 'complex=complex simple=simple split=split method=neural')"

func importSentencePairs(e *Env) {
	e.Run(".import '" + e.Data("simplicity", "wiki_sentence_pairs.tsv") + "' pairs")
}

// besideGensim trains on tagged text, whose sentences the peer has in memory before it is timed.
func besideGensim(method string, threads int) Case {
	const query = `SELECT length(fit) FROM train_embeddings('c', 'min_count=5 method=%s')`
	return Case{Name: fmt.Sprintf("neural: train_embeddings, %s, threads=%d", method, threads), Prepare: func(e *Env) Job {
		taggedCorpus(e, e.Scale*usualCorpusWords)
		return Job{
			Size: corpusSize(e.Scale * usualCorpusWords), SQL: fmt.Sprintf(query, method), Threads: threads,
			Peers: []Peer{Python("gensim", "word2vec.py", e.Store(), method, fmt.Sprint(threads))},
		}
	}}
}

func withVectors(name, query string) Case {
	return Case{Name: "neural: " + name, Prepare: func(e *Env) Job {
		e.Once("vectors", func() {
			taggedCorpus(e, e.Scale*usualCorpusWords)
			e.Run("INSERT INTO models(name, fit) SELECT 'v', fit FROM train_embeddings('c', 'min_count=5')")
		})
		return Job{Size: corpusSize(e.Scale * usualCorpusWords), SQL: query}
	}}
}
