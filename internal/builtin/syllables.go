package builtin

import (
	_ "embed" // for the fit
	"sync"

	"lsdb/engine/wordform"
)

//go:embed models/syllables.fit
var syllablesFit []byte

// Syllables returns the English syllable counter.
var Syllables = sync.OnceValues(func() (*wordform.Syllables, error) { return wordform.DecodeSyllables(syllablesFit) })
