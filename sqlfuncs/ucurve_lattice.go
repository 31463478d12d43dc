package sqlfuncs

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"lsdb/engine/lattice"
	"lsdb/engine/selection"
	"lsdb/sqlfuncs/internal/fn"
)

var ucurveSurveyOptions = fn.SourceOptions(slices.Concat(ucurveLimitOptions, ucurveEstimateOptions)...)

// latticeNode is a row of ucurve_lattice.
type latticeNode struct {
	*lattice.Node
	model   string
	models  []string
	minimum lattice.Minimum
}

func (n *latticeNode) covers() string {
	lower := make([]string, len(n.Below))
	for i, node := range n.Below {
		lower[i] = n.models[node]
	}
	return "[" + strings.Join(lower, ",") + "]"
}

var ucurveLattice = &fn.Table[fn.Analysed[latticeNode]]{
	Doc: fn.Doc{
		Name: "ucurve_lattice", Topic: fn.Selection,
		Summary: "Lists every model of a small Learning Space with its error, smallest first. " +
			"It takes up to 65,536 models, and .plot lattice draws the result.",
		Args: ucurveArgs, Options: ucurveSurveyOptions,
		Example: ucurveExample + `SELECT model, error, minimum, covers FROM ucurve_lattice('toy', 'y');`,
	},
	Columns: fn.AnalysisColumns(
		fn.JSON("model", "The model as JSON.", func(n *latticeNode) string { return n.model }),
		fn.Int("size", "Its size.", func(n *latticeNode) int { return n.Size }),
		fn.Float("error", "Its estimated error.", func(n *latticeNode) float64 { return n.Error }),
		fn.OptionalString("minimum", "The strongest kind of minimum that it is: global, strong, sup-strong, inf-strong, weak or NULL.",
			func(n *latticeNode) lattice.Minimum { return n.minimum }),
		fn.JSON("covers", "A JSON array of the models just below it.", (*latticeNode).covers),
	),
	Rows: func(c *fn.Call) ([]fn.Analysed[latticeNode], error) {
		return surveyLattice(c, func(l *selection.Lattice) (rows []latticeNode) {
			for i, minimum := range l.Minima() {
				rows = append(rows, latticeNode{Node: &l.Diagram[i], model: l.Models[i], models: l.Models, minimum: minimum})
			}
			return rows
		})
	},
}

// latticeVerdict is a row of ucurve_check.
type latticeVerdict struct {
	property       string
	counterexample []scoredModel
}

type scoredModel struct {
	Model json.RawMessage `json:"model"`
	Error float64         `json:"error"`
}

var ucurveCheck = &fn.Table[fn.Analysed[latticeVerdict]]{
	Doc: fn.Doc{
		Name: "ucurve_check", Topic: fn.Selection,
		Summary: "Tests the U-curve properties and lattice convexity on every model of a small Learning Space. " +
			"It takes up to 65,536 models, and speaks only of these rows and folds.",
		Args: ucurveArgs, Options: ucurveSurveyOptions,
		Example: ucurveExample + `SELECT property, holds, counterexample FROM ucurve_check('toy', 'y');`,
	},
	Columns: fn.AnalysisColumns(
		fn.String("property", "One of strong, weak, sup-weak, inf-weak and convexity.", func(v *latticeVerdict) string { return v.property }),
		fn.Bool("holds", "1 if the property holds.", func(v *latticeVerdict) bool { return v.counterexample == nil }),
		fn.Computed("counterexample", "TEXT", "A JSON array of models with their errors: a local minimum and a better model on a chain "+
			"through it; or, for convexity, the meet of two models, those two, and their join.",
			func(v *latticeVerdict, out fn.Result) error { return fn.SetJSON(out, v.counterexample) },
		).NullIf(func(v *latticeVerdict) bool { return v.counterexample == nil }),
	),
	Rows: func(c *fn.Call) ([]fn.Analysed[latticeVerdict], error) {
		return surveyLattice(c, func(l *selection.Lattice) (rows []latticeVerdict) {
			for _, verdict := range l.Check() {
				row := latticeVerdict{property: verdict.Property}
				for _, node := range verdict.Counterexample {
					// JSON has no infinity, which is the error of a model that cannot be learned.
					row.counterexample = append(row.counterexample, scoredModel{json.RawMessage(l.Models[node]), min(l.Diagram[node].Error, math.MaxFloat64)})
				}
				rows = append(rows, row)
			}
			return rows
		})
	},
}

func surveyLattice[R any](c *fn.Call, rowsOf func(*selection.Lattice) []R) ([]fn.Analysed[R], error) {
	in, options, err := readUcurveCall(c)
	if err != nil {
		return nil, err
	}
	return fn.Analyse(c, in, func(ctx context.Context, in *fn.Input) ([]R, fn.Usage, error) {
		surveyed, err := selection.Survey(ctx, in.Table, withCandidates(options, in))
		if err != nil {
			return nil, fn.Usage{}, err
		}
		return rowsOf(surveyed), fn.Usage(surveyed.Usage), nil
	})
}
