package simplify

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"lsdb/engine/fit"
)

// Kind is the kind of a simplifier's fit.
const Kind fit.Kind = "simplifier"

const formatVersion = 1

func (r *rule) lists() [5]*[]string {
	return [...]*[]string{&r.from, &r.notAfter, &r.notBefore, &r.after, &r.before}
}

// Encode returns the model as a fit.
func (m *Model) Encode() []byte {
	var w fit.Writer
	fit.WriteList(&w, m.rules, func(r rule) {
		for _, text := range [...]string{r.to, r.family, string(r.class), r.tag} {
			w.String(text)
		}
		for _, list := range r.lists() {
			w.Strings(*list)
		}
	})
	features := slices.SortedFunc(maps.Keys(m.weights), func(a, b feature) int {
		return cmp.Or(strings.Compare(a.edit, b.edit), strings.Compare(a.context, b.context))
	})
	fit.WriteList(&w, features, func(f feature) {
		w.String(f.edit)
		w.String(f.context)
		w.Float(float64(m.weights[f]))
	})
	return fit.Seal(Kind, formatVersion, w.Payload())
}

// Decode reads what Encode wrote.
func Decode(blob []byte) (*Model, error) {
	r, _, err := fit.Open(blob, Kind, formatVersion)
	if err != nil {
		return nil, err
	}
	m := &Model{weights: map[feature]float32{}}
	m.rules = fit.ReadList(r, func() (read rule) {
		read = rule{to: r.Text(), family: r.Text(), class: class(r.Text()), tag: r.Text()}
		for _, list := range read.lists() {
			*list = r.Strings()
		}
		r.Require(len(read.from) > 0 && !slices.Contains(read.from, "") && read.to == strings.TrimSpace(read.to) && (read.to != "" || read.tag == "" || read.class == leadIn))
		return read
	})
	fit.ReadList(r, func() feature {
		f := feature{r.Text(), r.Text()}
		m.weights[f] = float32(r.Float())
		return f
	})
	if err := r.Close(); err != nil {
		return nil, err
	}
	m.index = indexRules(m.rules)
	return m, nil
}
