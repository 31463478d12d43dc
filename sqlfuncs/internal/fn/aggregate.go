package fn

import (
	"errors"

	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// Aggregate declares a function of a group of rows.
type Aggregate struct {
	Doc
	// Start returns the state of an empty group.
	Start func() Accumulator
}

// Accumulator is the state of one group.
type Accumulator interface {
	// Add takes a row.
	Add(c *Call) error
	// Result gives the value so far; its call has no arguments. In a window, more rows may follow.
	Result(c *Call, out Result) error
}

// Remover is an Accumulator that also serves in windows whose start moves.
type Remover interface {
	// Remove takes back the oldest row.
	Remove(c *Call) error
}

// Describe implements Function.
func (a *Aggregate) Describe() Description { return a.describe(AggregateKind) }

func (a *Aggregate) register(session *Session) error {
	b := &binding{doc: &a.Doc, session: session}
	start := func() sqlite.Accumulator { return &group{binding: b, state: a.Start()} }
	return a.eachArity(func(arity int) error { return session.store.Conn.CreateAggregate(a.Name, arity, start) })
}

type group struct {
	*binding
	state Accumulator
	call  Call
}

func (g *group) step(args []dataset.Value, step func(*Call) error) error {
	err := g.newCall(&g.call, args)
	if err == nil {
		err = step(&g.call)
	}
	return g.named(err)
}

func (g *group) Add(args []dataset.Value) error { return g.step(args, g.state.Add) }

func (g *group) Remove(args []dataset.Value) error {
	remover, ok := g.state.(Remover)
	if !ok {
		return g.named(errors.New("its window must start at UNBOUNDED PRECEDING"))
	}
	return g.step(args, remover.Remove)
}

func (g *group) Result(out Result) error {
	s := g.session.store
	g.call = Call{Ctx: s.Conn.Context(), Store: s, Options: g.call.Options, binding: g.binding}
	return g.named(g.state.Result(&g.call, out))
}
