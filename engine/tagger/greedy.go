package tagger

import (
	"math"
	"slices"
	"sync"

	"lsdb/engine/kernel"
	"lsdb/engine/segment"
)

// greedy takes the likeliest label of each word in turn, given those before it.
// What a word type adds to each place in the window is summed once, and so is
// the choice of the few labels that are worth scoring for it.
type greedy struct {
	model   *Model
	weights *weights
	odds    *oddsTable

	typeRows []byte // for the edge and then each type, a row for each place in the window
	edge     *wordType
	history  history
	features featureList
	zeros    []int16
	sums     []int16 // see sum
	scores   []int32
	doubts   []doubt
	rows     []uint64 // the keys of features, and then their rows
	ends     []int    // in rows, of each new type's features at each place
}

const (
	// mostCandidates is how many labels a word type keeps.
	mostCandidates = 12
	// hopeless is the gap in score, on a word's own features, that no context will close.
	hopeless = 5 / step
	// sure is the probability, given the window alone, that the wider context will not overturn.
	sure = 0.94
)

// oddsTable holds the odds of a label against one that scores so much more.
type oddsTable [256]float32

var sharedOdds = sync.OnceValue(func() *oddsTable {
	var odds oddsTable
	for gap := range odds {
		odds[gap] = float32(math.Exp(-step * float64(gap)))
	}
	return &odds
})

func (w *weights) newDecoder(model *Model) decoder {
	g := &greedy{
		model: model, weights: w, odds: sharedOdds(), edge: edge(), history: history{kinds: kindsOf(model.labels)},
		zeros: make([]int16, w.width), scores: make([]int32, len(model.labels)),
	}
	g.meet([]*wordType{g.edge})
	return g
}

func typeRow(word *wordType, place int) int { return int(word.index+1)*window + place }

// sum returns the nth scratch row: a score for each column, which a zero follows.
func (g *greedy) sum(n int) []int16 {
	const padding = 32 // a cache line, to keep the rows aligned
	stride := g.weights.width + padding
	if end := (n + 1) * stride; end > len(g.sums) {
		g.sums = append(g.sums, make([]int16, end-len(g.sums))...)
	}
	return g.sums[n*stride:][:g.weights.width]
}

// note lists features in g.rows, and starts to fetch their slots.
func (g *greedy) note(keys []key) {
	g.weights.index.Prefetch(keys)
	g.rows = append(g.rows, keys...)
}

// findRows turns the keys in g.rows into rows, and starts to fetch those.
func (g *greedy) findRows() {
	const atOnce = 32 // so that the first rows arrive while the last slots do
	for rows := range slices.Chunk(g.rows, atOnce) {
		g.weights.index.Find(rows)
		kernel.PrefetchByteRows(g.weights.rows, g.weights.width, rows)
	}
}

func (g *greedy) meet(words []*wordType) {
	if len(words) == 0 {
		return
	}
	width := g.weights.width
	g.makeRoom(typeRow(words[len(words)-1], window) * width)
	g.rows, g.ends = g.rows[:0], g.ends[:0]
	for _, word := range words {
		for place := range window {
			g.note(g.features.ofType(word, place-reach, g.model.lexicon))
			g.ends = append(g.ends, len(g.rows))
			kernel.Prefetch(&g.typeRows[typeRow(word, place)*width])
		}
	}
	g.findRows()
	sum, start := g.sum(0), 0
	for i, end := range g.ends {
		word, place := words[i/window], i%window
		kernel.AddByteRows(sum, g.zeros, g.weights.rows, g.rows[start:end])
		kernel.Narrow(g.typeRows[typeRow(word, place)*width:][:width], sum)
		if start = end; place == reach && !takeCommonLabels(word) {
			g.shortlist(word, sum)
		}
	}
}

// makeRoom grows typeRows in a few long steps, up to what a full vocabulary needs.
func (g *greedy) makeRoom(size int) {
	if size > len(g.typeRows) {
		full := (mostTypes + segment.MaxSentenceWords) * window * g.weights.width
		grown := make([]byte, max(min(8*size, full), size+size/4))
		copy(grown, g.typeRows)
		g.typeRows = grown
	}
}

// takeCommonLabels gives a word the labels that the corpus gave it, if it is
// common enough for the corpus to rule the others out.
func takeCommonLabels(word *wordType) bool {
	const common, stray = 100, 400
	counts := word.seen
	if word.capitals > allLower {
		counts = word.asWritten
	}
	all := total(counts)
	if all < common {
		return false
	}
	for i, c := range counts[:min(len(counts), mostCandidates)] {
		if i == 0 || int(c.times)*stray >= all {
			word.candidates[i], word.choices = uint16(c.item), uint8(i+1)
		}
	}
	return true
}

// shortlist keeps the labels that score best on the word's own features, which
// are in sum. It sorts by counting, as comparisons would be coin tosses.
func (g *greedy) shortlist(word *wordType, sum []int16) {
	sum, scores := sum[:len(sum)+1], g.scores[:len(g.weights.columns)]
	top := int32(math.MinInt32)
	for label, columns := range g.weights.columns {
		scores[label] = int32(sum[columns[0]]) + int32(sum[columns[1]])
		top = max(top, scores[label])
	}
	// The labels within reach move to the front, each as its gap above its number.
	near := 0
	for label, score := range scores {
		scores[near] = (top-score)<<labelBits | int32(label)
		near += int(uint32(top-score-hopeless-1) >> 31)
	}
	cut := int32(hopeless) // the widest gap that is kept
	room := near           // how many labels are kept at that gap
	if near > mostCandidates {
		var atGap [hopeless + 1]uint16
		for _, entry := range scores[:near] {
			atGap[entry>>labelBits]++
		}
		for cut, room = 0, mostCandidates; int(atGap[cut]) < room; cut++ {
			room -= int(atGap[cut])
		}
	}
	var kept [mostCandidates + 1]uint16
	count := 0
	for _, entry := range scores[:near] {
		kept[count] = uint16(entry & (mostLabels - 1))
		if gap := entry >> labelBits; gap != cut {
			count += int(uint32(gap-cut) >> 31)
		} else if room > 0 {
			count, room = count+1, room-1
		}
	}
	word.choices = uint8(copy(word.candidates[:], kept[:count]))
}

// doubt is a word that its window leaves unsure. Its features were found for a
// guess at the labels before it, and end at g.rows[end].
type doubt struct {
	word, end int
	guessed   past
}

// decode first labels each word by its window alone, which settles most. The
// features of the rest are then fetched together, as memory is slower than
// arithmetic, and fetched again only where an earlier label has changed.
func (g *greedy) decode(words []*wordType, choices []choice) {
	h := &g.history
	h.start(words, g.edge)
	g.prefetchTypeRows(words)
	g.doubts, g.rows = g.doubts[:0], g.rows[:0]
	for i, word := range words {
		if choices[i] = (choice{int(word.candidates[0]), 1}); word.choices > 1 {
			sum := g.sum(len(g.doubts))
			g.sumWindow(sum, i)
			if choices[i] = g.best(word, sum); choices[i].probability < sure {
				g.note(g.features.inContext(h, i))
				g.doubts = append(g.doubts, doubt{i, len(g.rows), h.past})
			}
		}
		h.advance(i, choices[i].label)
	}
	g.findRows()
	h.past = past{}
	i, start := 0, 0
	for n, d := range g.doubts {
		for ; i < d.word; i++ {
			h.advance(i, choices[i].label)
		}
		rows := g.rows[start:d.end]
		if start = d.end; h.past != d.guessed {
			rows = g.features.inContext(h, i)
			g.weights.index.Find(rows)
		}
		sum := g.sum(n)
		kernel.AddByteRows(sum, sum, g.weights.rows, rows)
		choices[i] = g.best(words[i], sum)
	}
}

func (g *greedy) prefetchTypeRows(words []*wordType) {
	g.rows = g.rows[:0]
	for _, word := range words {
		for place := range window {
			g.rows = append(g.rows, uint64(typeRow(word, place)))
		}
	}
	kernel.PrefetchByteRows(g.typeRows, g.weights.width, g.rows)
}

// sumWindow sets sum to what the window says of word i.
func (g *greedy) sumWindow(sum []int16, i int) {
	var rows [window]uint64
	for place, word := range g.history.around(i) {
		rows[place] = uint64(typeRow(word, place))
	}
	kernel.AddByteRows(sum, g.zeros, g.typeRows, rows[:])
}

func (g *greedy) best(word *wordType, sum []int16) choice {
	candidates := word.candidates[:word.choices]
	var scores [mostCandidates]int32
	sum, columns := sum[:len(sum)+1], g.weights.columns
	top := int32(math.MinInt32) // the best score, above its label
	for i, label := range candidates {
		score := int32(sum[columns[label][0]]) + int32(sum[columns[label][1]])
		scores[i], top = score, max(top, score<<labelBits|int32(label))
	}
	var all float32
	for _, score := range scores[:len(candidates)] {
		all += g.odds[uint8(min(top>>labelBits-score, math.MaxUint8))]
	}
	return choice{int(top & (mostLabels - 1)), 1 / all}
}
