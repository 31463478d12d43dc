package shell

import (
	"cmp"
	"context"
	"io"
	"path/filepath"

	"lsdb/cmd/lsdb/internal/plot"
	"lsdb/corpora/output"
	"lsdb/engine/dataset"
	"lsdb/store"
)

func plotCommand() Command {
	return Command{
		Name:    "plot",
		Summary: "Draw a query, in the terminal or to SVG or PNG",
		Details: "KIND is line or scatter (x, then a y for each series, or x, y and a text that names the series), " +
			"bar (label, number), hist (one number), tree (a model of space=contexts, or its describe_model), " +
			"lattice (ucurve_lattice) or image (square BLOBs, or a model of space=windows). " +
			"The last two need --out. The query takes the rest of the line, so flags go before it.",
		Example: ".plot line SELECT value AS x, (value - 6) * (value - 6) AS y FROM generate_series(0, 10)",
		New:     func() Grammar { return new(plotAction) },
		Split:   SplitBeforeQuery,
	}
}

type plotAction struct {
	Kind string `arg:""`
	SQL  string `arg:""`
	Out  string `placeholder:"FILE" help:"Write a picture, whose name ends in .svg or .png."`
}

func (a *plotAction) Run(ctx context.Context, s *Session) error {
	arrange, err := plot.Arranger(a.Kind)
	if err != nil {
		return err
	}
	table, err := a.read(ctx, s)
	if err != nil {
		return err
	}
	figure, err := arrange(table)
	if err != nil {
		return err
	}
	if a.Out == "" {
		out, screen := s.Canvas()
		return plot.WriteText(out, figure, cmp.Or(screen.Width, 72))
	}
	picture, err := plot.Picture(figure, filepath.Ext(a.Out))
	if err != nil {
		return err
	}
	return output.Write(a.Out, func(file io.Writer) error {
		_, err := picture.WriteTo(file)
		return err
	})
}

func (a *plotAction) read(ctx context.Context, s *Session) (table *dataset.Table, err error) {
	err = s.With(ctx, func(ctx context.Context, db *store.Store) error {
		source, err := db.OpenSource(ctx, a.SQL)
		if err != nil {
			return err
		}
		defer source.Close()
		source.MaxBytes = plot.MaxBytes
		if err = s.Bind(source.Rows); err == nil {
			table, err = source.Read(ctx, nil)
		}
		return err
	})
	return table, err
}
