package builtin

import (
	_ "embed" // for the fit
	"sync"

	"lsdb/engine/simplify"
)

//go:embed models/simplifier.fit
var simplifierFit []byte

// Simplifier returns the English simplifier.
var Simplifier = sync.OnceValues(func() (*simplify.Model, error) { return simplify.Decode(simplifierFit) })
