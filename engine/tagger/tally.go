package tagger

import (
	"cmp"
	"maps"
	"slices"

	"lsdb/engine/fit"
)

// count is how often something, mostly a label, was seen.
type count struct{ item, times int32 }

// counter gathers counts under keys.
type counter map[key][]count

func (c counter) add(k key, item int) {
	counts := c[k]
	for i := range counts {
		if int(counts[i].item) == item {
			counts[i].times++
			return
		}
	}
	c[k] = append(counts, count{int32(item), 1})
}

func byFrequency(a, b count) int {
	return cmp.Or(cmp.Compare(b.times, a.times), cmp.Compare(a.item, b.item))
}

func total(counts []count) int {
	sum := 0
	for _, c := range counts {
		sum += int(c.times)
	}
	return sum
}

// tally is a finished counter, whose lists start with the most frequent item.
type tally struct {
	index  table
	ends   []int32 // list i, from 1, ends at ends[i]
	counts []count
}

func (c counter) finish() *tally {
	t := &tally{ends: []int32{0}}
	filled := make([]uint64, 0, len(c))
	for _, k := range slices.Sorted(maps.Keys(c)) {
		filled = append(filled, slot(k, len(t.ends)))
		t.counts = append(t.counts, c[k]...)
		slices.SortFunc(t.counts[t.ends[len(t.ends)-1]:], byFrequency)
		t.ends = append(t.ends, int32(len(t.counts)))
	}
	t.index = newTable(filled)
	return t
}

func (t *tally) get(k key) []count { return t.list(t.index.get(k)) }

func (t *tally) list(i int) []count {
	if i == 0 {
		return nil
	}
	return t.counts[t.ends[i-1]:t.ends[i]]
}

func (t *tally) encode(w *fit.Writer) {
	w.Int(len(t.ends) - 1)
	for i := 1; i < len(t.ends); i++ {
		fit.WriteList(w, t.list(i), func(c count) {
			w.Int(int(c.item))
			w.Int(int(c.times))
		})
	}
	t.index.encode(w)
}

// decodeTally reads a tally whose items are below limit.
func decodeTally(r *fit.Reader, limit int) *tally {
	t := &tally{}
	ends := fit.ReadList(r, func() int32 {
		for range r.Index(limit + 1) {
			t.counts = append(t.counts, count{int32(r.Index(limit)), int32(r.Index(1 << 31))})
			r.Require(t.counts[len(t.counts)-1].times > 0)
		}
		return int32(len(t.counts))
	})
	t.ends = append([]int32{0}, ends...)
	t.index = decodeTable(r, len(ends))
	return t
}
