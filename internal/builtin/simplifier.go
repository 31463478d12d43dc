package builtin

import (
	_ "embed" // for the fits
	"sync"

	"lsdb/engine/simplify"
)

var (
	//go:embed models/simplifier.fit
	simplifierFit []byte
	//go:embed models/usage.fit
	usageFit []byte
)

// Usage returns what goes with each English word.
var Usage = sync.OnceValues(func() (*simplify.Usage, error) { return simplify.DecodeUsage(usageFit) })

// Simplifier returns the English simplifier.
var Simplifier = sync.OnceValues(func() (*simplify.Model, error) { return simplify.Decode(simplifierFit) })
