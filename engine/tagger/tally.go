package tagger

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"lsdb/engine/fit"
)

// count is how often something, mostly a label, was seen.
type count struct{ item, times int32 }

// counter gathers counts under keys.
type counter map[key][]count

func (c counter) add(k key, item int) { c[k] = tallied(c[k], item) }

// tallied counts one more of item.
func tallied(counts []count, item int) []count {
	for i := range counts {
		if int(counts[i].item) == item {
			counts[i].times++
			return counts
		}
	}
	return append(counts, count{int32(item), 1})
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
	index table // where each list starts
	// Before each list stands a count whose times is its length.
	counts []count
}

// finish keeps as many lists as a table can point to, which is millions.
func (c counter) finish() *tally {
	t := &tally{}
	filled := make([]uint64, 0, len(c))
	for _, k := range slices.Sorted(maps.Keys(c)) {
		if len(t.counts) >= valueMask {
			break
		}
		slices.SortFunc(c[k], byFrequency)
		filled = append(filled, slot(k, len(t.counts)+1))
		t.counts = append(append(t.counts, count{times: int32(len(c[k]))}), c[k]...)
	}
	t.index = newTable(filled)
	return t
}

func (t *tally) get(k key) []count { return t.list(key(t.index.get(k))) }

func (t *tally) list(start key) []count {
	if start == 0 {
		return nil
	}
	return t.counts[start:][:t.counts[start-1].times]
}

func (t *tally) encode(w *fit.Writer) {
	filled := t.index.Filled()
	w.Int(len(filled))
	for i, s := range filled {
		fit.WriteList(w, t.list(s&valueMask), func(c count) {
			w.Int(int(c.item))
			w.Int(int(c.times))
		})
		filled[i] &^= valueMask
	}
	fit.WriteArray(w, filled)
}

// decodeTally reads a tally whose items are below limit.
func decodeTally(r *fit.Reader, limit int) *tally {
	t := &tally{}
	starts := fit.ReadList(r, func() int {
		length := r.Index(limit + 1)
		t.counts = append(t.counts, count{times: int32(length)})
		start := len(t.counts)
		for ; length > 0 && r.Err() == nil; length-- {
			t.counts = append(t.counts, count{int32(r.Index(limit)), int32(r.Index(math.MaxInt32))})
			r.Require(t.counts[len(t.counts)-1].times > 0)
		}
		return start
	})
	filled := fit.ReadArray[uint64](r)
	if r.Require(len(filled) == len(starts)); r.Err() != nil {
		return t
	}
	for i, start := range starts {
		r.Require(start <= valueMask)
		filled[i] = slot(filled[i], start)
	}
	t.index = newTable(filled)
	return t
}
