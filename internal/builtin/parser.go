package builtin

import (
	_ "embed" // for the fit
	"sync"

	"lsdb/engine/parser"
)

//go:embed models/parser.fit
var parserFit []byte

// Parser returns the English dependency parser.
var Parser = sync.OnceValues(func() (*parser.Model, error) { return parser.Decode(parserFit) })
