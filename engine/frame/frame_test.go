package frame_test

import (
	"slices"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/internal/testkit"
)

func numbers(values ...float64) *dataset.Column {
	column := dataset.NewColumn("x")
	for _, value := range values {
		column.AppendReal(value)
	}
	return column
}

func cycle(values, rows int) *dataset.Column {
	column := dataset.NewColumn("x")
	for row := range rows {
		column.AppendInt(int64(row % values))
	}
	return column
}

func TestContinuous(t *testing.T) {
	for want, columns := range map[bool][]*dataset.Column{
		true:  {numbers(0.5, 0.5, 0.5, 0.5), cycle(21, 100), cycle(6, 11)},
		false: {cycle(20, 100), cycle(6, 12), dataset.NewColumn("x", dataset.TextValue("1.5")), dataset.NewColumn("x", dataset.Value{})},
	} {
		for i, column := range columns {
			if frame.Continuous(column) != want {
				t.Errorf("column %d of those that should give %t does not", i, want)
			}
		}
	}
}

// apply reads new cells with an encoding that has been through a fit.
func apply(t *testing.T, column *frame.Column, cells ...dataset.Value) *frame.Column {
	t.Helper()
	var w fit.Writer
	column.Write(&w)
	table := &dataset.Table{Columns: []*dataset.Column{dataset.NewColumn("X", cells...)}}
	applied, err := frame.Apply(table, []frame.Encoding{frame.ReadEncoding(fit.NewReader(w.Payload()))})
	testkit.Must(t, err)
	return applied[0]
}

func TestNewRowsAreEncodedLikeTheOld(t *testing.T) {
	null, seven := dataset.Value{}, dataset.IntValue(7)
	binned := frame.Binned(numbers(1, 1, 1, 1, 1, 2, 3, 4), 4)
	if !slices.Equal(binned.Codes, []int32{0, 0, 0, 0, 0, 1, 2, 2}) {
		t.Errorf("got the bins %v", binned.Codes)
	}
	if got := apply(t, binned, dataset.RealValue(-9), dataset.RealValue(1.5), seven, null).Codes; !slices.Equal(got, []int32{0, 1, 2, frame.Unseen}) {
		t.Errorf("got the new bins %v", got)
	}
	categories := frame.Categorical(dataset.NewColumn("x", dataset.TextValue("7"), null, dataset.TextValue("more")))
	if got := apply(t, categories, seven, null, dataset.TextValue("07")).Codes; !slices.Equal(got, []int32{1, 0, frame.Unseen}) {
		t.Errorf("got the codes %v", got)
	}
	numeric, err := frame.Numeric(numbers(1, 3))
	testkit.Must(t, err)
	if got := apply(t, numeric.Raised("(x-1)^2", 1, 2), seven, null, dataset.TextValue("4")).Values; !slices.Equal(got, []float64{36, 2, 9}) {
		t.Errorf("got the values %v", got)
	}
}
