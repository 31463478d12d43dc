// Package fn is the one way to declare an SQL function. A declaration is a
// Scalar, an Aggregate or a Table; registration, the checking of arguments and
// options, help, completion and the reference all come from it.
package fn

import (
	"strings"

	"lsdb/sqlfuncs/internal/option"
)

// Topic is the part of the manual that a function belongs to.
type Topic string

// The topics, in the order of the reference.
const (
	Selection Topic = "Model selection"
	Means     Topic = "Tests of means"
	Text      Topic = "Text"
	Corpora   Topic = "Corpora"
	General   Topic = "General"
)

// Kind is the way in which SQL calls a function.
type Kind string

// The three kinds. One name may have a table form as well as one of the others.
const (
	ScalarKind    Kind = "scalar"
	AggregateKind Kind = "aggregate"
	TableKind     Kind = "table"
)

// Doc is what every declaration has.
type Doc struct {
	Name  string
	Topic Topic
	// Summary is a few full sentences. The first stands alone in lists.
	Summary string
	// Args leaves out the options, which come last if there are any.
	Args    []Arg
	Options []option.Declared
	// Example is SQL that runs on an empty store, and whose last statement returns rows.
	Example string
}

// Arg is a positional argument.
type Arg struct {
	Name, Help string
	// Optional arguments come last, in a function with no options.
	Optional bool
	// Repeats lets the last argument of a scalar or aggregate be given many times.
	Repeats bool
}

// Function is a declaration of any kind.
type Function interface {
	Describe() Description
	register(session *Session) error
}

// Description is all that help and the reference say of one form of a function.
type Description struct {
	Name    string
	Kind    Kind
	Topic   Topic
	Usage   string // as in pos_tag(text [, options])
	Summary string
	Args    []Arg
	Options []option.Spec
	Columns []ColumnDoc
	Example string
}

// ColumnDoc describes a column of a table function.
type ColumnDoc struct {
	Name, Type, Help string
	// Hidden columns are left out of *, and so computed only when named.
	Hidden bool
}

func (d *Doc) describe(kind Kind) Description {
	description := Description{
		Name: d.Name, Kind: kind, Topic: d.Topic, Usage: d.usage(),
		Summary: d.Summary, Args: d.Args, Example: strings.TrimSpace(d.Example),
	}
	for _, declared := range d.Options {
		description.Options = append(description.Options, declared.Describe())
	}
	return description
}

func (d *Doc) usage() string {
	var usage strings.Builder
	usage.WriteString(d.Name + "(")
	for i, arg := range d.Args {
		switch {
		case arg.Optional:
			usage.WriteString(" [, " + arg.Name + "]")
		case i > 0:
			usage.WriteString(", " + arg.Name)
		default:
			usage.WriteString(arg.Name)
		}
		if arg.Repeats {
			usage.WriteString(", ...")
		}
	}
	if len(d.Options) > 0 {
		usage.WriteString(" [, options]")
	}
	return usage.String() + ")"
}

// arity returns the least and most arguments, options included, and whether the last repeats.
func (d *Doc) arity() (least, most int, repeats bool) {
	for _, arg := range d.Args {
		if !arg.Optional {
			least++
		}
		repeats = arg.Repeats
	}
	return least, len(d.Args) + min(len(d.Options), 1), repeats
}
