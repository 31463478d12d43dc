package classify

import (
	"context"

	"lsdb/engine/fit"
	"lsdb/engine/lexicon"
	"lsdb/engine/maxent"
)

// Method is one way to learn a classifier.
type Method struct {
	// Name is the user's word for it. It is stored in fits.
	Name  string
	Train func(ctx context.Context, examples Examples, options Options) (Scorer, error)
	// Decode reads what the Scorer wrote, and checks it with r.Require.
	Decode func(r *fit.Reader, classes int) Scorer
}

// Scorer is what a Method learns.
type Scorer interface {
	// Probabilities gives one for each class. It is safe for concurrent use.
	Probabilities(ctx context.Context, text string) ([]float64, error)
	Encode(w *fit.Writer)
}

// Examples is the labelled text that a Method learns from.
type Examples struct {
	Texts []string
	// Labels count from 0, and lie below Classes.
	Labels  []int
	Classes int
	// HeldOut marks the texts on which to choose a penalty or when to stop.
	// There may be none.
	HeldOut []bool
}

// Options are the user's choices for a Method.
type Options struct {
	Features Features
	// Penalty is chosen on the held-out texts if it is 0.
	Penalty float64
	Seed    uint64
	Lexicon *lexicon.Lexicon
}

// methods lists the methods, the default first.
func methods() []Method {
	return []Method{
		linearMethod("maxent", maxent.Dual),
		linearMethod("closed_form", maxent.ClosedForm),
		neuralMethod(),
	}
}

// MethodNames lists the names of the methods, the default first.
func MethodNames() []string {
	var names []string
	for _, method := range methods() {
		names = append(names, method.Name)
	}
	return names
}

func findMethod(name string) (Method, bool) {
	for _, method := range methods() {
		if method.Name == name {
			return method, true
		}
	}
	return Method{}, false
}
