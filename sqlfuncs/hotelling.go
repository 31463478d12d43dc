package sqlfuncs

import (
	"context"
	"math"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/engine/meantest"
	"lsdb/engine/report"
	"lsdb/sqlfuncs/internal/fn"
)

// hotellingNumbers are the numeric results, which the table function and the aggregates share.
var hotellingNumbers = []struct {
	name, help string
	whole      bool
	get        func(*meantest.Result) float64
}{
	{"t2", "Hotelling's statistic. It is infinite for a certain difference.", false, func(r *meantest.Result) float64 { return r.T2 }},
	{"p_value", "The chance of a difference this large if the means are as tested.", false, func(r *meantest.Result) float64 { return r.PValue }},
	{"q", "How many columns were tested, without constants and exact copies.", true, func(r *meantest.Result) float64 { return float64(r.Q) }},
	{"f", "The classical test's F statistic.", false, func(r *meantest.Result) float64 { return r.F }},
	{"df1", "Its first degrees of freedom: the rank of the columns.", true, func(r *meantest.Result) float64 { return r.DF1 }},
	{"df2", "Its second degrees of freedom.", true, func(r *meantest.Result) float64 { return r.DF2 }},
	{"rho", "The regularized test's penalty. It is NULL if a multiple of the identity stood for the covariance.", false, func(r *meantest.Result) float64 { return r.Rho }},
	{"theta1", "Its effective dimension: the sum of l / (l + rho) over the eigenvalues l.", false, func(r *meantest.Result) float64 { return r.Theta1 }},
	{"theta2", "The root of the sum of the squares of those terms.", false, func(r *meantest.Result) float64 { return r.Theta2 }},
	{"theta_max", "The largest of those terms.", false, func(r *meantest.Result) float64 { return r.ThetaMax }},
	{"bound", "Issouani's 5% threshold for t2 on symmetric rows. It is very cautious: go by p_value.", false, func(r *meantest.Result) float64 { return r.Bound }},
}

const calibrationHelp = "exact or robust, if the p-value comes from resampling."

func hotellingColumns() (columns []fn.Column[meantest.Result]) {
	for _, number := range hotellingNumbers {
		column := fn.Float(number.name, number.help, number.get)
		if number.whole {
			column = wholeOrNull(number.name, number.help, number.get)
		}
		columns = append(columns, column.NullIf(func(r *meantest.Result) bool { return r.Method == "" }))
	}
	columns = slices.Insert(columns, 2,
		fn.OptionalString("method", "classical or regularized.", func(r *meantest.Result) meantest.Method { return r.Method }))
	return append(columns,
		fn.OptionalString("calibration", calibrationHelp, func(r *meantest.Result) meantest.Calibration { return r.Calibration }))
}

// wholeOrNull declares a column of whole numbers in which NaN is NULL.
func wholeOrNull[R any](name, help string, get func(*R) float64) fn.Column[R] {
	return fn.Int(name, help, func(r *R) int { return int(get(r)) }).NullIf(func(r *R) bool { return math.IsNaN(get(r)) })
}

var hotellingTable = &fn.Table[fn.Analysed[meantest.Result]]{
	Doc: fn.Doc{
		Name: "hotelling_t2", Topic: fn.Means, Args: meansSource,
		Summary: "Tests whether two samples have the same mean, or one sample a given mean, in all columns at once. " +
			"The test is classical where rows outnumber columns, and regularized otherwise. It needs sample= or mu=.",
		Options: fn.SourceOptions(meansSample, meansPair, meansMu, meansRho, meansCalibration, meansResamples, meansStandardize, fn.SeedOption),
		Example: meansExampleTable + `SELECT t2, p_value, method FROM hotelling_t2('trial', 'sample=arm');`,
	},
	Columns: fn.AnalysisColumns(hotellingColumns()...),
	Rows: func(c *fn.Call) ([]fn.Analysed[meantest.Result], error) {
		if err := requireHypothesis(c); err != nil {
			return nil, err
		}
		o := meansOptions(c, c.Uses("p_value"))
		return meansAnalysis[meantest.Result]{
			stream: o.Streams(), untested: []meantest.Result{{}},
			run: func(ctx context.Context, _ *dataset.Table, data *meantest.Input) ([]meantest.Result, int, error) {
				result, err := meantest.Hotelling(ctx, data.Samples, o)
				return []meantest.Result{result}, result.Columns, err
			},
		}.analyse(c)
	},
}

var hotellingEffects = &fn.Table[fn.Analysed[meantest.Effect]]{
	Doc: fn.Doc{
		Name: "hotelling_columns", Topic: fn.Means, Args: meansSource,
		Summary: "Shows which columns drive the result of hotelling_t2, the largest contribution first.",
		Options: fn.SourceOptions(meansSample, meansPair, meansMu, meansRho, meansStandardize),
		Example: meansExampleTable + `SELECT name, difference, contribution, low, high FROM hotelling_columns('trial', 'sample=arm');`,
	},
	Columns: fn.AnalysisColumns(
		fn.String("name", "The column, or the entry of a vector.", func(e *meantest.Effect) string { return e.Name }),
		fn.Float("difference", "Its mean minus mu, or its mean in the sample that sorts first minus that in the other.", func(e *meantest.Effect) float64 { return e.Difference }),
		fn.Float("contribution", "Its term of t2. The terms sum to t2, and correlation can make one negative.", func(e *meantest.Effect) float64 { return e.Contribution }),
		fn.Float("low", "The lower end of an interval for the difference. With 95% confidence all the intervals hold at once.", func(e *meantest.Effect) float64 { return e.Low }),
		fn.Float("high", "The upper end.", func(e *meantest.Effect) float64 { return e.High }),
	),
	Rows: func(c *fn.Call) ([]fn.Analysed[meantest.Effect], error) {
		if err := requireHypothesis(c); err != nil {
			return nil, err
		}
		o := meansOptions(c, false)
		return meansAnalysis[meantest.Effect]{
			stream: o.Streams(),
			run: func(ctx context.Context, _ *dataset.Table, data *meantest.Input) ([]meantest.Effect, int, error) {
				if meansSample.Given(c.Options) {
					report.Notef(ctx, "differences are %.40q minus %.40q", data.Labels[0], data.Labels[1])
				}
				effects, err := meantest.Effects(ctx, data.Samples, o)
				return effects, len(effects), err
			},
		}.analyse(c)
	},
}
