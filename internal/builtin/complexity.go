package builtin

import (
	_ "embed" // for the fits
	"sync"

	"lsdb/engine/complexity"
	"lsdb/engine/lexicon"
)

var (
	//go:embed models/lexicon.fit
	lexiconFit []byte
	//go:embed models/complexity.fit
	complexityFit []byte
)

// Lexicon returns the frequency and difficulty of English words.
var Lexicon = sync.OnceValues(func() (*lexicon.Lexicon, error) { return lexicon.Decode(lexiconFit) })

// Complexity returns the English complexity model.
var Complexity = sync.OnceValues(func() (*complexity.Model, error) {
	words, err := Lexicon()
	if err != nil {
		return nil, err
	}
	return complexity.Decode(complexityFit, words)
})
