package shell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/engine/suggest"
	"lsdb/internal/sqlite"
	"lsdb/store"
)

// explain adds a cure to SQLite's refusal of a statement, and points at the place.
func explain(ctx context.Context, db *store.Store, err error, statement string) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	var hint string
	switch problem, name, _ := strings.Cut(failure.Message, ": "); {
	case strings.Contains(name, ";"): // It has its cure already.
	case problem == "unrecognized token" && strings.HasPrefix(name, `"'`):
		err, hint = errors.New("a quote is never closed"), "; within a text, write ' twice"
	case problem == "incomplete input":
		hint = "; the statement ends too early, so check its brackets and quotes"
	case problem == "no such table":
		hint = hintOr(name, slices.Concat(db.TableNames(ctx), FunctionNames(ctx, db)), "; .tables lists them")
	case problem == "no such function":
		hint = hintOr(name, FunctionNames(ctx, db), "; .help lists lsdb's functions")
	case problem == "no such column" && !strings.Contains(name, "single-quotes"):
		hint = hintOr(name[strings.LastIndexByte(name, '.')+1:], ColumnNames(ctx, db, statement), "")
	}
	return fmt.Errorf("%w%s%s", err, hint, pointAt(statement, failure.Offset))
}

// hintOr suggests a valid name if one is near, as a far one would only mislead.
func hintOr(typed string, valid []string, otherwise string) string {
	near := slices.DeleteFunc(valid, func(name string) bool {
		distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name))
		return distance == 0 || distance > (len(typed)+2)/3
	})
	if len(near) == 0 {
		return otherwise
	}
	return suggest.Hint(typed, near)
}

// pointAt quotes the line around an offset, with a caret under it.
func pointAt(statement string, offset int) string {
	const shown = 36
	if offset < 0 || offset >= len(statement) {
		return ""
	}
	before := []rune(statement[strings.LastIndexByte(statement[:offset], '\n')+1 : offset])
	after, _, _ := strings.Cut(statement[offset:], "\n")
	if len(before) > shown {
		before = append([]rune("…"), before[len(before)-shown:]...)
	}
	lead := console.EscapeLine(strings.ReplaceAll(string(before), "\t", " "))
	return fmt.Sprintf("\n  %s%s\n  %*s^", lead, console.Cut(console.EscapeLine(strings.TrimSpace(after)), shown), console.Width(lead), "")
}
