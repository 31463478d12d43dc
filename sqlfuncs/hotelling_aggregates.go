package sqlfuncs

import (
	"encoding/json"
	"errors"
	"math"
	"strconv"

	"lsdb/engine/dataset"
	"lsdb/engine/meantest"
	"lsdb/engine/report"
	"lsdb/sqlfuncs/internal/fn"
)

var testedArg = fn.Arg{Name: "x", Help: "A number or a vector. Rows with a NULL are left out.", Repeats: true}

var hotellingAggregate = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "hotelling_t2", Topic: fn.Means,
		Summary: "The two-sample test of a group of rows, as a JSON object whose keys are the table function's columns. " +
			"Its values are null, with a note, for a group that lacks two samples.",
		Args:    []fn.Arg{{Name: "sample", Help: "One of two values, which tell the samples apart."}, testedArg},
		Example: meansExampleTable + `SELECT hotelling_t2(arm, x, y) ->> 'p_value' FROM trial;`,
	},
	Start: func() fn.Accumulator { return &hotellingState{meantest.Accumulator{Design: meantest.TwoSamples}} },
}

var hotellingOneAggregate = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "hotelling_t2_one", Topic: fn.Means, Args: []fn.Arg{testedArg},
		Summary: "Tests whether a group of rows, such as paired differences, has a mean of zero. It returns the same JSON object as hotelling_t2.",
		Example: meansExampleTable + `SELECT arm, hotelling_t2_one(x, y) ->> 'p_value' FROM trial GROUP BY arm;`,
	},
	Start: func() fn.Accumulator { return &hotellingState{} },
}

type hotellingState struct{ rows meantest.Accumulator }

func (h *hotellingState) Add(c *fn.Call) error {
	if h.rows.Design == meantest.TwoSamples {
		return h.rows.Add(c.Ctx, c.Args[0], c.Args[1:])
	}
	return h.rows.Add(c.Ctx, dataset.Value{}, c.Args)
}

func (h *hotellingState) Result(c *fn.Call, out fn.Result) error {
	ctx, notes := report.Collect(c.Ctx)
	result, err := h.rows.Test(ctx)
	if tooLittle, ok := errors.AsType[meantest.TooLittleError](err); ok {
		report.Notef(ctx, "a group was not tested: %s", tooLittle)
	} else if err != nil {
		return err
	}
	object := []byte("{")
	add := func(key, value string) { object = append(object, `"`+key+`":`+value+","...) }
	for _, number := range hotellingNumbers {
		value := number.get(&result)
		if result.Method == "" {
			value = math.NaN()
		}
		add(number.name, jsonNumber(value))
	}
	add("method", jsonWord(string(result.Method)))
	add("calibration", jsonWord(string(result.Calibration)))
	used, dropped := h.rows.Rows()
	add("rows", strconv.Itoa(used))
	add("columns", strconv.Itoa(result.Columns))
	add("dropped", strconv.Itoa(dropped))
	list, err := json.Marshal(notes.List())
	out.JSON(string(object) + `"notes":` + string(list) + "}")
	return err
}

// jsonNumber writes NaN as null, and infinity as SQLite does; encoding/json refuses both.
func jsonNumber(x float64) string {
	switch {
	case math.IsNaN(x):
		return "null"
	case math.IsInf(x, 1):
		return "9e999"
	case x == math.Trunc(x) && x < 1e15:
		return strconv.Itoa(int(x))
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

func jsonWord(word string) string {
	if word == "" {
		return "null"
	}
	return strconv.Quote(word)
}
