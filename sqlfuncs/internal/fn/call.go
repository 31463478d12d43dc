package fn

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
	"lsdb/internal/sqlite"
	"lsdb/sqlfuncs/internal/option"
	"lsdb/store"
)

// Result takes a function's value: Int, Float, Text, JSON, Blob or Value. It is NULL unless set.
type Result = sqlite.Result

// Call is one call of a function. A scalar or aggregate may not keep it, or Args, after it returns.
type Call struct {
	// Ctx carries cancellation, the thread count and the observer.
	Ctx   context.Context
	Store *store.Store
	// Args are the positional arguments, without the options.
	Args    []dataset.Value
	Options option.Values

	*binding
	uses  func(column string) bool
	notes *report.Notes
}

// binding is a declaration on one connection.
type binding struct {
	doc     *Doc
	session *Session
	// Every row of a query tends to pass the same options.
	lastText    string
	lastOptions option.Values
}

// newCall checks the arguments and parses the options.
func (b *binding) newCall(c *Call, args []dataset.Value) error {
	s := b.session.store
	*c = Call{Ctx: s.Conn.Context(), Store: s, Args: args, binding: b}
	least, most, repeats := b.doc.arity()
	if len(args) < least || len(args) > most && !repeats {
		return fmt.Errorf("wrong number of arguments; write %s", b.doc.usage())
	}
	if len(b.doc.Options) == 0 || len(args) < most {
		return nil
	}
	c.Args = args[:most-1]
	if args[most-1].Kind == dataset.Null {
		return nil
	}
	if text := args[most-1].String(); text != b.lastText {
		options, err := option.Parse(text, b.doc.Options)
		if err != nil {
			return err
		}
		b.lastText, b.lastOptions = text, options
	}
	c.Options = b.lastOptions
	return nil
}

// named starts an error with the function's name, once.
func (b *binding) named(err error) error {
	if err == nil || strings.HasPrefix(err.Error(), b.doc.Name+": ") {
		return err
	}
	return fmt.Errorf("%s: %w", b.doc.Name, err)
}

// Null reports whether an argument is NULL or was not given.
func (c *Call) Null(arg int) bool { return arg >= len(c.Args) || c.Args[arg].Kind == dataset.Null }

// Text returns an argument as text; NULL gives "".
func (c *Call) Text(arg int) string {
	if c.Null(arg) {
		return ""
	}
	return c.Args[arg].String()
}

// Name returns an argument that names something, and so must be a text.
func (c *Call) Name(arg int) (string, error) {
	if strings.TrimSpace(c.Text(arg)) == "" || c.Args[arg].Kind == dataset.Blob {
		return "", c.mustBe(arg, "a name or text in single quotes")
	}
	return c.Text(arg), nil
}

// Float returns an argument that must be a number.
func (c *Call) Float(arg int) (float64, error) {
	if !c.Null(arg) {
		if number, ok := c.Args[arg].Number(); ok {
			return number, nil
		}
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(c.Text(arg)), 64)
	if err != nil || math.IsNaN(number) {
		return 0, c.mustBe(arg, "a number")
	}
	return number, nil
}

// Int returns an argument that must be a whole number.
func (c *Call) Int(arg int) (int, error) {
	if !c.Null(arg) && c.Args[arg].Kind == dataset.Integer {
		return int(c.Args[arg].Int), nil
	}
	number, err := c.Float(arg)
	whole := dataset.RealValue(number).Canonical()
	if err != nil || whole.Kind != dataset.Integer {
		return 0, c.mustBe(arg, "a whole number")
	}
	return int(whole.Int), nil
}

func (c *Call) mustBe(arg int, what string) error {
	got := fmt.Sprintf("%.40q", c.Text(arg))
	if c.Null(arg) {
		got = "NULL"
	} else if c.Args[arg].Kind == dataset.Blob {
		got = "a BLOB"
	}
	return fmt.Errorf("%s must be %s, not %s", c.doc.Args[min(arg, len(c.doc.Args)-1)].Name, what, got)
}

// Uses reports whether the query may read a column of a table function, which
// can then skip the work for the others.
func (c *Call) Uses(column string) bool { return c.uses(column) }

// OpenSource opens the source that an argument gives. The caller closes it.
func (c *Call) OpenSource(arg int) (*store.Source, error) {
	text, err := c.Name(arg)
	if err != nil {
		return nil, err
	}
	return c.Store.OpenSource(c.Ctx, text)
}
