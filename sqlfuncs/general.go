package sqlfuncs

import (
	"errors"
	"fmt"
	"math"
	"regexp"

	"lsdb/engine/dataset"
	"lsdb/sqlfuncs/internal/fn"
)

var regexpFunction = &fn.Scalar{
	Doc: fn.Doc{
		Name: "regexp", Topic: fn.General,
		Summary: "Whether a regular expression matches anywhere in a text. It serves the operator in `text REGEXP pattern`.",
		Args: []fn.Arg{
			{Name: "pattern", Help: "An expression in RE2 syntax. Start it with `(?i)` to ignore case."},
			{Name: "text", Help: "The text to search."},
		},
		Example: `SELECT regexp('^colou?r$', 'colour'), 'Éclair' REGEXP '^\p{Lu}';`,
	},
	Deterministic: true,
	Run: func(c *fn.Call, out fn.Result) error {
		if c.Null(0) || c.Null(1) {
			return nil
		}
		pattern, err := fn.Keep(c, c.Text(0), func() (*regexp.Regexp, error) { return regexp.Compile(c.Text(0)) })
		if err == nil {
			out.Bool(pattern.MatchString(c.Text(1)))
		}
		return err
	},
}

var seriesFunction = &fn.Table[int]{
	Doc: fn.Doc{
		Name: "generate_series", Topic: fn.General,
		Summary: "The whole numbers from start to stop. A NULL argument gives no rows.",
		Args: []fn.Arg{
			{Name: "start", Help: "The first number."},
			{Name: "stop", Help: "The last that may appear. Without it, end the query with LIMIT.", Optional: true},
			{Name: "step", Help: "The distance between numbers: 1 unless given, and negative to count down.", Optional: true},
		},
		Example: `SELECT value FROM generate_series(10, 0, -5);`,
	},
	Columns: []fn.Column[int]{fn.Int("value", "The number.", func(value *int) int { return *value })},
	Stream:  streamSeries,
}

func streamSeries(c *fn.Call, yield func([]int) bool) (err error) {
	const batchSize = 1024
	bounds := [3]int{0, math.MaxUint32, 1}
	for arg := range c.Args {
		if c.Null(arg) {
			return nil
		}
		if bounds[arg], err = c.Int(arg); err != nil {
			return err
		}
	}
	value, stop, step := bounds[0], bounds[1], bounds[2]
	// Unsigned distances cannot overflow.
	distance, stride := uint(stop-value), uint(step)
	switch {
	case step == 0:
		return errors.New("step must not be 0")
	case step > 0 && value > stop, step < 0 && value < stop:
		return nil
	case step < 0:
		distance, stride = -distance, -stride
	}
	batch := make([]int, 0, min(distance/stride, batchSize-1)+1)
	for left := distance / stride; ; left, value = left-1, value+step {
		if batch = append(batch, value); left == 0 || len(batch) == cap(batch) {
			if !yield(batch) || left == 0 || c.Ctx.Err() != nil {
				return c.Ctx.Err()
			}
			batch = batch[:0]
		}
	}
}

const vectorHelp = "A JSON array of numbers, or a BLOB of little-endian float32."

var vectorGetFunction = &fn.Scalar{
	Doc: fn.Doc{
		Name: "vector_get", Topic: fn.General,
		Summary: "One entry of a vector. It is NULL outside the vector.",
		Args:    []fn.Arg{{Name: "vector", Help: vectorHelp}, {Name: "index", Help: "The entry's place, from 0."}},
		Example: `SELECT vector_get('[1.5, 2.5, 4]', 1);`,
	},
	Deterministic: true,
	Run: func(c *fn.Call, out fn.Result) error {
		if c.Null(0) || c.Null(1) {
			return nil
		}
		index, err := c.Int(1)
		if err != nil {
			return err
		}
		entries, err := vectorArg(c, 0)
		if index >= 0 && index < len(entries) {
			out.Float(entries[index])
		}
		return err
	},
}

// vectorArg decodes an argument. The result lasts until the next call for the same argument,
// and costs only a comparison when one vector meets many rows.
func vectorArg(c *fn.Call, arg int) ([]float64, error) {
	type decoded struct {
		cell    dataset.Value
		entries []float64
	}
	kept, err := fn.Keep(c, "", func() (*[2]decoded, error) { return new([2]decoded), nil })
	last, cell := &kept[arg], c.Args[arg]
	if last.cell != cell {
		if last.entries, err = dataset.AppendVector(last.entries[:0], cell); err != nil {
			last.cell = dataset.Value{}
			return nil, fmt.Errorf("argument %d is no vector: %w", arg+1, err)
		}
		last.cell = cell
	}
	return last.entries, err
}
