package shell

import (
	"context"
	"fmt"
	"strings"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/store"
)

func tablesCommand() Command {
	return Command{
		Name:    "tables",
		Summary: "List the tables and views",
		Details: "PATTERN is as for LIKE, where % stands for any text.",
		Example: ".tables doc%",
		New:     func() Grammar { return new(tablesAction) },
	}
}

func schemaCommand() Command {
	return Command{
		Name:    "schema",
		Summary: "Show how tables were created",
		Details: "PATTERN is as for LIKE, where % stands for any text.",
		Example: ".schema models",
		New:     func() Grammar { return new(schemaAction) },
	}
}

type tablesAction struct {
	Pattern string `arg:"" optional:""`
}

func (a *tablesAction) Run(ctx context.Context, s *Session) error {
	objects, err := s.objectsLike(ctx, a.Pattern)
	var names []string
	widest := 0
	for _, object := range objects {
		if object.Type == "table" || object.Type == "view" {
			name := console.EscapeLine(qualifiedName(object))
			names, widest = append(names, name), max(widest, console.Width(name))
		}
	}
	// A terminal gets columns, and a program one name a line.
	out, screen := s.Canvas()
	perLine := max(1, screen.Width/(widest+2))
	for i := 0; err == nil && i < len(names); i++ {
		after := strings.Repeat(" ", widest+2-console.Width(names[i]))
		if (i+1)%perLine == 0 || i+1 == len(names) {
			after = "\n"
		}
		_, err = fmt.Fprint(out, names[i], after)
	}
	return err
}

type schemaAction struct {
	Pattern string `arg:"" optional:""`
}

func (a *schemaAction) Run(ctx context.Context, s *Session) error {
	objects, err := s.objectsLike(ctx, a.Pattern)
	for i := 0; err == nil && i < len(objects); i++ {
		_, err = fmt.Fprintf(s.Output(), "%s;\n", objects[i].SQL)
	}
	return err
}

func qualifiedName(object store.Object) string {
	if object.Schema == "main" {
		return object.Table
	}
	return object.Schema + "." + object.Table
}

func (s *Session) objectsLike(ctx context.Context, pattern string) (matching []store.Object, err error) {
	err = s.With(ctx, func(ctx context.Context, db *store.Store) error {
		objects, err := db.Objects(ctx)
		for i := 0; err == nil && i < len(objects); i++ {
			var matched []string
			matched, err = db.Conn.Texts(ctx, "SELECT 1 WHERE ?1 = '' OR ?2 LIKE ?1 OR ?3 LIKE ?1", pattern, objects[i].Table, qualifiedName(objects[i]))
			if matched != nil {
				matching = append(matching, objects[i])
			}
		}
		if err == nil && matching == nil && pattern != "" {
			s.Console.Note(fmt.Sprintf("no table matches %q%s", pattern, hintOr(pattern, db.TableNames(ctx), "")))
		}
		return err
	})
	return matching, err
}
