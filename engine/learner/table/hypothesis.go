package table

import (
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

const hypothesisKind = "table"

// maxTallies bounds the patterns times classes of a hypothesis.
const maxTallies = 30_000_000

// codeSize is the bytes of a category in a pattern. Big-endian codes make
// patterns sort as their values do.
const codeSize = 4

// hypothesis is a learned table. A tally is the weight of each class, or, for
// a regression, the weight and the mean.
type hypothesis struct {
	encodings []frame.Encoding
	classes   int
	// smooth adds 1/2 to each count, as validation under the log loss does.
	smooth  bool
	cells   map[string][]float64
	overall []float64
}

// Fit learns the table of a set of columns from all rows of a frame.
func (l *Learner) Fit(ctx context.Context, m lattice.Model, on *frame.Frame) (problem.Hypothesis, error) {
	chosen := subsets.Columns(m)
	h := &hypothesis{
		encodings: on.Encodings(chosen), classes: on.Classes(),
		smooth: l.plan.Loss == estimate.Log, cells: map[string][]float64{},
	}
	h.overall = make([]float64, h.tallySize())
	columns := frame.Pick(on.Columns, chosen)
	var pattern []byte
	for row := range on.Len() {
		if row%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		pattern = appendPattern(pattern[:0], columns, row)
		tally := h.cells[string(pattern)]
		if tally == nil {
			if (len(h.cells)+1)*h.tallySize() > maxTallies {
				return nil, fmt.Errorf("a table of over %d patterns and %d classes is too large to keep; lower max_size, or merge rare classes",
					len(h.cells), h.classes)
			}
			tally = make([]float64, h.tallySize())
			h.cells[string(pattern)] = tally
		}
		addRow(tally, on, row)
		addRow(h.overall, on, row)
	}
	return h, nil
}

func (h *hypothesis) tallySize() int {
	if h.classes == 0 {
		return 2
	}
	return h.classes
}

func addRow(tally []float64, on *frame.Frame, row int) {
	weight := on.Weight(row)
	if !on.Target.Numeric {
		tally[on.Target.Codes[row]] += weight
		return
	}
	tally[0] += weight
	tally[1] += (on.Target.Values[row] - tally[1]) * (weight / tally[0])
}

func appendPattern(pattern []byte, columns []*frame.Column, row int) []byte {
	for _, column := range columns {
		pattern = binary.BigEndian.AppendUint32(pattern, uint32(column.Codes[row]))
	}
	return pattern
}

func codeAt(pattern string, column int) int {
	return int(binary.BigEndian.Uint32([]byte(pattern[column*codeSize:][:codeSize])))
}

// predictor returns the rule for a cell's tally, which is nil for an unseen pattern.
func (h *hypothesis) predictor() func(tally []float64) problem.Prediction {
	ranking, probabilities := rankClasses(h.overall), make([]float64, h.classes)
	nothing := make([]float64, h.classes)
	return func(tally []float64) problem.Prediction {
		if tally == nil && h.smooth {
			tally = nothing
		} else if tally == nil {
			tally = h.overall
		}
		if h.classes == 0 {
			return problem.Prediction{Value: tally[1]}
		}
		total := sum(tally)
		for class, weight := range tally {
			if probabilities[class] = weight / total; h.smooth {
				probabilities[class] = smoothed(weight, total, h.classes)
			}
		}
		return problem.Prediction{Class: int(vote(tally, ranking, tieSlack*total)), Probabilities: probabilities}
	}
}

func (h *hypothesis) Kind() string { return hypothesisKind }

func (h *hypothesis) Bind(_ context.Context, table *dataset.Table) (problem.Predictor, error) {
	columns, err := frame.Apply(table, h.encodings)
	if err != nil {
		return nil, err
	}
	predict := h.predictor()
	var pattern []byte
	return func(row int) problem.Prediction {
		pattern = appendPattern(pattern[:0], columns, row)
		return predict(h.cells[string(pattern)])
	}, nil
}

// Describe lists the cells in order, then the rule for all other patterns.
func (h *hypothesis) Describe(classes []dataset.Value) []problem.Term {
	predict := h.predictor()
	describe := func(name string, tally []float64) problem.Term {
		prediction := predict(tally)
		term := problem.Term{Name: name, Prediction: dataset.RealValue(prediction.Value)}
		if h.classes == 0 {
			term.Weight = dataset.RealValue(sum(tally[:min(len(tally), 1)])).Canonical()
			return term
		}
		term.Prediction, term.Weight = classes[prediction.Class], dataset.RealValue(sum(tally)).Canonical()
		term.Probability = dataset.RealValue(prediction.Probabilities[prediction.Class])
		return term
	}
	var terms []problem.Term
	fields := make([]string, len(h.encodings))
	for _, pattern := range slices.Sorted(maps.Keys(h.cells)) {
		for i, encoding := range h.encodings {
			fields[i] = problem.Quote(encoding.Name) + ":" + problem.JSON(encoding.Levels[codeAt(pattern, i)])
		}
		terms = append(terms, describe("{"+strings.Join(fields, ",")+"}", h.cells[pattern]))
	}
	if len(h.encodings) > 0 {
		terms = append(terms, describe("(unseen)", nil))
	}
	return terms
}

func (h *hypothesis) Encode(w *fit.Writer) {
	frame.WriteEncodings(w, h.encodings)
	w.Bool(h.smooth)
	fit.WriteArray(w, h.overall)
	fit.WriteList(w, slices.Sorted(maps.Keys(h.cells)), func(pattern string) {
		for i := range h.encodings {
			w.Int(codeAt(pattern, i))
		}
		fit.WriteArray(w, h.cells[pattern])
	})
}

func decode(r *fit.Reader, classes int) problem.Hypothesis {
	h := &hypothesis{encodings: frame.ReadEncodings(r), classes: classes, smooth: r.Bool(), cells: map[string][]float64{}}
	r.Require(classes > 0 || !h.smooth)
	readTally := func() []float64 {
		tally := fit.ReadArray[float64](r)
		r.Require(len(tally) == h.tallySize() && !math.IsNaN(sum(tally)))
		return tally
	}
	for _, encoding := range h.encodings {
		r.Require(!encoding.Numeric)
	}
	h.overall = readTally()
	fit.ReadList(r, func() (none struct{}) {
		var pattern []byte
		for _, encoding := range h.encodings {
			pattern = binary.BigEndian.AppendUint32(pattern, uint32(r.Index(encoding.Categories())))
		}
		h.cells[string(pattern)] = readTally()
		return none
	})
	return h
}
