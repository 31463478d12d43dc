package fn

import (
	"fmt"
	"strings"

	"lsdb/engine/suggest"
	"lsdb/store"
)

// explain adds the cure to those of SQLite's messages that concern our functions or a mistyped name.
func explain(s *store.Store, functions []Function, message string) string {
	// usage finds a function's table form, or its other form, and lists the names of that form.
	usage := func(name string, table bool) (usage string, names []string) {
		for _, function := range functions {
			if d := function.Describe(); (d.Kind == TableKind) == table {
				if names = append(names, d.Name); strings.EqualFold(d.Name, name) {
					usage = d.Usage
				}
			}
		}
		return usage, names
	}
	if name, ok := between(message, "'", "' is not a function"); ok {
		if hidden, _ := usage(name, true); hidden != "" {
			return fmt.Sprintf("your table or view %q hides the function of the same name; rename it", name)
		}
	}
	if name, ok := strings.CutPrefix(message, "no such function: "); ok {
		if asTable, _ := usage(name, true); asTable != "" {
			return fmt.Sprintf("%s returns rows; write SELECT * FROM %s", name, asTable)
		}
		_, names := usage(name, false)
		return message + suggest.HintIfClose(name, names)
	}
	if name, ok := strings.CutPrefix(message, "no such table: "); ok {
		if asValue, _ := usage(name, false); asValue != "" {
			return fmt.Sprintf("%s; the function of that name returns one value: write SELECT %s", message, asValue)
		}
		_, names := usage(name, true)
		return message + suggest.HintIfClose(name, append(s.TableNames(s.Conn.Context()), names...))
	}
	for table, prefix := range map[bool]string{true: "too many arguments on ", false: "wrong number of arguments to function "} {
		if name, ok := between(message, prefix, "()"); ok {
			if right, _ := usage(name, table); right != "" {
				return fmt.Sprintf("%s: wrong number of arguments; write %s", name, right)
			}
		}
	}
	return message
}

func between(message, prefix, suffix string) (string, bool) {
	rest, hasPrefix := strings.CutPrefix(message, prefix)
	name, _, hasSuffix := strings.Cut(rest, suffix)
	return name, hasPrefix && hasSuffix
}
