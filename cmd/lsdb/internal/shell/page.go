package shell

import (
	"fmt"
	"strings"

	"lsdb/cmd/lsdb/internal/console"
)

// page lays out help within a width.
type page struct {
	strings.Builder
	palette console.Palette
	width   int
}

// entry is a term and what it means.
type entry struct{ term, meaning string }

func (p *page) heading(text string) { fmt.Fprintf(p, "\n%s\n", p.palette.Paint(console.Bold, text)) }

func (p *page) paragraph(text string) {
	p.WriteString("\n")
	p.indented(0, text)
}

func (p *page) wrap(indent int, text string) []string {
	return console.Wrap(strings.Join(strings.Fields(text), " "), p.width-indent)
}

func (p *page) indented(indent int, text string) {
	for _, line := range p.wrap(indent, text) {
		fmt.Fprintf(p, "%*s%s\n", indent, "", line)
	}
}

func (p *page) list(title string, entries []entry) {
	if len(entries) > 0 {
		p.heading(title)
		p.entries(entries)
	}
}

func (p *page) entries(entries []entry) {
	// A longer term gets a line to itself.
	const longestTerm = 22
	termWidth := 0
	for _, e := range entries {
		if len(e.term) <= longestTerm {
			termWidth = max(termWidth, len(e.term))
		}
	}
	indent := termWidth + 4
	for _, e := range entries {
		gap := strings.Repeat(" ", max(0, indent-2-len(e.term)))
		if len(e.term) > termWidth {
			gap = "\n" + strings.Repeat(" ", indent)
		}
		meaning := strings.Join(p.wrap(indent, e.meaning), "\n"+strings.Repeat(" ", indent))
		fmt.Fprintf(p, "  %s%s%s\n", p.palette.Paint(console.Cyan, e.term), gap, meaning)
	}
}

func (p *page) example(script string) {
	p.heading("Example")
	for line := range strings.SplitSeq(Highlight(script, p.palette), "\n") {
		fmt.Fprintf(p, "  %s\n", line)
	}
}
