// Package manual writes the function reference from the declarations. Its
// tests keep that page current and run every example in the manual.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"lsdb/cmd/lsdb/internal/shell"
	"lsdb/sqlfuncs"
)

//go:generate go test . -run Reference -update

const introduction = `# Function reference

<!-- Generated from the declarations in sqlfuncs by "go generate ./cmd/lsdb/internal/manual". -->

In the shell, ` + "`.help NAME`" + ` shows the same text. [Conventions](conventions.md) explains sources, options, fits and
vectors. An option's first or only value is its default, unless that value is in capitals or the text says otherwise.
Each example runs on an empty store.
`

// Reference returns docs/functions.md.
func Reference() string {
	var page strings.Builder
	page.WriteString(introduction)
	forms := map[string][]sqlfuncs.Function{}
	var names []string
	for _, function := range sqlfuncs.Catalog() {
		if forms[function.Name] = append(forms[function.Name], function); len(forms[function.Name]) == 1 {
			names = append(names, function.Name)
		}
	}
	var index [][]string
	for _, name := range names {
		first := forms[name][0]
		index = append(index, []string{string(first.Topic), fmt.Sprintf("[`%s`](#%[1]s)", name), shell.FirstSentence(first.Summary)})
	}
	writeTable(&page, []string{"Topic", "Function", "Job"}, index)
	seen := seenTables{}
	for _, name := range names {
		fmt.Fprintf(&page, "\n## %s\n", name)
		for _, function := range forms[name] {
			writeFunction(&page, function, seen)
		}
	}
	return page.String()
}

// seenTables maps a long table to the function that first had it, so that it is written once.
type seenTables map[string]string

func writeFunction(page *strings.Builder, f sqlfuncs.Function, seen seenTables) {
	fmt.Fprintf(page, "\n`%s`, %s function. %s\n", f.Usage, f.Kind, strings.Join(strings.Fields(f.Summary), " "))
	var arguments, options, columns [][]string
	for _, argument := range f.Args {
		arguments = append(arguments, []string{code(argument.Name), argument.Help})
	}
	for _, option := range f.Options {
		options = append(options, []string{code(option.Usage()), option.Help})
	}
	for _, column := range f.Columns {
		if column.Hidden {
			column.Help += " Left out of `*`."
		}
		columns = append(columns, []string{code(column.Name), column.Help})
	}
	for i, rows := range [][][]string{arguments, options, columns} {
		const long = 8
		heading, key := []string{"Argument", "Option", "Column"}[i], fmt.Sprint(rows)
		if owner := seen[key]; owner != "" && len(rows) >= long {
			fmt.Fprintf(page, "\n%ss: as for [`%s`](#%[2]s).\n", heading, owner)
		} else if len(rows) > 0 {
			seen[key] = f.Name
			writeTable(page, []string{heading, "Meaning"}, rows)
		}
	}
	fmt.Fprintf(page, "\n```sql\n%s\n```\n", f.Example)
}

func code(text string) string { return "`" + text + "`" }

func writeTable(page *strings.Builder, header []string, rows [][]string) {
	page.WriteString("\n")
	for _, row := range slices.Concat([][]string{header, slices.Repeat([]string{"---"}, len(header))}, rows) {
		for _, cell := range row {
			page.WriteString("| " + strings.ReplaceAll(strings.Join(strings.Fields(cell), " "), "|", `\|`) + " ")
		}
		page.WriteString("|\n")
	}
}
