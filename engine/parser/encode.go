package parser

import (
	"math"
	"slices"

	"lsdb/engine/fit"
)

const kind fit.Kind = "parser"

const (
	version = 1
	// Parameters are stored as bytes, with a scale for each block.
	block = 32
)

// Encode returns the model as a fit, with its parameters rounded.
func (m *Model) Encode() []byte {
	var (
		w       fit.Writer
		scales  []float32
		rounded []int8
	)
	for _, list := range [...]names{m.features, m.relations, m.tags} {
		w.Strings(list.list)
	}
	for values := range slices.Chunk(m.network.all, block) {
		scale := max(slices.Max(values), -slices.Min(values), math.SmallestNonzeroFloat32*math.MaxInt8) / math.MaxInt8
		scales = append(scales, scale)
		for _, value := range values {
			rounded = append(rounded, int8(math.Round(float64(value/scale))))
		}
	}
	fit.WriteArray(&w, scales)
	fit.WriteArray(&w, rounded)
	return fit.Seal(kind, version, w.Payload())
}

// Decode reads what Encode wrote.
func Decode(blob []byte) (*Model, error) {
	r, _, err := fit.Open(blob, kind, version)
	if err != nil {
		return nil, err
	}
	m := &Model{features: newNames(r.Strings()), relations: newNames(r.Strings()), tags: newNames(r.Strings())}
	scales, rounded := fit.ReadArray[float32](r), fit.ReadArray[int8](r)
	r.Require(len(rounded) == layersSize+len(m.features.list)*embedding && len(scales) == (len(rounded)+block-1)/block)
	r.Require(len(m.relations.list) > 0 && len(m.relations.list) <= mostRelations && len(m.tags.list) > 0 && len(m.tags.list) <= mostTags)
	if err := r.Close(); err != nil {
		return nil, err
	}
	m.network = newNetwork(len(m.features.list))
	for i, value := range rounded {
		m.network.all[i] = scales[i/block] * float32(value)
	}
	m.network.freeze()
	return m, nil
}
