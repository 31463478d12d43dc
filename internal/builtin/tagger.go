package builtin

import (
	_ "embed" // for the fit
	"sync"

	"lsdb/engine/tagger"
)

//go:embed models/tagger.fit
var taggerFit []byte

// Tagger returns the English tagger.
var Tagger = sync.OnceValues(func() (*tagger.Model, error) { return tagger.Decode(taggerFit) })
