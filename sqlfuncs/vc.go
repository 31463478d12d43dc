package sqlfuncs

import (
	"errors"
	"math"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/vc"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

var (
	vcTypeNames = []string{"I", "II", "III", "IV"}
	vcType      = option.Custom(option.Spec{Key: "type", Default: "I", Choices: vcTypeNames,
		Help: "The estimation error, also written 1 to 4. I: any hypothesis's sample error against its true error. " +
			"II: the learned hypothesis against the best of its model. III: the selected model against the best model. " +
			"IV: the learned hypothesis against the best of all."},
		vc.TypeI, func(text string) (vc.Type, error) {
			at := max(slices.Index(vcTypeNames, strings.ToUpper(text)), slices.Index([]string{"1", "2", "3", "4"}, text))
			if at < 0 {
				return 0, errors.New("it must be one of I, II, III, IV")
			}
			return vc.Type(at + 1), nil
		})
	vcMaxLoss   = option.Float("max_loss", 1, 1e-100, math.Inf(1), "The greatest value of the loss.")
	vcFolds     = option.Int("folds", 5, 2, math.MaxInt32, "For III and IV: the number of folds that select the model.")
	vcHoldout   = ucurveShare("holdout", "", "For III and IV: select with one validation sample of this share instead.")
	vcMaximal   = option.Float("maximal", 1, 1, math.Inf(1), "For III and IV: the number of maximal models in the Learning Space.")
	vcGap       = option.Float("gap", 0, 0, math.Inf(1), "For III and IV: the least gap in true error between the target model and a worse one, if known.")
	vcFitRows   = option.Float("fit_rows", 0, 1, math.Inf(1), "For IV: the size of the independent sample that the hypothesis is learned on; n by default.").WithoutDefault()
	vcMoment    = option.Float("moment", 0, 1.01, math.Inf(1), "For an unbounded loss of at least 1: the order p of its finite moment. The errors are then relative.").WithoutDefault()
	vcTau       = option.Float("tau", 0, 1, math.Inf(1), "With moment: a bound on the ratio of the loss's p-norm to its mean.").WithoutDefault()
	vcWorstLoss = option.Float("worst_loss", 0, 1, math.Inf(1), "With moment, for III and IV: the greatest true error of any model.").WithoutDefault()
	vcBestLoss  = option.Float("best_loss", 1, 1, math.Inf(1), "With moment, for IV: the true error of the target model.")

	vcOptions = []option.Declared{vcType, vcMaxLoss, vcFolds, vcHoldout, vcMaximal, vcGap, vcFitRows, vcMoment, vcTau, vcWorstLoss, vcBestLoss}

	vcDimension = fn.Arg{Name: "vc_dim", Help: "The VC dimension: of the model, or for types III and IV the greatest in the Learning Space."}
	vcEpsilon   = fn.Arg{Name: "epsilon", Help: "The margin of error, above 0."}
)

var vcBound = &fn.Scalar{
	Doc: fn.Doc{
		Name: "vc_bound", Topic: fn.Selection,
		Summary: "Bounds the probability that an estimation error exceeds epsilon, whatever the distribution. A bound of 1 says nothing.",
		Args:    []fn.Arg{vcDimension, {Name: "n", Help: "The number of rows."}, vcEpsilon},
		Options: vcOptions,
		Example: `SELECT vc_bound(4, 200000, 0.1), vc_bound(4, 1000000, 0.1, 'type=II');`,
	},
	Deterministic: true,
	Run: func(c *fn.Call, out fn.Result) error {
		return withVCSetting(c, func(setting vc.Setting, n, epsilon float64) error {
			if n < 1 || epsilon <= 0 {
				return errors.New("n must be at least 1, and epsilon above 0")
			}
			out.Float(setting.Bound(n, epsilon))
			return nil
		})
	},
}

var vcSampleSize = &fn.Scalar{
	Doc: fn.Doc{
		Name: "vc_sample_size", Topic: fn.Selection,
		Summary: "Returns the fewest rows for which vc_bound is at most delta.",
		Args:    []fn.Arg{vcDimension, vcEpsilon, {Name: "delta", Help: "The probability to allow, between 0 and 1."}},
		Options: vcOptions,
		Example: `SELECT vc_sample_size(4, 0.1, 0.05);`,
	},
	Deterministic: true,
	Run: func(c *fn.Call, out fn.Result) error {
		return withVCSetting(c, func(setting vc.Setting, epsilon, delta float64) error {
			if epsilon <= 0 || delta <= 0 || delta >= 1 {
				return errors.New("epsilon must be above 0, and delta between 0 and 1")
			}
			n, err := setting.SampleSize(epsilon, delta)
			if err == nil {
				out.Value(dataset.RealValue(n).Canonical())
			}
			return err
		})
	},
}

// withVCSetting reads the three numbers and the options. Any NULL gives NULL.
func withVCSetting(c *fn.Call, run func(setting vc.Setting, second, third float64) error) error {
	setting, err := vcSettingOf(c.Options)
	if err != nil || c.Null(0) || c.Null(1) || c.Null(2) {
		return err
	}
	var numbers [3]float64
	for i := range numbers {
		if numbers[i], err = c.Float(i); err != nil {
			return err
		}
	}
	if setting.Dimension = numbers[0]; setting.Dimension < 0 {
		return errors.New("vc_dim cannot be negative")
	}
	if math.IsInf(numbers[1], 0) || math.IsInf(numbers[2], 0) {
		return errors.New("only vc_dim may be infinite")
	}
	return run(setting, numbers[1], numbers[2])
}

func vcSettingOf(v option.Values) (vc.Setting, error) {
	s := vc.Setting{
		Type: vcType.Get(v), MaxLoss: vcMaxLoss.Get(v), Samples: vcFolds.Get(v), Validating: 1 / float64(vcFolds.Get(v)),
		Maximal: vcMaximal.Get(v), Gap: vcGap.Get(v), FitRows: vcFitRows.Get(v),
		Moment: vcMoment.Get(v), Tau: vcTau.Get(v), BestLoss: vcBestLoss.Get(v), WorstLoss: vcWorstLoss.Get(v),
	}
	if vcHoldout.Given(v) {
		s.Samples, s.Validating = 1, vcHoldout.Get(v)
	}
	for _, rule := range []struct {
		applies bool
		reason  string
		options []option.Declared
	}{
		{s.Type < vc.TypeIII, "to types I and II", []option.Declared{vcFolds, vcHoldout, vcMaximal, vcGap, vcWorstLoss}},
		{s.Type < vc.TypeIV, "to any type but IV", []option.Declared{vcFitRows, vcBestLoss}},
		{s.Samples == 1, "with holdout", []option.Declared{vcFolds}},
		{s.Moment == 0, "without moment", []option.Declared{vcTau, vcWorstLoss, vcBestLoss}},
		{s.Moment != 0, "with moment, which is for an unbounded loss", []option.Declared{vcMaxLoss}},
	} {
		if err := v.Reject(rule.reason, rule.options...); rule.applies && err != nil {
			return s, err
		}
	}
	if s.Moment != 0 && (s.Tau == 0 || (s.Type >= vc.TypeIII && s.WorstLoss == 0)) {
		return s, errors.New("moment needs tau, and for types III and IV also worst_loss")
	}
	return s, nil
}
