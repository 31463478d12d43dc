package tagger

import "testing"

// A fit holds the hashes of these forms, and the English Web Treebank has the pair of marks.
func TestOnlyAnElisionLosesItsOpeningQuote(t *testing.T) {
	for written, want := range map[string]string{"‘tis": "'tis", "’tis": "'tis", "‘": "‘", "‘’": "‘'"} {
		if got := normalize(written); got != want {
			t.Errorf("%q becomes %q, want %q", written, got, want)
		}
	}
}
