// Package treebank reads the public treebanks for tests.
package treebank

import (
	"os"
	"testing"

	"lsdb/corpora/conllu"
	"lsdb/engine/annotation"
	"lsdb/internal/testkit"
)

// English reads the "train", "dev" or "test" split of the English Web Treebank.
func English(t testing.TB, split string) []*annotation.Document {
	t.Helper()
	return read(t, "UD_English-EWT", "en_ewt-ud-"+split+".conllu")
}

// French reads a split of the Sequoia treebank.
func French(t testing.TB, split string) []*annotation.Document {
	t.Helper()
	return read(t, "UD_French-Sequoia", "fr_sequoia-ud-"+split+".conllu")
}

func read(t testing.TB, folder, name string) []*annotation.Document {
	t.Helper()
	file, err := os.Open(testkit.Data(t, "treebanks", folder, name))
	testkit.Must(t, err)
	defer file.Close()
	documents, err := conllu.ReadAll(file)
	testkit.Must(t, err)
	return documents
}
