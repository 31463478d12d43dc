package blocks

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/problem"
)

// smoothing is added to each count to make a probability for new rows.
const smoothing = 0.5

// None is the block of a row that falls in no block. It is predicted as an empty block is.
const None = -1

type vote struct {
	class  int32
	weight float64
}

// Votes is what the table learner learns: the weight of each class in each block.
type Votes struct {
	// order lists the classes from the most frequent overall, which wins ties.
	order []int32
	// blocks lists the votes of each block, in that order.
	blocks [][]vote
}

// NewVoting prepares to count blocks of a frame's rows.
func NewVoting(data *frame.Frame) *Voting {
	v := &Voting{data: data, weights: make([]float64, data.Classes()), rank: make([]int32, data.Classes())}
	for row, class := range data.Target.Codes {
		v.weights[class] += data.Weight(row)
	}
	for class := range v.rank {
		v.rank[class] = int32(class)
	}
	v.order = byFrequency(v.rank, func(class int32) float64 { return v.weights[class] })
	for place, class := range v.order {
		v.rank[class] = int32(place)
	}
	clear(v.weights)
	return v
}

// Voting builds Votes a block at a time.
type Voting struct {
	Votes
	data    *frame.Frame
	weights []float64
	rank    []int32
}

// Add appends a block of the given rows.
func (v *Voting) Add(rows []int32) {
	var votes []vote
	for _, row := range rows {
		class := v.data.Target.Codes[row]
		if v.weights[class] == 0 {
			votes = append(votes, vote{class: class})
		}
		v.weights[class] += v.data.Weight(int(row))
	}
	for i, cast := range votes {
		votes[i].weight, v.weights[cast.class] = v.weights[cast.class], 0
	}
	slices.SortFunc(votes, func(a, b vote) int { return cmp.Compare(v.rank[a.class], v.rank[b.class]) })
	v.blocks = append(v.blocks, votes)
}

// Count returns the votes of so many blocks, given each row's block or None.
func Count(data *frame.Frame, blocks int, blockOf func(row int) int) Votes {
	members := make([][]int32, blocks)
	for row := range data.Len() {
		if block := blockOf(row); block != None {
			members[block] = append(members[block], int32(row))
		}
	}
	voting := NewVoting(data)
	for _, rows := range members {
		voting.Add(rows)
	}
	return voting.Votes
}

// Len returns the number of blocks.
func (v *Votes) Len() int { return len(v.blocks) }

// predict fills in a block's probabilities, and returns its class and its weight.
func (v *Votes) predict(block int, probabilities []float64) (class int, total float64) {
	var votes []vote
	if block != None {
		votes = v.blocks[block]
	}
	for _, cast := range votes {
		total += cast.weight
	}
	share := 1 / (total + smoothing*float64(len(probabilities)))
	for i := range probabilities {
		probabilities[i] = smoothing * share
	}
	winner := vote{class: v.order[0]}
	for _, cast := range votes {
		probabilities[cast.class] += cast.weight * share
		if cast.weight > winner.weight+rounding*total {
			winner = cast
		}
	}
	return int(winner.class), total
}

// Predictor predicts each row by the vote of its block.
func (v *Votes) Predictor(blockOf func(row int) int) problem.Predictor {
	probabilities := make([]float64, len(v.order))
	return func(row int) problem.Prediction {
		class, _ := v.predict(blockOf(row), probabilities)
		return problem.Prediction{Class: class, Probabilities: probabilities}
	}
}

// Term describes a block. Its detail has the given JSON members, and each class that has rows there with their weight.
func (v *Votes) Term(block int, name string, classes []dataset.Value, details ...string) problem.Term {
	probabilities := make([]float64, len(classes))
	class, weight := v.predict(block, probabilities)
	counts := make([]Cell, len(v.blocks[block]))
	for i, cast := range v.blocks[block] {
		counts[i] = List([]Cell{CellOf(classes[cast.class]), CellOf(dataset.RealValue(cast.weight).Canonical())})
	}
	details = append(details, `"counts":`+string(List(counts)))
	return problem.Term{
		Name: name, Prediction: classes[class], Probability: dataset.RealValue(probabilities[class]),
		Weight: dataset.RealValue(weight).Canonical(), Detail: dataset.TextValue("{" + strings.Join(details, ",") + "}"),
	}
}

// Encode adds the votes to a fit.
func (v *Votes) Encode(w *fit.Writer) {
	fit.WriteList(w, v.order, func(class int32) { w.Int(int(class)) })
	fit.WriteList(w, v.blocks, func(votes []vote) {
		fit.WriteList(w, votes, func(cast vote) {
			w.Int(int(cast.class))
			w.Float(cast.weight)
		})
	})
}

// ReadVotes reads what Encode wrote.
func ReadVotes(r *fit.Reader, classes int) Votes {
	class := func() int32 { return int32(r.Index(classes)) }
	v := Votes{order: fit.ReadList(r, class)}
	r.Require(classes > 0 && len(v.order) == classes)
	v.blocks = fit.ReadList(r, func() []vote {
		return fit.ReadList(r, func() vote {
			cast := vote{class(), r.Float()}
			r.Require(cast.weight > 0 && !math.IsInf(cast.weight, 0))
			return cast
		})
	})
	return v
}
