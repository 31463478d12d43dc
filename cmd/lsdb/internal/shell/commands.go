package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"lsdb/engine/suggest"
	"lsdb/internal/sqlite"
	"lsdb/internal/words"
)

// Commands lists the dot commands, in the order that .help shows them.
func Commands() []Command {
	return []Command{
		importCommand(),
		exportCommand(),
		corpusCommand(),
		tagCommand(),
		plotCommand(),
		cacheCommand(),
		tablesCommand(),
		schemaCommand(),
		modeCommand(),
		onceCommand(),
		timerCommand(),
		paramCommand(),
		readCommand(),
		openCommand(),
		backupCommand(),
		initCommand(),
		helpCommand(),
		quitCommand(),
	}
}

// Command declares a dot command. Parsing, .help and completion come from it.
type Command struct {
	// Name is without the dot.
	Name string
	// Summary is one line, and Details any more that .help NAME should say.
	Summary, Details string
	// Example is a script that runs on a new store in an empty folder. A test runs it.
	Example string
	// New returns a pointer to a struct whose kong tags declare the arguments and
	// flags. It is an Action, or else each of its `cmd:""` fields is.
	New func() Grammar
	// Split cuts the arguments into words, if words.Split will not do.
	Split func(arguments string) ([]string, error)
}

// Grammar is a pointer to a struct with kong tags.
type Grammar any

// Action is a command with its arguments filled in.
type Action interface {
	Run(ctx context.Context, s *Session) error
}

// CommandNames lists the commands without their dots.
func CommandNames() (names []string) {
	for _, command := range Commands() {
		names = append(names, command.Name)
	}
	return names
}

// FindCommand takes a name, or like sqlite3 any start of one that no other shares.
func FindCommand(name string) (Command, error) {
	if name = strings.ToLower(name); name == "exit" {
		name = "quit"
	}
	matches := slices.DeleteFunc(Commands(), func(c Command) bool { return !strings.HasPrefix(c.Name, name) })
	if at := slices.IndexFunc(matches, func(c Command) bool { return c.Name == name }); at >= 0 {
		return matches[at], nil
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	return Command{}, fmt.Errorf("there is no command .%s (.help lists them)%s", name, suggest.Hint(name, CommandNames()))
}

// Parser reads the command's arguments and flags.
func (c Command) Parser() (*kong.Kong, error) {
	return kong.New(c.New(), kong.Name("."+c.Name), kong.NoDefaultHelp())
}

func (s *Session) runCommand(ctx context.Context, line string) error {
	name, arguments := cutWord(strings.TrimRight(line[1:], "; \t"))
	command, err := FindCommand(name)
	if err != nil {
		return err
	}
	action, err := command.parse(arguments)
	if err != nil {
		return err
	}
	return s.step(ctx, func() error { return action.Run(ctx, s) })
}

func (c Command) parse(arguments string) (Action, error) {
	if c.Split == nil {
		c.Split = words.Split
	}
	args, err := c.Split(arguments)
	if err != nil {
		return nil, err
	}
	for i, arg := range args {
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(arg, "~/") {
			args[i] = home + arg[1:]
		}
	}
	parser, err := c.Parser()
	if err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(args)
	if failure, ok := errors.AsType[*kong.ParseError](err); ok {
		return nil, fmt.Errorf("%w\n  the form is %s\n  put quotes around a word that has spaces; .help %s tells more",
			err, strings.Join(c.usage(failure.Context.Selected(), parser), " or "), c.Name)
	} else if err != nil {
		return nil, err
	}
	node := parsed.Selected()
	if node == nil {
		node = parser.Model.Node
	}
	return node.Target.Addr().Interface().(Action), nil
}

// usage spells out the forms of the command, or only that of one subcommand.
func (c Command) usage(only *kong.Node, parser *kong.Kong) (forms []string) {
	for _, node := range Actions(parser) {
		if only != nil && node != only {
			continue
		}
		form := strings.TrimSpace("." + c.Name + " " + node.Path())
		for _, argument := range node.Positional {
			name := strings.ToUpper(argument.Name)
			if argument.IsCumulative() {
				name += "..."
			}
			if !argument.Required {
				name = "[" + name + "]"
			}
			form += " " + name
		}
		forms = append(forms, form)
	}
	return forms
}

// Actions lists a command's subcommands, or the command itself if it has none.
func Actions(parser *kong.Kong) []*kong.Node {
	if len(parser.Model.Children) > 0 {
		return parser.Model.Children
	}
	return []*kong.Node{parser.Model.Node}
}

// cutWord splits a text after its first word.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// SplitBeforeQuery is a Command.Split for a command that ends with SQL. From a
// bare SELECT, WITH or VALUES after the first word, the rest of the line is one word, as typed.
func SplitBeforeQuery(arguments string) ([]string, error) {
	for _, rest := cutWord(arguments); rest != ""; _, rest = cutWord(rest) {
		word, after := cutWord(rest)
		if after == "" && !strings.Contains(word, "(") || strings.HasPrefix(word, "--") ||
			!sqlite.StartsQuery(rest) {
			continue
		}
		// An error means that the keyword is within quotes.
		if before, err := words.Split(strings.TrimSuffix(arguments, rest)); err == nil {
			return append(before, rest), nil
		}
	}
	return words.Split(arguments)
}
