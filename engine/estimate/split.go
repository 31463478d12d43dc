package estimate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Rows describes rows that are to be split into parts.
type Rows struct {
	Len int
	// Class, if not nil, is spread evenly over the parts.
	Class []int32
	// Group, if not nil, gives rows that must share a part the same code.
	Group []int32
	// InTime keeps each part contiguous, and holds out the last rows.
	InTime bool
}

// units lists the rows of each group, in order of first appearance.
func (r Rows) units() [][]int {
	var units [][]int
	unitOf := map[int32]int{}
	for row, group := range r.Group {
		at, ok := unitOf[group]
		if !ok {
			at, unitOf[group], units = len(units), len(units), append(units, nil)
		}
		units[at] = append(units[at], row)
	}
	return units
}

// Units returns the number of groups, or of rows: the most parts there can be.
func (r Rows) Units() int {
	if r.Group == nil {
		return r.Len
	}
	return len(r.units())
}

// Folds deals the rows into so many folds, from 2 to Units, of about equal size.
func (r Rows) Folds(folds int, random *rand.Rand) []int32 {
	if r.Group != nil {
		return r.dealGroups(slices.Repeat([]float64{1 / float64(folds)}, folds), random)
	}
	fold := make([]int32, r.Len)
	for i, row := range r.order(random) {
		if fold[row] = int32(i % folds); r.InTime {
			fold[row] = int32(i * folds / r.Len)
		}
	}
	return fold
}

// Holdout puts about a share of the rows in fold 0, and the rest in TrainOnly.
// Neither part is empty, given two Units.
func (r Rows) Holdout(share float64, random *rand.Rand) []int32 {
	if r.Group != nil {
		fold := r.dealGroups([]float64{1 - share, share}, random)
		for row := range fold {
			fold[row]--
		}
		return fold
	}
	held := min(max(int(math.Round(share*float64(r.Len))), 1), r.Len-1)
	fold, order := slices.Repeat([]int32{TrainOnly}, r.Len), r.order(random)
	for i := range held {
		if r.InTime {
			fold[r.Len-1-i] = 0
		} else {
			fold[order[(2*i+1)*r.Len/(2*held)]] = 0
		}
	}
	return fold
}

// order shuffles the rows within each class, so that evenly spaced picks are stratified.
func (r Rows) order(random *rand.Rand) []int {
	order := make([]int, r.Len)
	for i := range order {
		order[i] = i
	}
	if r.InTime {
		return order
	}
	random.Shuffle(r.Len, func(i, j int) { order[i], order[j] = order[j], order[i] })
	if r.Class == nil {
		return order
	}
	byClass := make([][]int, slices.Max(r.Class)+1)
	for _, row := range order {
		byClass[r.Class[row]] = append(byClass[r.Class[row]], row)
	}
	return slices.Concat(byClass...)
}

// dealGroups gives each group, largest first, to the part that most lacks its
// classes. In time, it cuts the groups in their order instead.
func (r Rows) dealGroups(shares []float64, random *rand.Rand) []int32 {
	units := r.units()
	if !r.InTime {
		random.Shuffle(len(units), func(i, j int) { units[i], units[j] = units[j], units[i] })
		slices.SortStableFunc(units, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	}
	class := r.Class
	if class == nil {
		class = make([]int32, r.Len)
	}
	totals := make([]float64, slices.Max(class)+1)
	for _, c := range class {
		totals[c]++
	}
	var (
		have  = make([]float64, len(shares)*len(totals))
		sizes = make([]float64, len(shares))
		empty = len(shares)
		fold  = make([]int32, r.Len)
		part  int
	)
	for i, unit := range units {
		// Every part must get a group while there are still enough.
		mustFill := empty >= len(units)-i
		if r.InTime {
			if full := sizes[part]+float64(len(unit))/2 > shares[part]*float64(r.Len); sizes[part] > 0 && part < len(shares)-1 && (full || mustFill) {
				part++
			}
		} else {
			least := [2]float64{math.Inf(1)}
			for p, share := range shares {
				cost := [2]float64{0, sizes[p] / share}
				for _, row := range unit {
					cost[0] += (have[p*len(totals)+int(class[row])] + float64(len(unit))/2) / (share * totals[class[row]])
				}
				if (sizes[p] == 0 || !mustFill) && slices.Compare(cost[:], least[:]) < 0 {
					part, least = p, cost
				}
			}
		}
		if sizes[part] == 0 {
			empty--
		}
		sizes[part] += float64(len(unit))
		for _, row := range unit {
			fold[row] = int32(part)
			have[part*len(totals)+int(class[row])]++
		}
	}
	return fold
}

// Draws makes bootstrap samples of the rows, or of whole groups. Each leaves
// some out to validate on, given two Units.
func (r Rows) Draws(samples int, random *rand.Rand) [][]uint16 {
	units, count := r.units(), r.Units()
	draws := make([][]uint16, 0, samples)
	for len(draws) < samples {
		drawn := make([]uint16, count)
		for range count {
			drawn[random.IntN(count)]++
		}
		if !slices.Contains(drawn, 0) {
			continue
		}
		if r.Group != nil {
			perRow := make([]uint16, r.Len)
			for i, unit := range units {
				for _, row := range unit {
					perRow[row] = drawn[i]
				}
			}
			drawn = perRow
		}
		draws = append(draws, drawn)
	}
	return draws
}
