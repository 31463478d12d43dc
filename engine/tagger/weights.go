package tagger

import (
	"encoding/binary"
	"math"
	"slices"

	"lsdb/engine/fit"
	"lsdb/engine/kernel"
	"lsdb/engine/maxent"
)

// mostWeights bounds features times columns, and so the memory of training.
const mostWeights = 40_000_000

// weights is a log-linear model with 8-bit weights. A label's score is the sum
// of a column for its UPOS and one for its XPOS.
type weights struct {
	index table // the row of each feature; common ones come first, and so stay in the cache
	// stream holds the rows as stored: the number of weights in each, and for
	// each weight the distance from the last column and the value.
	stream   []byte
	features int

	width   int         // of a row: the columns, then zeros
	columns [][2]uint16 // of each label; width stands for none
	rows    []byte      // signed; row 0 is for unknown features
}

// step is the weight, in log odds, that 1 stands for.
const step = 1.0 / 20

// A weight is dropped below the first of these, and a feature that has none above the second.
const smallestWeight, weakestFeature = 0.04, 0.09

// columnsOf numbers the distinct UPOS and XPOS tags. Only differences between
// scores matter, so the last tag of each kind can do without a column. It does
// where that saves a block: English then has 64, and a row in one cache line.
func columnsOf(labels []label) (parts [][]int, columns int) {
	var upos, xpos []string
	number := func(tags *[]string, tag string) int {
		if !slices.Contains(*tags, tag) {
			*tags = append(*tags, tag)
		}
		return slices.Index(*tags, tag)
	}
	for _, l := range labels {
		parts = append(parts, []int{number(&upos, l.upos), number(&xpos, l.xpos)})
	}
	if columns = len(upos) + len(xpos); (columns-1)%kernel.ByteBlock < 2 && columns > kernel.ByteBlock {
		upos, xpos = upos[:len(upos)-1], xpos[:len(xpos)-1]
	}
	for i, own := range parts {
		parts[i] = nil
		if own[0] < len(upos) {
			parts[i] = append(parts[i], own[0])
		}
		if own[1] < len(xpos) {
			parts[i] = append(parts[i], len(upos)+own[1])
		}
	}
	return parts, len(upos) + len(xpos)
}

// widthOf pads a number of columns for the kernels.
func widthOf(columns int) int { return (columns + kernel.ByteBlock - 1) &^ (kernel.ByteBlock - 1) }

// quantize rounds a model's weights times scale, and drops those too small to matter.
func quantize(model *maxent.Model, features []key, labels []label, scale float64) *weights {
	w := &weights{}
	rowOf := map[key]int{}
	var row []byte
	for i, f := range features {
		kept, last, strongest := 0, 0, 0.0
		row = row[:0]
		for column, weight := range model.Weights[i*model.Columns:][:model.Columns] {
			if size := math.Abs(float64(weight)) * scale; size >= smallestWeight {
				row = append(binary.AppendUvarint(row, uint64(column-last)), byte(int8(max(min(math.Round(float64(weight)*scale/step), math.MaxInt8), math.MinInt8))))
				kept, last, strongest = kept+1, column, max(strongest, size)
			}
		}
		if strongest > weakestFeature {
			w.features++
			rowOf[f] = w.features
			w.stream = append(binary.AppendUvarint(w.stream, uint64(kept)), row...)
		}
	}
	w.index = tableOf(rowOf)
	w.expand(labels)
	return w
}

// expand lays the stored weights out for use, and reports whether they are sound.
func (w *weights) expand(labels []label) bool {
	parts, columns := columnsOf(labels)
	w.width = widthOf(columns)
	if w.features > len(w.stream) || w.features*w.width > mostWeights {
		return false
	}
	w.rows = make([]byte, (w.features+1)*w.width)
	w.columns = slices.Repeat([][2]uint16{{uint16(w.width), uint16(w.width)}}, len(labels))
	for label, own := range parts {
		for i, column := range own {
			w.columns[label][i] = uint16(column)
		}
	}
	stream, sound := w.stream, true
	next := func(limit int) int {
		n, size := binary.Uvarint(stream)
		if sound = sound && size > 0 && n < uint64(limit); !sound {
			return 0
		}
		stream = stream[size:]
		return int(n)
	}
	for row := 1; row <= w.features; row++ {
		column := 0
		for range next(columns + 1) {
			if column += next(columns - column); !sound || len(stream) == 0 {
				return false
			}
			w.rows[row*w.width+column] = stream[0]
			stream = stream[1:]
		}
	}
	return sound
}

func (w *weights) encode(out *fit.Writer) {
	out.Int(weightsScorer)
	out.Int(w.features)
	w.index.encode(out)
	out.Bytes(w.stream)
}

func decodeWeights(r *fit.Reader, labels []label) *weights {
	w := &weights{features: r.Index(valueMask)}
	w.index, w.stream = decodeTable(r, w.features), r.Bytes()
	r.Require(r.Err() == nil && w.expand(labels))
	return w
}
