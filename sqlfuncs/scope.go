package sqlfuncs

import (
	"context"

	"lsdb/engine/concord"
	"lsdb/internal/builtin"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/store"
)

var scopeArg = fn.Arg{Name: "scope", Help: "A corpus's name, or a table, view or query that returns document ids or (document, sentence) pairs."}

// openScope resolves the scope that an argument gives. Scanning it tags, with
// the built-in model, any document that has no stored tags.
func openScope(c *fn.Call, arg int) (*store.Scope, error) {
	text, err := c.Name(arg)
	if err != nil {
		return nil, err
	}
	scope, err := c.Store.OpenScope(c.Ctx, text)
	if err != nil {
		return nil, err
	}
	scope.Annotate = func(ctx context.Context, texts []concord.Text, consume func(*concord.Batch) error) error {
		model, err := builtin.Tagger()
		if err != nil {
			return err
		}
		return concord.Annotate(ctx, model, texts, consume)
	}
	return scope, nil
}
