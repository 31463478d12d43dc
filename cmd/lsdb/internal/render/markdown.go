package render

import (
	"bufio"
	"fmt"
	"strings"

	"lsdb/corpora/table"
	"lsdb/engine/dataset"
)

// markdown writes a pipe table in which no cell can turn into markup.
type markdown struct {
	out     *bufio.Writer
	names   []string
	escaper *strings.Replacer
	started bool
}

func newMarkdown(out *bufio.Writer, names []string) *markdown {
	return &markdown{out: out, names: names, escaper: strings.NewReplacer(
		`\`, `\\`, "|", `\|`, "*", `\*`, "`", "\\`", "~", `\~`, "<", "&lt;", "&", "&amp;", "](", `]\(`,
		" _", ` \_`, "\r\n", "<br>", "\n", "<br>", "\r", "<br>")}
}

// header waits for the first row, which tells the columns of numbers from the rest.
func (m *markdown) header(row []dataset.Value) {
	m.started = true
	rule := "|"
	for i, name := range m.names {
		m.cell(name)
		if _, numeric := row[i].Number(); numeric {
			rule += "---:|"
		} else {
			rule += "---|"
		}
	}
	fmt.Fprintf(m.out, "|\n%s\n", rule)
}

func (m *markdown) cell(text string) { fmt.Fprintf(m.out, "|%s ", m.escaper.Replace(" "+text)) }

func (m *markdown) Write(row []dataset.Value) error {
	if !m.started {
		m.header(row)
	}
	for _, cell := range row {
		m.cell(string(table.AppendCell(nil, cell)))
	}
	_, err := m.out.WriteString("|\n")
	return err
}

func (m *markdown) Close() error {
	if !m.started {
		m.header(make([]dataset.Value, len(m.names)))
	}
	return m.out.Flush()
}
