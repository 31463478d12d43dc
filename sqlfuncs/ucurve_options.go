package sqlfuncs

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/selection"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

// The options that say what is estimated.
var (
	ucurveSpace = option.Choice("space", "The Learning Space: which models there are.",
		"subsets", "chain", "tied", "partitions", "intervals", "contexts", "windows")
	ucurveLearner = option.Choice("learner", "A continuous target gets linear; else any continuous candidate gets logistic; else table.",
		"table", "logistic", "linear").WithoutDefault()
	ucurveBins = option.Int("bins", 0, 2, 1<<16, "Use the table learner, with each continuous column cut into this many bins by quantile.").WithoutDefault()
	ucurveLoss = option.Choice("loss", "The cost of a prediction: zero_one by default for classes, squared for a regression.",
		estimate.ZeroOne, estimate.Log, estimate.Squared).WithoutDefault()
	ucurveEstimator = option.Choice("estimator", "How a model's error is estimated.",
		estimate.CV, estimate.Holdout, estimate.Bootstrap, estimate.AIC, estimate.BIC, estimate.SRM)
	ucurveFolds     = option.Int("folds", 5, 2, math.MaxInt32, "The number of shuffled, stratified folds of cv.")
	ucurveHoldout   = ucurveShare("holdout", "0.25", "The share of the rows that validate under holdout.")
	ucurveResamples = option.Int("resamples", 25, 2, 1000, "The number of bootstrap samples.")
	ucurveFold      = option.Column("fold", "Your own folds: one for each value of this column.")
	ucurveGroup     = option.Column("group", "Rows with the same value in this column are never split between training and validation or test.")
	ucurveSplit     = option.Column("split", "Each row's part: train, validation (or valid, val, dev), fit (an independent sample to learn the hypothesis on) or test.")
	ucurveTest      = ucurveShare("test", "", "Hold this share of the rows out of the selection, for test_error.")
	ucurveWeight    = option.Column("weight", "Row weights. A weight of 2 counts as two equal rows.")
	ucurveCache     = option.Choice("cache", "With off, neither read nor write the cache.", "on", "off")
)

// The options of single spaces. The engine gets 0 for one that is not given.
var (
	ucurveDegree      = option.Int("degree", 0, 1, 30, "For chain: polynomials in the candidates, up to this degree.").WithoutDefault()
	ucurveMinInterval = option.Int("min_interval", 2, 1, math.MaxInt32, "For intervals: the fewest points in an interval.")
	ucurveOrder       = option.Column("order", "For contexts: the column that puts the rows in order of time.")
	ucurveDepth       = option.Int("depth", 0, 1, math.MaxInt32, "For contexts: the longest past that a context may have.").WithoutDefault()
	ucurveSequence    = option.Column("sequence", "For contexts: the column that tells separate sequences apart.")
	ucurveImage       = option.Column("image", "For windows: square images of a byte a pixel, set if above 0.")
	ucurveWindow      = option.Int("window", 5, 1, math.MaxInt32, "For windows: the side of the square that holds each layer's window.")
	ucurveEffort      = option.Int("effort", 1, 1, 1000, "For windows: how many times longer to train each model's tables.")
)

// The options that limit the models, and those that steer the search.
var (
	ucurveMinSize = option.Int("min_size", 0, 0, lattice.NoLimit, "The least size of a model.")
	ucurveMaxSize = option.Int("max_size", 0, 0, lattice.NoLimit, "The greatest size of a model.").WithoutDefault()
	ucurveKeep    = option.List("keep", "Columns that every model must have.")
	ucurveModels  = option.Text("models", "SOURCE", "Allow only the models that a source lists, as JSON, in its only column or in one called model.")

	ucurveSearch = option.Choice("search", "With auto, the search is exact if that takes a few seconds, and else ucurve under a budget.",
		lattice.Auto, lattice.Exact, lattice.UCurve, lattice.Stochastic, lattice.Forward, lattice.Backward, lattice.Floating)
	ucurveOuter   = option.Int("outer", 0, 2, math.MaxInt32, "Get test_error from nested cross-validation with this many outer folds.").WithoutDefault()
	ucurveBudget  = option.Int("budget", 0, 1, math.MaxInt, "Stop after visiting this many models, cached or not, and return the best so far.").WithoutDefault()
	ucurveTimeout = option.Duration("timeout", "Stop searching after this long, and return the best so far.")
	ucurveTop     = option.Int("top", 1, 1, 10000, "Return this many of the best models.")
	ucurveRule    = option.Choice("rule", "With 1se, select the smallest model within one standard error of the best.", "min", "1se")
)

var (
	ucurveEstimateOptions = []option.Declared{
		ucurveSpace, ucurveLearner, ucurveBins, ucurveLoss, ucurveEstimator, ucurveFolds, ucurveHoldout, ucurveResamples,
		ucurveFold, ucurveGroup, ucurveSplit, ucurveTest, ucurveWeight,
		ucurveDegree, ucurveMinInterval, ucurveOrder, ucurveDepth, ucurveSequence, ucurveImage, ucurveWindow, ucurveEffort,
		ucurveCache, fn.SeedOption,
	}
	ucurveLimitOptions  = []option.Declared{ucurveMinSize, ucurveMaxSize, ucurveKeep, ucurveModels}
	ucurveSearchOptions = []option.Declared{ucurveSearch, ucurveOuter, ucurveBudget, ucurveTimeout}

	ucurveArgs = []fn.Arg{
		{Name: "source", Help: "A table, a view or a query."},
		{Name: "target", Help: "The column to predict."},
	}
)

func ucurveShare(key, fallback, help string) *option.Option[float64] {
	spec := option.Spec{Key: key, Placeholder: "SHARE", Default: fallback, Help: help}
	value, _ := strconv.ParseFloat(fallback, 64) // 0 where there is no default
	return option.Custom(spec, value, func(text string) (float64, error) {
		share, err := strconv.ParseFloat(text, 64)
		if err != nil || !(share > 0 && share < 1) {
			return 0, errors.New("it must be a share between 0 and 1, such as 0.25")
		}
		return share, nil
	})
}

// ifGiven returns an option's value only if the user wrote it, so that the
// engine can refuse one that does not apply.
func ifGiven[T any](o *option.Option[T], values option.Values) (value T) {
	if o.Given(values) {
		return o.Get(values)
	}
	return value
}

func ucurveOptionsOf(v option.Values) selection.Options {
	return selection.Options{
		Space: ucurveSpace.Get(v), Learner: ucurveLearner.Get(v), Bins: ucurveBins.Get(v),
		Settings: problem.Settings{
			Keep: ucurveKeep.Get(v), Degree: ucurveDegree.Get(v), MinInterval: ifGiven(ucurveMinInterval, v),
			Order: ucurveOrder.Get(v), Sequence: ucurveSequence.Get(v), Depth: ucurveDepth.Get(v),
			Image: ucurveImage.Get(v), Window: ifGiven(ucurveWindow, v), Effort: ifGiven(ucurveEffort, v),
		},
		Loss: ucurveLoss.Get(v), Estimator: ifGiven(ucurveEstimator, v),
		Folds: ifGiven(ucurveFolds, v), Holdout: ifGiven(ucurveHoldout, v), Resamples: ifGiven(ucurveResamples, v),
		Fold: ucurveFold.Get(v), Group: ucurveGroup.Get(v), Split: ucurveSplit.Get(v), Weight: ucurveWeight.Get(v),
		Test: ucurveTest.Get(v), Outer: ucurveOuter.Get(v), Seed: uint64(fn.SeedOption.Get(v)),
		Search: ucurveSearch.Get(v), Top: ucurveTop.Get(v), MinSize: ucurveMinSize.Get(v), MaxSize: ucurveMaxSize.Get(v),
		OneStdError: ucurveRule.Get(v) == "1se", Budget: int64(ucurveBudget.Get(v)), Timeout: ucurveTimeout.Get(v),
	}
}

// readUcurveCall reads the source, target and options that the ucurve
// functions share, and settles the learner for all subgroups.
func readUcurveCall(c *fn.Call) (*fn.Input, selection.Options, error) {
	options := ucurveOptionsOf(c.Options)
	family, err := selection.FamilyOf(options.Space)
	if err != nil {
		return nil, options, err
	}
	if options.Target, err = c.Name(1); err != nil {
		return nil, options, err
	}
	if family.OwnInputs {
		if err := c.Options.Reject("to space="+family.Name, fn.ColumnsOption, fn.ExcludeOption); err != nil {
			return nil, options, err
		}
	}
	if ucurveModels.Given(c.Options) {
		if options.Models, err = readListedModels(c); err != nil {
			return nil, options, fmt.Errorf("models: %w", err)
		}
	}
	if ucurveMaxSize.Given(c.Options) && options.MaxSize == 0 {
		// The engine reads 0 as no limit, so the one model that it allows is listed instead.
		if options.Models != nil || (options.Space != "subsets" && options.Space != "chain") {
			return nil, options, errors.New("max_size must be at least 1 here")
		}
		options.Models = []string{"[]"}
	}
	in, err := c.ReadInput(0, fn.Needs{Roles: []string{options.Target}, Keep: options.Keep, Unpack: !family.OwnInputs, RolesOnly: family.OwnInputs})
	if err != nil {
		return nil, options, err
	}
	if ucurveCache.Get(c.Options) == "on" {
		options.Cache = c.Store.Cache(c.Ctx)
	}
	options.Learner, err = selection.ChooseLearner(c.Ctx, in.Table, withCandidates(options, in))
	return in, options, err
}

// withCandidates points the options at the candidates of one input: in source
// order, but for a chain, whose order columns= may set.
func withCandidates(options selection.Options, in *fn.Input) selection.Options {
	place := make(map[string]int, len(in.Candidates))
	for i, name := range in.Candidates {
		place[name] = i + 1
	}
	options.Candidates = slices.DeleteFunc(slices.Clone(in.Table.Columns), func(column *dataset.Column) bool { return place[column.Name] == 0 })
	if options.Space == "chain" {
		slices.SortFunc(options.Candidates, func(a, b *dataset.Column) int { return place[a.Name] - place[b.Name] })
	}
	return options
}

func readListedModels(c *fn.Call) ([]string, error) {
	const mostListed = 1 << 20
	source, err := c.Store.OpenSource(c.Ctx, ucurveModels.Get(c.Options))
	if err != nil {
		return nil, err
	}
	defer source.Close()
	column := 0
	if len(source.Names) > 1 {
		if column, err = source.Index("model"); err != nil {
			return nil, errors.New("the source needs one column, or one called model")
		}
	}
	models := []string{}
	for source.Rows.Next() {
		if models = append(models, source.Rows.Value(column).String()); len(models) > mostListed {
			return nil, fmt.Errorf("the source lists more than %d models", mostListed)
		}
	}
	return models, source.Rows.Err()
}
