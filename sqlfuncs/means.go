package sqlfuncs

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/meantest"
	"lsdb/engine/report"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

// The options that tests of means share.
var (
	meansSample = option.Column("sample", "The column whose two values tell the samples apart. Differences are the one that sorts first minus the other.")
	meansPair   = option.Column("pair", "The column that matches each row of one sample with a row of the other.")
	meansMu     = option.Custom(option.Spec{
		Key: "mu", Placeholder: "X,Y", Help: "The tested mean of one sample: one number, or one for each column.",
	}, nil, parseMu)
	meansRho = option.Custom(option.Spec{
		Key: "rho", Placeholder: "auto|X",
		Help: "Regularize with this penalty, or with Ledoit and Wolf's. Without it, the test is regularized only if rows are too few.",
	}, math.NaN(), parseRho)
	meansCalibration = option.Choice("calibration",
		"How to get the p-value. exact flips signs or permutes the samples, and robust tolerates skew and unequal spreads. "+
			"auto chooses between them for a regularized test, and otherwise uses the usual distribution.",
		meantest.Auto, meantest.Exact, meantest.Robust)
	meansResamples   = option.Int("resamples", meantest.Defaults().Resamples, 1, 100_000_000, "How many resamples make a p-value.")
	meansStandardize = option.Bool("standardize", false, "Give the columns one scale before a penalty is added.")

	meansSource = []fn.Arg{{Name: "source", Help: "A table, a view or a query. Its numeric and vector columns are tested."}}
)

func parseMu(text string) ([]float64, error) {
	mu, err := dataset.AppendVector(nil, dataset.TextValue(text))
	if err != nil {
		mu = nil
		for item := range strings.SplitSeq(text, ",") {
			number, ok := parseFinite(item)
			if !ok {
				return nil, errors.New("it must be a number, or numbers between commas with no spaces")
			}
			mu = append(mu, number)
		}
	}
	if len(mu) == 0 || slices.ContainsFunc(mu, func(x float64) bool { return !isFinite(x) }) {
		return nil, errors.New("it must hold finite numbers")
	}
	return mu, nil
}

func parseRho(text string) (float64, error) {
	if strings.EqualFold(text, "auto") {
		return math.NaN(), nil
	}
	if rho, ok := parseFinite(text); ok && rho >= 0 && rho <= 1e140 {
		return rho, nil
	}
	return 0, errors.New("it must be auto or a number from 0 to 1e140")
}

func parseFinite(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && isFinite(number)
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// meansOptions reads the options. It skips the resampling if the query does not read a p-value.
func meansOptions(c *fn.Call, needsPValue bool) meantest.Options {
	o := meantest.Options{
		Regularize: meansRho.Given(c.Options), Rho: meansRho.Get(c.Options),
		Calibration: meansCalibration.Get(c.Options), Standardize: meansStandardize.Get(c.Options),
		Seed: uint64(fn.SeedOption.Get(c.Options)),
	}
	if needsPValue {
		o.Resamples = meansResamples.Get(c.Options)
	}
	return o
}

// meansAnalysis is what differs among the table functions that test means.
type meansAnalysis[R any] struct {
	stream bool
	// run returns the result, and how many columns it used.
	run func(ctx context.Context, table *dataset.Table, data *meantest.Input) (rows []R, columns int, err error)
	// untested is the result for a by= subgroup that has too little to test.
	untested []R
}

func (a meansAnalysis[R]) analyse(c *fn.Call) ([]fn.Analysed[R], error) {
	if meansSample.Given(c.Options) {
		if err := c.Options.Reject("with sample=, as it is the tested mean of one sample", meansMu); err != nil {
			return nil, err
		}
	}
	in, err := c.ReadInput(0, fn.Needs{KeepText: true})
	if err != nil {
		return nil, err
	}
	return fn.Analyse(c, in, func(ctx context.Context, in *fn.Input) (rows []R, usage fn.Usage, err error) {
		data, err := meantest.Read(ctx, in.Table, meansLayout(c, in), a.stream)
		if err == nil {
			usage.Rows = data.Used
			rows, usage.Columns, err = a.run(ctx, in.Table, data)
		}
		if tooLittle, ok := errors.AsType[meantest.TooLittleError](err); ok && fn.ByOption.Given(c.Options) {
			report.Notef(ctx, "a subgroup was not tested: %s", tooLittle)
			return a.untested, fn.Usage{}, nil
		}
		return rows, usage, err
	})
}

func meansLayout(c *fn.Call, in *fn.Input) meantest.Layout {
	byName := make(map[string]*dataset.Column, len(in.Table.Columns))
	for _, column := range in.Table.Columns {
		byName[strings.ToLower(column.Name)] = column
	}
	layout := meantest.Layout{Named: fn.ColumnsOption.Given(c.Options), Mu: meansMu.Get(c.Options)}
	if meansSample.Given(c.Options) {
		layout.Sample = byName[strings.ToLower(meansSample.Get(c.Options))]
	}
	if meansPair.Given(c.Options) {
		layout.Pair = byName[strings.ToLower(meansPair.Get(c.Options))]
	}
	for _, name := range in.Candidates {
		layout.Candidates = append(layout.Candidates, byName[strings.ToLower(name)])
	}
	return layout
}

// requireHypothesis refuses a call that does not say which means to compare.
func requireHypothesis(c *fn.Call) error {
	if meansSample.Given(c.Options) || meansMu.Given(c.Options) || meansPair.Given(c.Options) {
		return nil
	}
	return errors.New("say what to test: sample=COL for two samples, or mu= for the mean of one")
}

// meansExampleTable starts the examples: two groups of 20 rows that differ in x.
const meansExampleTable = `
CREATE TABLE trial AS
  SELECT iif(value % 2, 'treated', 'control') AS arm, sin(value) + value % 2 AS x, cos(3 * value) AS y
  FROM generate_series(1, 40);
`
