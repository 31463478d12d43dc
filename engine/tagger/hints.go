package tagger

// A hint packs what untagged text says of a word: its cluster of words with
// like neighbours, and above that how common and how often capitalised it is.
const (
	clusterBits = 12
	clusterMask = 1<<clusterBits - 1
)

// Hints is what untagged text says of words.
type Hints struct{ table table }
