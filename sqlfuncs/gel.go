package sqlfuncs

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/meantest"
	"lsdb/engine/report"
	"lsdb/engine/suggest"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

var (
	gelDivergence = option.Custom(option.Spec{
		Key: "divergence", Placeholder: "NAME|X", Default: "el",
		Help: "How to measure a change of weights: el, hellinger, entropy, chi2, or a Cressie-Read power. Those four are the powers 0, 0.5, 1 and 2.",
	}, meantest.EmpiricalLikelihood, parseDivergence)
	gelKey = option.Column("key", "A column to return with each weight, in key.")
)

func parseDivergence(text string) (float64, error) {
	names := []string{"el", "hellinger", "entropy", "chi2"}
	if at := slices.Index(names, strings.ToLower(text)); at >= 0 {
		return []float64{meantest.EmpiricalLikelihood, meantest.Hellinger, meantest.Entropy, meantest.ChiSquared}[at], nil
	}
	if power, ok := parseFinite(text); ok && math.Abs(power) <= 10 {
		return power, nil
	}
	return 0, errors.New("it must be el, hellinger, entropy, chi2 or a power from -10 to 10" + suggest.Hint(text, names))
}

func runGEL(ctx context.Context, c *fn.Call, data *meantest.Input, needsPValue bool) (meantest.Likelihood, error) {
	if !meansMu.Given(c.Options) && !meansSample.Given(c.Options) {
		report.Notef(ctx, "the tested mean is zero; give another with mu=")
	}
	return meantest.GEL(ctx, data.Samples, gelDivergence.Get(c.Options), meansOptions(c, needsPValue))
}

func gelColumns() []fn.Column[meantest.Likelihood] {
	type row = meantest.Likelihood
	columns := []fn.Column[row]{
		fn.Float("statistic", "2n times the least divergence. For el it is infinite if mu is outside the rows' convex hull.", func(r *row) float64 { return r.Statistic }),
		wholeOrNull("df", "The degrees of freedom, if the p-value comes from the chi-squared distribution.", func(r *row) float64 { return r.DF }),
		fn.Float("p_value", "The chance of a statistic this large if the mean is as tested.", func(r *row) float64 { return r.PValue }),
		fn.Bool("converged", "1 if Newton's method reached the answer.", func(r *row) bool { return r.Converged }),
		fn.Float("rho", "The penalty, if there is one.", func(r *row) float64 { return r.Rho }),
		fn.OptionalString("calibration", calibrationHelp, func(r *row) meantest.Calibration { return r.Calibration }),
	}
	for i, column := range columns {
		columns[i] = column.NullIf(func(r *row) bool { return r.Columns == 0 })
	}
	return columns
}

var gelTest = &fn.Table[fn.Analysed[meantest.Likelihood]]{
	Doc: fn.Doc{
		Name: "gel_test", Topic: fn.Means, Args: meansSource,
		Summary: "Tests the mean of one sample, or of paired differences, by generalised empirical likelihood. " +
			"It measures how far the rows must be reweighted to have that mean, and assumes no distribution.",
		Options: fn.SourceOptions(meansMu, gelDivergence, meansRho, meansSample, meansPair, meansCalibration, meansResamples, meansStandardize, fn.SeedOption),
		Example: meansExampleTable + `SELECT statistic, df, p_value FROM gel_test('trial', 'mu=0.5,0');`,
	},
	Columns: fn.AnalysisColumns(gelColumns()...),
	Rows: func(c *fn.Call) ([]fn.Analysed[meantest.Likelihood], error) {
		return meansAnalysis[meantest.Likelihood]{
			untested: []meantest.Likelihood{{}},
			run: func(ctx context.Context, _ *dataset.Table, data *meantest.Input) ([]meantest.Likelihood, int, error) {
				result, err := runGEL(ctx, c, data, c.Uses("p_value"))
				return []meantest.Likelihood{result}, result.Columns, err
			},
		}.analyse(c)
	},
}

type gelWeight struct {
	row    int
	key    dataset.Value
	weight float64
}

var gelWeights = &fn.Table[fn.Analysed[gelWeight]]{
	Doc: fn.Doc{
		Name: "gel_weights", Topic: fn.Means, Args: meansSource,
		Summary: "The row weights behind gel_test: those nearest to equal that give the rows the tested mean.",
		Options: fn.SourceOptions(meansMu, gelDivergence, meansRho, meansSample, meansPair, meansStandardize, gelKey),
		Example: meansExampleTable + `SELECT row, weight FROM gel_weights('trial', 'mu=0.4,0') ORDER BY weight LIMIT 3;`,
	},
	Columns: fn.AnalysisColumns(
		fn.Int("row", "The row's place in the source, from 1. For a pair, that of its row in the sample that sorts first.", func(w *gelWeight) int { return w.row }),
		fn.Value("key", "The value of the key= column, or else of pair=, or else the same as row.", func(w *gelWeight) dataset.Value { return w.key }),
		fn.Float("weight", "Near 1/n, though the weights need not sum to 1. NULL if mu is outside the rows' convex hull.", func(w *gelWeight) float64 { return w.weight }),
	),
	Rows: func(c *fn.Call) ([]fn.Analysed[gelWeight], error) {
		return meansAnalysis[gelWeight]{
			run: func(ctx context.Context, table *dataset.Table, data *meantest.Input) ([]gelWeight, int, error) {
				var keys *dataset.Column
				if name := cmp.Or(gelKey.Get(c.Options), meansPair.Get(c.Options)); name != "" {
					keys, _ = table.Column(name) // ReadInput has found it
				}
				result, err := runGEL(ctx, c, data, false)
				weights := make([]gelWeight, len(data.Rows))
				for i, row := range data.Rows {
					w := &weights[i]
					w.row, w.weight = table.RowNumber(row), math.NaN()
					if w.key = dataset.IntValue(int64(w.row)); keys != nil {
						w.key = keys.Value(row)
					}
					if result.Weights != nil {
						w.weight = result.Weights[i]
					}
				}
				return weights, result.Columns, err
			},
		}.analyse(c)
	},
}
