package fn

import (
	"errors"

	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// Scalar declares a function that returns one value.
type Scalar struct {
	Doc
	// Deterministic lets SQLite hoist and index calls. Set it only if the result
	// depends on the arguments alone, and so on no model and no source.
	Deterministic bool
	Run           func(c *Call, out Result) error
}

// Describe implements Function.
func (s *Scalar) Describe() Description { return s.describe(ScalarKind) }

func (s *Scalar) register(session *Session) error {
	b := &binding{doc: &s.Doc, session: session}
	var spare *Call // saves an allocation for each row, unless the function calls itself
	run := func(args []dataset.Value, out Result) error {
		c := spare
		if spare = nil; c == nil {
			c = new(Call)
		}
		err := b.newCall(c, args)
		if err == nil {
			err = s.Run(c, out)
		}
		spare = c
		return b.named(err)
	}
	return s.eachArity(func(arity int) error {
		return session.store.Conn.CreateScalar(s.Name, arity, s.Deterministic, run)
	})
}

// eachArity registers every allowed count, so that SQLite refuses others before it runs anything.
func (d *Doc) eachArity(register func(arity int) error) (err error) {
	least, most, repeats := d.arity()
	if repeats {
		return register(sqlite.Variadic)
	}
	for arity := least; arity <= most; arity++ {
		err = errors.Join(err, register(arity))
	}
	return err
}
