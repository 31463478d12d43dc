package tagger

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"lsdb/engine/fit"
	"lsdb/engine/maxent"
)

// vector holds a 16-bit score for each column, four to a word, so that one
// addition serves four columns. A negative lane borrows from the next; the
// borrow is undone by reading with a bias in every lane.
type vector []uint64

const laneBias = 0x8000_8000_8000_8000

func (v vector) addWeight(column int, weight int8) {
	v[column>>2] += uint64(int64(weight)) << (column & 3 * 16)
}

func (v vector) add(other vector) {
	for i, lanes := range other[:len(v)] {
		v[i] += lanes
	}
}

// at returns a column's score, plus 0x8000.
func (v vector) at(column uint16) int32 {
	return int32(uint16((v[column>>2] + laneBias) >> (column & 3 * 16)))
}

// weights is a log-linear model with 8-bit weights. A label's score is the sum
// of a column for its UPOS and one for its XPOS.
type weights struct {
	step float64 // the weight that 1 stands for
	// As stored: each feature's key with its number of weights, and for each
	// weight the distance from the last column and the value.
	features []uint64
	stream   []byte

	columns [][2]uint16 // of each label
	width   int         // of a vector
	rows    table       // where each feature's row starts: in dense if odd, else in sparse
	dense   vector
	sparse  []uint32 // column<<9 | last<<8 | weight
	odds    []float32
}

// columnsOf numbers the distinct UPOS and XPOS tags.
func columnsOf(labels []label) (columns [][2]uint16, count int) {
	numbers := map[label]uint16{}
	number := func(part label) uint16 {
		if _, ok := numbers[part]; !ok {
			numbers[part] = uint16(len(numbers))
		}
		return numbers[part]
	}
	for _, l := range labels {
		columns = append(columns, [2]uint16{number(label{l.upos, "upos"}), number(label{l.xpos, "xpos"})})
	}
	return columns, len(numbers)
}

// quantize rounds a model's weights, and drops those too small to matter.
func quantize(model *maxent.Model, keys []key, labels []label, least float64) *weights {
	largest := 1e-9
	for _, weight := range model.Weights {
		largest = max(largest, math.Abs(float64(weight)))
	}
	w := &weights{step: largest / math.MaxInt8}
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	for _, feature := range order {
		kept, last := 0, 0
		for column, weight := range model.Weights[feature*model.Columns:][:model.Columns] {
			if rounded := int8(math.Round(float64(weight) / w.step)); rounded != 0 && math.Abs(float64(weight)) >= least {
				w.stream = append(binary.AppendUvarint(w.stream, uint64(column-last)), byte(rounded))
				kept, last = kept+1, column
			}
		}
		if kept > 0 {
			w.features = append(w.features, slot(keys[feature], kept))
		}
	}
	w.expand(labels)
	return w
}

// expand lays the stored weights out for use, and reports whether they are sound.
func (w *weights) expand(labels []label) bool {
	var columns int
	w.columns, columns = columnsOf(labels)
	w.width = (columns + 3) / 4
	isDense := func(weights int) bool { return 2*weights > w.width }
	denseRows, sparseWeights := 0, 0
	for _, feature := range w.features {
		if n := int(feature & valueMask); isDense(n) {
			denseRows++
		} else {
			sparseWeights += n
		}
	}
	if denseRows*w.width+2*sparseWeights > len(w.stream) || 2*max(denseRows, sparseWeights)+2 > valueMask {
		return false
	}
	w.dense, w.sparse = make(vector, 0, denseRows*w.width), make([]uint32, 1, sparseWeights+1)
	filled, stream := make([]uint64, len(w.features)), w.stream
	for i, feature := range w.features {
		n, column := int(feature&valueMask), 0
		var row vector
		if filled[i] = slot(feature, 2*len(w.sparse)); isDense(n) {
			filled[i] = slot(feature, 2*len(w.dense)/w.width+1)
			w.dense = w.dense[:len(w.dense)+w.width]
			row = w.dense[len(w.dense)-w.width:]
		}
		if n == 0 {
			return false
		}
		for ; n > 0; n-- {
			distance, size := binary.Uvarint(stream)
			if size <= 0 || size == len(stream) || distance >= uint64(columns-column) {
				return false
			}
			if column += int(distance); row != nil {
				row.addWeight(column, int8(stream[size]))
			} else {
				w.sparse = append(w.sparse, uint32(column)<<9|uint32(flag(n == 1))<<8|uint32(stream[size]))
			}
			stream = stream[size+1:]
		}
	}
	w.rows = newTable(filled)
	for gap := 0.0; gap < 12 && len(w.odds) <= math.MaxUint16; gap += w.step {
		w.odds = append(w.odds, float32(math.Exp(-gap)))
	}
	return true
}

// addFeatures adds the weights of the features to sum. It overwrites keys.
func (w *weights) addFeatures(sum vector, keys []key) {
	// All the searches come first, so that their cache misses overlap.
	for i, k := range keys {
		keys[i] = key(w.rows.get(k))
	}
	for _, row := range keys {
		switch {
		case row&1 == 1:
			sum.add(w.dense[int(row>>1)*len(sum):])
		case row != 0:
			for _, entry := range w.sparse[row>>1:] {
				if sum.addWeight(int(entry>>9), int8(entry)); entry&(1<<8) != 0 {
					break
				}
			}
		}
	}
}

func (w *weights) encode(out *fit.Writer) {
	out.Int(weightsScorer)
	out.Float(w.step)
	fit.WriteArray(out, w.features)
	out.Bytes(w.stream)
}

func decodeWeights(r *fit.Reader, labels []label) *weights {
	w := &weights{step: r.Float(), features: fit.ReadArray[uint64](r), stream: r.Bytes()}
	r.Require(r.Err() == nil && w.step > 0 && w.expand(labels))
	return w
}
