package sqlfuncs

import (
	"errors"
	"math"

	"lsdb/engine/summary"
	"lsdb/sqlfuncs/internal/fn"
)

var (
	numberArg = fn.Arg{Name: "x", Help: "A number. Rows where it is NULL are skipped."}
	pairArgs  = []fn.Arg{numberArg, {Name: "y", Help: "Another. Rows where it is NULL are skipped too."}}
)

var medianFunction = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "median", Topic: fn.General, Args: []fn.Arg{numberArg},
		Summary: "The middle value, or the mean of the two middle values.",
		Example: `SELECT median(value) FROM generate_series(1, 10);`,
	},
	Start: func() fn.Accumulator { return &percentileState{percent: 50} },
}

var percentileFunction = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "percentile", Topic: fn.General,
		Args:    []fn.Arg{numberArg, {Name: "percent", Help: "From 0 to 100, the same in every row."}},
		Summary: "The value below which a percentage of the others lie. It interpolates linearly, as SQLite's extension, R and numpy do.",
		Example: `SELECT percentile(value, 90) FROM generate_series(1, 10);`,
	},
	Start: func() fn.Accumulator { return &percentileState{percent: math.NaN()} },
}

type percentileState struct {
	summary.Quantiles
	percent float64
}

func (p *percentileState) Add(c *fn.Call) error {
	if len(c.Args) > 1 {
		switch percent, err := c.Float(1); {
		case err != nil:
			return err
		case percent < 0 || percent > 100:
			return errors.New("percent must be from 0 to 100")
		case math.IsNaN(p.percent):
			p.percent = percent
		case percent != p.percent:
			return errors.New("percent must be the same in every row")
		}
	}
	return withNumber(c, p.Quantiles.Add)
}

func (p *percentileState) Remove(c *fn.Call) error { return withNumber(c, p.Quantiles.Remove) }

func (p *percentileState) Result(_ *fn.Call, out fn.Result) error {
	out.Float(p.Percentile(p.percent))
	return nil
}

// withNumber passes the first argument to use, unless it is NULL.
func withNumber(c *fn.Call, use func(float64)) error {
	if c.Null(0) {
		return nil
	}
	x, err := c.Float(0)
	if err == nil {
		use(x)
	}
	return err
}

// finiteNumber reads an argument whose square must be finite too.
func finiteNumber(c *fn.Call, arg int) (float64, error) {
	x, err := c.Float(arg)
	if math.Abs(x) > 1e145 {
		return 0, errors.New("a value is infinite or too large to square; filter it out")
	}
	return x, err
}

var stddevFunction = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "stddev", Topic: fn.General, Args: []fn.Arg{numberArg},
		Summary: "The sample standard deviation. It divides by n - 1, and is NULL for fewer than two values.",
		Example: `SELECT stddev(value) FROM generate_series(1, 10);`,
	},
	Start: func() fn.Accumulator { return &spreadState{} },
}

type spreadState struct{ summary.Spread }

func (s *spreadState) Add(c *fn.Call) error {
	if c.Null(0) {
		return nil
	}
	x, err := finiteNumber(c, 0)
	s.Spread.Add(x)
	return err
}

func (s *spreadState) Remove(c *fn.Call) error {
	if !c.Null(0) {
		s.RemoveOldest()
	}
	return nil
}

func (s *spreadState) Result(_ *fn.Call, out fn.Result) error {
	out.Float(s.StdDev())
	return nil
}

var corrFunction = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "corr", Topic: fn.General, Args: pairArgs,
		Summary: "Pearson's correlation. It is NULL if either side is constant.",
		Example: `SELECT corr(value, value * value) FROM generate_series(1, 10);`,
	},
	Start: func() fn.Accumulator { return &correlationState{read: finiteNumber, measure: (*summary.Pairs).Pearson} },
}

var spearmanFunction = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "spearman", Topic: fn.General, Args: pairArgs,
		Summary: "Spearman's rank correlation. Ties share their mean rank, and it is NULL if either side is constant.",
		Example: `SELECT spearman(value, value * value) FROM generate_series(1, 10);`,
	},
	Start: func() fn.Accumulator {
		return &correlationState{read: (*fn.Call).Float, measure: (*summary.Pairs).Spearman}
	},
}

type correlationState struct {
	pairs   summary.Pairs
	read    func(c *fn.Call, arg int) (float64, error)
	measure func(*summary.Pairs) float64
}

func (s *correlationState) Add(c *fn.Call) error {
	if c.Null(0) || c.Null(1) {
		return nil
	}
	x, err := s.read(c, 0)
	if err != nil {
		return err
	}
	y, err := s.read(c, 1)
	s.pairs.Add(x, y)
	return err
}

func (s *correlationState) Remove(c *fn.Call) error {
	if !c.Null(0) && !c.Null(1) {
		s.pairs.RemoveOldest()
	}
	return nil
}

func (s *correlationState) Result(_ *fn.Call, out fn.Result) error {
	out.Float(s.measure(&s.pairs))
	return nil
}
