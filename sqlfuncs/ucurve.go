package sqlfuncs

import (
	"context"
	"slices"
	"sync"
	"time"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/selection"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

// ucurveExample makes a table whose y depends on a and b alone.
const ucurveExample = `
CREATE TABLE toy AS
  WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 119)
  SELECT i % 2 AS a, i / 2 % 2 AS b, i % 3 AS c, i % 2 <> i / 2 % 2 AS y FROM n;
`

// selectedModel is a row of ucurve_select.
type selectedModel struct {
	selection.Model
	*selection.Result
	seconds float64
	fit     func() ([]byte, error)
}

var (
	selectedModelColumns = []fn.Column[selectedModel]{
		fn.JSON("model", "The model as JSON, such as a list of columns.", func(r *selectedModel) string { return r.JSON }),
		fn.Int("size", "Its number of columns, blocks or leaves.", func(r *selectedModel) int { return r.Size }),
		fn.Value("vc_dim", "Its VC dimension.", func(r *selectedModel) dataset.Value { return dataset.RealValue(r.VCDim).Canonical() }),
		fn.Float("selection_error", "The estimate that the search minimised, which flatters the winner.", func(r *selectedModel) float64 { return r.Error }),
		fn.Float("std_error", "The standard error of that estimate; NULL under aic, bic and srm.", func(r *selectedModel) float64 { return r.StdError }),
		fn.Float("test_error", "The error on rows that took no part in the selection; NULL without such rows.", func(r *selectedModel) float64 { return r.TestError }),
	}
	selectedSearchColumns = []fn.Column[selectedModel]{
		fn.Float("baseline_error", "The same estimate for the smallest model.", func(r *selectedModel) float64 { return r.Baseline }),
		fn.Bool("optimal", "1 if it is proven that the search missed no allowed model with a lower error.", func(r *selectedModel) bool { return r.Optimal }),
		fn.OptionalString("stopped", "What ended the search early: budget, timeout or NULL.", func(r *selectedModel) lattice.Stop { return r.Stopped }),
		fn.Int("evaluated", "How many models this call computed, not counting those pruned.", func(r *selectedModel) int64 { return r.Evaluated }),
		fn.Int("cached", "How many models the cache answered.", func(r *selectedModel) int64 { return r.Cached }),
		fn.String("search", "The search that ran.", func(r *selectedModel) lattice.Strategy { return r.Search }),
	}
	selectedMethodColumns = []fn.Column[selectedModel]{
		fn.String("learner", "The learner that was used.", func(r *selectedModel) string { return r.Learner }),
		fn.String("loss", "The loss that was used.", func(r *selectedModel) estimate.Loss { return r.Loss }),
		fn.String("estimator", "The estimator that was used.", func(r *selectedModel) estimate.Estimator { return r.Estimator }),
		fn.String("problem", "A fingerprint of the rows, estimate and candidates, which joins to model_errors.", func(r *selectedModel) string { return r.Problem }),
		fn.Float("seconds", "The time taken, after reading the source.", func(r *selectedModel) float64 { return r.seconds }),
		fn.Blob("fit", "The learned hypothesis, for the models table.", func(r *selectedModel) ([]byte, error) { return r.fit() }).Hide(),
	}
	selectedColumns = fn.AnalysisColumns(slices.Concat(
		[]fn.Column[selectedModel]{fn.Int("rank", "1 for the best model.", func(r *selectedModel) int { return r.Rank })},
		selectedModelColumns, selectedSearchColumns, selectedMethodColumns)...)
)

var ucurveSelect = &fn.Table[fn.Analysed[selectedModel]]{
	Doc: fn.Doc{
		Name: "ucurve_select", Topic: fn.Selection,
		Summary: "Selects the model that predicts a target best, such as the best set of columns. " +
			"Ties go to the smaller model, then the lower VC dimension, then the earlier columns.",
		Args: ucurveArgs,
		Options: fn.SourceOptions(slices.Concat(ucurveSearchOptions, []option.Declared{ucurveTop, ucurveRule},
			ucurveLimitOptions, ucurveEstimateOptions)...),
		Example: ucurveExample + `SELECT model, selection_error, test_error, optimal FROM ucurve_select('toy', 'y', 'outer=5');`,
	},
	Columns: selectedColumns,
	Rows: func(c *fn.Call) ([]fn.Analysed[selectedModel], error) {
		return selectModels(c, func(*selection.Options) {})
	},
}

var ucurvePath = &fn.Table[fn.Analysed[selectedModel]]{
	Doc: fn.Doc{
		Name: "ucurve_path", Topic: fn.Selection,
		Summary: "Returns the best model of each size, smallest first: the U-curve itself. " +
			"Its options are those of ucurve_select, but for top and rule.",
		Args:    ucurveArgs,
		Options: fn.SourceOptions(slices.Concat(ucurveSearchOptions, ucurveLimitOptions, ucurveEstimateOptions)...),
		Example: ucurveExample + `SELECT size, model, selection_error FROM ucurve_path('toy', 'y');`,
	},
	Columns: selectedColumns,
	Rows: func(c *fn.Call) ([]fn.Analysed[selectedModel], error) {
		return selectModels(c, func(options *selection.Options) { options.Path = true })
	},
}

var ucurveErrorArgs = append(slices.Clone(ucurveArgs), fn.Arg{Name: "model", Help: "A model as JSON, shaped as ucurve_select returns it."})

var ucurveError = &fn.Scalar{
	Doc: fn.Doc{
		Name: "ucurve_error", Topic: fn.Selection,
		Summary: "Returns the estimated error of one model. With the same options it is the selection_error of ucurve_select.",
		Args:    ucurveErrorArgs,
		Options: append(slices.Clone(ucurveEstimateOptions), fn.ColumnsOption, fn.ExcludeOption),
		Example: ucurveExample + `SELECT ucurve_error('toy', 'y', '["a","c"]');`,
	},
	Run: func(c *fn.Call, out fn.Result) error {
		rows, err := scoreModel(c)
		if len(rows) > 0 {
			out.Float(rows[0].Row.Error)
		}
		return err
	},
}

var ucurveErrorTable = &fn.Table[fn.Analysed[selectedModel]]{
	Doc: fn.Doc{
		Name: "ucurve_error", Topic: fn.Selection,
		Summary: "Scores one model of your choice, with its standard error, test error and fit.",
		Args:    ucurveErrorArgs,
		Options: fn.SourceOptions(ucurveEstimateOptions...),
		Example: ucurveExample + `SELECT selection_error, std_error, test_error FROM ucurve_error('toy', 'y', '["a","b"]', 'test=0.25');`,
	},
	Columns: fn.AnalysisColumns(slices.Concat(selectedModelColumns, selectedMethodColumns)...),
	Rows:    scoreModel,
}

func scoreModel(c *fn.Call) ([]fn.Analysed[selectedModel], error) {
	if c.Null(2) {
		return nil, nil
	}
	return selectModels(c, func(options *selection.Options) {
		options.Models, options.Search = []string{c.Text(2)}, lattice.Exact
	})
}

func selectModels(c *fn.Call, adjust func(*selection.Options)) ([]fn.Analysed[selectedModel], error) {
	in, options, err := readUcurveCall(c)
	if err != nil {
		return nil, err
	}
	adjust(&options)
	return fn.Analyse(c, in, func(ctx context.Context, in *fn.Input) ([]selectedModel, fn.Usage, error) {
		start := time.Now()
		result, err := selection.Select(ctx, in.Table, withCandidates(options, in))
		if err != nil {
			return nil, fn.Usage{}, err
		}
		rows, seconds := make([]selectedModel, len(result.Models)), time.Since(start).Seconds()
		for i, model := range result.Models {
			rows[i] = selectedModel{Model: model, Result: result, seconds: seconds, fit: sync.OnceValues(func() ([]byte, error) {
				learned, err := model.Learn(ctx)
				if err != nil {
					return nil, err
				}
				return learned.Encode(), nil
			})}
		}
		return rows, fn.Usage(result.Usage), nil
	})
}
