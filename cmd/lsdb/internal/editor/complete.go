package editor

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/cmd/lsdb/internal/render"
	"lsdb/cmd/lsdb/internal/shell"
	"lsdb/internal/sqlite"
	"lsdb/sqlfuncs"
	"lsdb/store"
)

// completion is what may replace the prefix that ends at the cursor.
type completion struct {
	prefix     string
	candidates []string
}

// complete looks at the text before and after the cursor.
func complete(ctx context.Context, s *shell.Session, before, after string) (c completion) {
	// The connection is the session's own, so With cannot fail.
	_ = s.With(ctx, func(ctx context.Context, db *store.Store) error {
		names := schema{tables: db.TableNames(ctx), functions: shell.FunctionNames(ctx, db), columns: shell.ColumnNames(ctx, db, before+after)}
		if line := strings.TrimLeft(before, " "); strings.HasPrefix(line, ".") && !holdsQuery(line) {
			c = names.inCommand(line)
		} else {
			c = names.inSQL(before)
		}
		return nil
	})
	c.candidates = slices.DeleteFunc(c.candidates, func(candidate string) bool {
		return !strings.HasPrefix(strings.ToLower(candidate), strings.ToLower(c.prefix)) || console.EscapeLine(candidate) != candidate
	})
	slices.Sort(c.candidates)
	c.candidates = slices.Compact(c.candidates)
	return c
}

func holdsQuery(line string) bool { return strings.Contains(strings.ToUpper(line), " SELECT ") }

// schema holds the names that the store offers.
type schema struct{ tables, functions, columns []string }

func (names schema) inCommand(line string) completion {
	start := strings.LastIndexByte(line, ' ') + 1
	c, typed := completion{prefix: line[start:]}, strings.Fields(line[:start])
	if len(typed) == 0 {
		for _, name := range shell.CommandNames() {
			c.candidates = append(c.candidates, "."+name)
		}
		return c
	}
	command, err := shell.FindCommand(typed[0][1:])
	if err != nil {
		return c
	}
	parser, err := command.Parser()
	if err != nil {
		return c
	}
	node, typed := parser.Model.Node, typed[1:]
	for _, child := range parser.Model.Children {
		if len(typed) == 0 {
			c.candidates = append(c.candidates, child.Name)
		} else if node == parser.Model.Node && child.Name == typed[0] {
			node = child
		}
	}
	if node != parser.Model.Node {
		typed = typed[1:]
	}
	position := len(typed)
	for _, flag := range node.Flags {
		if strings.HasPrefix(c.prefix, "-") {
			c.candidates = append(c.candidates, "--"+flag.Name)
		} else if slices.Contains(typed, "--"+flag.Name) {
			if position--; !flag.IsBool() {
				position--
			}
		}
	}
	if len(node.Positional) == 0 || len(c.candidates) > 0 {
		return c
	}
	switch argument := node.Positional[max(0, min(position, len(node.Positional)-1))]; {
	case argument.Enum != "":
		c.candidates = argument.EnumSlice()
	case command.Name == "help":
		c.candidates = shell.CommandNames()
		for _, function := range sqlfuncs.Catalog() {
			c.candidates = append(c.candidates, function.Name)
		}
	case argument.Name == "format":
		c.candidates = render.Formats()
	case argument.Name == "file", strings.HasPrefix(argument.Name, "path"):
		c.candidates = paths(c.prefix)
	default:
		c.candidates = names.tables
	}
	return c
}

// paths lists the folder that a typed path is in.
func paths(typed string) (found []string) {
	folder, name := filepath.Split(typed)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // An unreadable folder has nothing to offer.
	for _, entry := range entries {
		switch {
		case strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(name, "."):
		case entry.IsDir():
			found = append(found, folder+entry.Name()+"/")
		default:
			found = append(found, folder+entry.Name())
		}
	}
	return found
}

// call is a bracket that is open at the cursor.
type call struct {
	function string
	argument int
}

func (names schema) inSQL(before string) completion {
	calls := []call{{}}
	var previous, last string // the last two tokens that are not space
	for token := range shell.Tokens(before) {
		switch top := len(calls) - 1; token {
		case " ", "\n", "\t":
			continue
		case "(":
			calls = append(calls, call{function: strings.ToLower(last)})
		case ")":
			calls = calls[:max(1, top)]
		case ",":
			calls[top].argument++
		}
		previous, last = last, token
	}
	if open := len(last) == 1 || last != "" && last[0] != last[len(last)-1]; open && last[0] == '\'' {
		return names.inText(calls[len(calls)-1], last[1:])
	} else if open && last[0] == '"' {
		c := completion{prefix: last}
		for _, name := range slices.Concat(names.tables, names.columns) {
			c.candidates = append(c.candidates, sqlite.Quote(name))
		}
		return c
	}
	c := completion{prefix: before[len(strings.TrimRightFunc(before, shell.IsNameRune)):]}
	if c.prefix == "" {
		previous = last
	}
	switch strings.ToUpper(previous) {
	case ".":
		c.candidates = quoteAll(names.columns)
	case "FROM", "JOIN", "INTO", "UPDATE", "TABLE":
		c.candidates = quoteAll(names.tables)
		for _, function := range sqlfuncs.Catalog() {
			if len(function.Columns) > 0 {
				c.candidates = append(c.candidates, function.Name)
			}
		}
	default:
		c.candidates = slices.Concat(quoteAll(names.columns), quoteAll(names.tables), names.functions, shell.Keywords())
	}
	return c
}

// quoteAll quotes the names that need it.
func quoteAll(names []string) (quoted []string) {
	for _, name := range names {
		if strings.TrimFunc(name, shell.IsNameRune) != "" || slices.Contains(shell.Keywords(), strings.ToUpper(name)) {
			name = sqlite.Quote(name)
		}
		quoted = append(quoted, name)
	}
	return quoted
}

// inText completes within the quotes of an argument: a source, a column, or an option and its value.
func (names schema) inText(at call, text string) completion {
	word := text[strings.LastIndexByte(text, ' ')+1:]
	key, _, hasValue := strings.Cut(word, "=")
	c := completion{prefix: word[strings.LastIndexAny(word, "=,")+1:]}
	for _, function := range sqlfuncs.Catalog() {
		switch {
		case function.Name != at.function:
		case at.argument >= len(function.Args):
			for _, option := range function.Options {
				if !hasValue {
					c.candidates = append(c.candidates, option.Key+"=")
				} else if option.Key == key && len(option.Choices) > 0 {
					c.candidates = append(c.candidates, option.Choices...)
				} else if option.Key == key && option.Default == "" {
					c.candidates = append(c.candidates, names.columns...)
				}
			}
		case function.Args[at.argument].Name == "source":
			c.candidates = names.tables
		case function.Args[at.argument].Name == "target":
			c.candidates = names.columns
		}
	}
	return c
}
