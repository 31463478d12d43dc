package shell

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"lsdb/engine/suggest"
	"lsdb/sqlfuncs"
)

func helpCommand() Command {
	return Command{
		Name:    "help",
		Summary: "Explain a command or a function, or list them all",
		Example: ".help import",
		New:     func() Grammar { return new(helpAction) },
	}
}

type helpAction struct {
	Name string `arg:"" optional:""`
}

func (a *helpAction) Run(_ context.Context, s *Session) error {
	const widest = 100
	out, screen := s.Canvas()
	p := &page{palette: screen.Palette, width: widest}
	if screen.Width > 0 {
		p.width = min(screen.Width, widest)
	}
	if err := p.topic(strings.ToLower(strings.TrimRight(a.Name, "()"))); err != nil {
		return err
	}
	_, err := io.WriteString(out, strings.TrimPrefix(p.String(), "\n"))
	return err
}

func (p *page) topic(name string) error {
	if name == "" {
		p.overview()
		return nil
	}
	known, found := CommandNames(), false
	for _, function := range sqlfuncs.Catalog() {
		if known = append(known, function.Name); function.Name == name {
			p.function(function)
			found = true
		}
	}
	if found {
		return nil
	}
	command, err := FindCommand(strings.TrimPrefix(name, "."))
	if err != nil {
		return fmt.Errorf("lsdb has no command or function %q (SQLite's own are at sqlite.org/lang.html)%s", name, suggest.Hint(name, known))
	}
	return p.command(command)
}

func (p *page) overview() {
	var entries []entry
	for _, command := range Commands() {
		entries = append(entries, entry{"." + command.Name, command.Summary})
	}
	p.list("Commands", entries)
	for catalog := sqlfuncs.Catalog(); len(catalog) > 0; {
		topic := catalog[0].Topic
		entries = nil
		for _, function := range catalog {
			if function.Topic == topic && !slices.ContainsFunc(entries, func(e entry) bool { return e.term == function.Name }) {
				entries = append(entries, entry{function.Name, FirstSentence(function.Summary)})
			}
		}
		p.list(string(topic), entries)
		catalog = slices.DeleteFunc(catalog, func(f sqlfuncs.Function) bool { return f.Topic == topic })
	}
	p.paragraph(".help NAME tells more, with an example. SQL statements end with a semicolon.")
}

// FirstSentence returns the start of a summary, without its full stop.
func FirstSentence(summary string) string {
	first, _, _ := strings.Cut(strings.Join(strings.Fields(summary), " "), ". ")
	return strings.TrimSuffix(first, ".")
}

func (p *page) command(c Command) error {
	parser, err := c.Parser()
	if err != nil {
		return err
	}
	p.heading(strings.Join(c.usage(nil, parser), "\n"))
	p.paragraph(c.Summary + ". " + c.Details)
	for _, node := range Actions(parser) {
		var flags []entry
		for _, flag := range node.Flags {
			term := "--" + flag.Name
			if !flag.IsBool() {
				term += " " + flag.FormatPlaceHolder()
			}
			flags = append(flags, entry{term, flag.Help})
		}
		if node == parser.Model.Node {
			p.list("Flags", flags)
			continue
		}
		p.heading(c.usage(node, parser)[0])
		p.indented(2, node.Help)
		p.entries(flags)
	}
	p.example(c.Example)
	return nil
}

func (p *page) function(f sqlfuncs.Function) {
	p.heading(fmt.Sprintf("%s, %s function", f.Usage, f.Kind))
	p.paragraph(f.Summary)
	var arguments, options, columns []entry
	for _, argument := range f.Args {
		arguments = append(arguments, entry{argument.Name, argument.Help})
	}
	for _, option := range f.Options {
		options = append(options, entry{option.Usage(), option.Help})
	}
	for _, column := range f.Columns {
		if column.Hidden {
			column.Help += " (left out of *)"
		}
		columns = append(columns, entry{column.Name, column.Help})
	}
	p.list("Arguments", arguments)
	p.list("Options", options)
	p.list("Columns", columns)
	p.example(f.Example)
}
