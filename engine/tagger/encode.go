package tagger

import (
	"lsdb/engine/fit"
	"lsdb/engine/segment"
)

// Kind names a tagger's fit.
const Kind fit.Kind = "tagger"

const version = 1

// The scorers, as stored.
const (
	weightsScorer = iota
	markovScorer
	scorers
)

// Encode returns the model as a fit.
func (m *Model) Encode() []byte {
	var w fit.Writer
	fit.WriteList(&w, m.labels, func(l label) {
		w.String(l.upos)
		w.String(l.xpos)
	})
	m.rules.Encode(&w)
	m.lexicon.encode(&w)
	m.hints.encode(&w)
	m.lemmas.encode(&w)
	m.scorer.encode(&w)
	return fit.Seal(Kind, version, w.Payload())
}

// Decode reads a fit. The model shares the memory of blob.
func Decode(blob []byte) (*Model, error) {
	r, _, err := fit.Open(blob, Kind, version)
	if err != nil {
		return nil, err
	}
	m := &Model{labels: fit.ReadList(r, func() label { return label{r.Text(), r.Text()} })}
	r.Require(len(m.labels) > 0 && len(m.labels) <= mostLabels)
	m.rules = segment.DecodeRules(r)
	m.lexicon = decodeTally(r, len(m.labels))
	m.hints = decodeTable(r, valueMask)
	m.lemmas = decodeLemmas(r)
	if r.Index(scorers) == weightsScorer {
		m.scorer = decodeWeights(r, m.labels)
	} else {
		m.scorer = decodeMarkov(r, len(m.labels))
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return m, nil
}
