// Package manual writes the function reference from the declarations. Its
// tests keep that page current and run every example in the manual.
package manual

import (
	"cmp"
	"fmt"
	"maps"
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
	seen := seenRows{}
	for _, name := range names {
		fmt.Fprintf(&page, "\n## %s\n", name)
		for _, function := range forms[name] {
			writeFunction(&page, function, seen)
		}
	}
	return page.String()
}

// seenRows maps an option or column, with its help, to the function that first had it.
type seenRows map[[2]string]string

// write makes a table of terms, but only names those that an earlier function shares in number.
func (seen seenRows) write(page *strings.Builder, function, heading string, rows [][]string) {
	const many = 5
	shared := map[string][]string{}
	for _, row := range rows {
		key := [2]string(row)
		seen[key] = cmp.Or(seen[key], function)
		term, _, _ := strings.Cut(strings.Trim(row[0], "`"), "=")
		shared[seen[key]] = append(shared[seen[key]], code(term))
	}
	maps.DeleteFunc(shared, func(_ string, terms []string) bool { return len(terms) < many })
	delete(shared, function)
	if own := slices.DeleteFunc(rows, func(row []string) bool { return shared[seen[[2]string(row)]] != nil }); len(own) > 0 {
		writeTable(page, []string{heading, "Meaning"}, own)
	}
	for _, owner := range slices.Sorted(maps.Keys(shared)) {
		fmt.Fprintf(page, "\n%ss as for [`%s`](#%[2]s): %s.\n", heading, owner, strings.Join(shared[owner], ", "))
	}
}

func writeFunction(page *strings.Builder, f sqlfuncs.Function, seen seenRows) {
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
	seen.write(page, f.Name, "Argument", arguments)
	seen.write(page, f.Name, "Option", options)
	seen.write(page, f.Name, "Column", columns)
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
