package blocks_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/selection"
	"lsdb/internal/testkit"
)

// The three spaces of blocks are checked against an oracle that shares no code
// with them: it lists every model, and scores each from the rows themselves.

// row is an observation. Its inputs are a point, some bits, or a past with -1 before its start.
type row struct {
	inputs      []int
	class, fold int
	weight      float64
}

// model is a list of blocks, each a test of a row's inputs.
type model []func(inputs []int) bool

// study is a random problem, and how its models are judged.
type study struct {
	rows    []row
	table   *dataset.Table
	options selection.Options
	models  []model
	parse   func(t *testing.T, text string) model
}

func (s *study) oracle(m model) float64 {
	present := map[int]bool{}
	for _, r := range s.rows {
		present[r.class] = true
	}
	classes, penalised := slices.Sorted(maps.Keys(present)), s.options.Estimator.Penalised()
	weigh := func(block func([]int) bool, keep func(row) bool) (weights [4]float64, total float64) {
		for _, r := range s.rows {
			if block(r.inputs) && keep(r) {
				weights[r.class], total = weights[r.class]+r.weight, total+r.weight
			}
		}
		return weights, total
	}
	var loss, scored, cells float64
	for fold := range 3 {
		trains := func(r row) bool { return penalised || r.fold != fold }
		validates := func(r row) bool {
			return r.fold == fold && fold == 0 || r.fold == fold && s.options.Fold != "" || penalised && fold == 0
		}
		overall, _ := weigh(func([]int) bool { return true }, trains)
		for _, block := range m {
			train, trained := weigh(block, trains)
			valid, validated := weigh(block, validates)
			winner := classes[0]
			for _, class := range classes {
				if train[class] > train[winner] || train[class] == train[winner] && overall[class] > overall[winner] {
					winner = class
				}
			}
			if scored += validated; validated > 0 {
				cells++
			}
			for class, weight := range valid {
				switch {
				case weight == 0:
				case s.options.Loss == estimate.Log && penalised:
					loss -= weight * math.Log(train[class]/trained)
				case s.options.Loss == estimate.Log:
					loss -= weight * math.Log((train[class]+0.5)/(trained+0.5*float64(len(classes))))
				case class != winner:
					loss += weight
				}
			}
		}
	}
	switch h := min(float64(len(m)), scored); s.options.Estimator {
	case estimate.BIC:
		return 2*loss + math.Log(scored)*cells*float64(len(classes)-1)
	case estimate.SRM:
		return loss/scored + math.Sqrt((h*(math.Log(2*scored/h)+1)+math.Log(80))/scored)
	}
	return loss / scored
}

// newStudy draws the estimator and the goal, and gives the rows their folds and weights.
func newStudy(random *rand.Rand, rows []row, skipped int, columns ...*dataset.Column) *study {
	s := &study{rows: rows[skipped:], options: selection.Options{Target: "y", Weight: "w", Search: lattice.Exact, Loss: estimate.ZeroOne}}
	y, w, part := dataset.NewColumn("y"), dataset.NewColumn("w"), dataset.NewColumn("part")
	o, judge, unit := &s.options, random.IntN(6), []float64{1, 1, 0.25}[random.IntN(3)]
	for i := range rows {
		rows[i].fold, rows[i].weight = i%3, unit*float64(1+random.IntN(3))
		y.AppendInt(int64(rows[i].class))
		w.AppendReal(rows[i].weight)
		if judge < 2 {
			part.AppendInt(int64(i % 3))
		} else {
			part.Append(dataset.TextValue([]string{"validation", "train", "train"}[i%3]))
		}
	}
	s.table = &dataset.Table{Columns: append(columns, y, w, part)}
	switch judge {
	case 0, 1:
		o.Fold = "part"
	case 2, 3:
		o.Split = "part"
	default:
		s.table.Columns = s.table.Columns[:len(s.table.Columns)-1]
		o.Estimator = []estimate.Estimator{estimate.BIC, estimate.SRM}[judge-4]
	}
	if judge == 4 || judge < 4 && random.IntN(3) == 0 {
		o.Loss = estimate.Log
	}
	switch random.IntN(8) {
	case 0:
		o.Path = true
	case 1:
		o.Top = 4
	case 2:
		o.Top, o.MaxSize = 3, 4
	case 3:
		o.MaxSize = 1 + random.IntN(5)
	case 4:
		o.MinSize, o.Top = 3, 1+random.IntN(2)
	}
	return s
}

// check compares a search with brute force, and each returned model with its own score.
func (s *study) check(t *testing.T) {
	t.Helper()
	var all []lattice.Candidate
	for _, m := range s.models {
		if o := s.options; len(m) >= o.MinSize && (o.MaxSize == 0 || len(m) <= o.MaxSize) {
			all = append(all, lattice.Candidate{Size: len(m), Score: lattice.Score{Error: s.oracle(m)}})
		}
	}
	slices.SortFunc(all, lattice.Compare)
	want := all[:min(len(all), max(s.options.Top, 1))]
	if s.options.Path {
		slices.SortStableFunc(all, func(a, b lattice.Candidate) int { return a.Size - b.Size })
		want = slices.CompactFunc(all, func(a, b lattice.Candidate) bool { return a.Size == b.Size })
	}
	got, err := selection.Select(t.Context(), s.table, s.options)
	testkit.Must(t, err)
	if !got.Optimal || len(got.Models) != len(want) {
		t.Fatalf("%+v: %d models, optimal %v; want %d", s.options, len(got.Models), got.Optimal, len(want))
	}
	for i, m := range got.Models {
		if own := s.oracle(s.parse(t, m.JSON)); m.Size != want[i].Size || math.Abs(m.Error-want[i].Error)+math.Abs(m.Error-own) > 1e-9 {
			t.Fatalf("%+v\nmodel %d is %s with error %v, by the oracle %v; want size %d and error %v", s.options, i, m.JSON, m.Error, own, want[i].Size, want[i].Error)
		}
	}
	s.checkWalks(t, slices.MinFunc(want, lattice.Compare).Error)
}

func (s *study) checkWalks(t *testing.T, least float64) {
	t.Helper()
	for _, search := range []lattice.Strategy{lattice.UCurve, lattice.Stochastic, lattice.Auto} {
		options := s.options
		if options.Search, options.Budget = search, 60; options.Path {
			return
		}
		got, err := selection.Select(t.Context(), s.table, options)
		testkit.Must(t, err)
		m := got.Models[0]
		if math.Abs(m.Error-s.oracle(s.parse(t, m.JSON))) > 1e-9 || m.Error < least-1e-9 || got.Optimal && m.Error > least+1e-9 {
			t.Fatalf("%+v\ngave %s with error %v, optimal %v; the least error is %v", options, m.JSON, m.Error, got.Optimal, least)
		}
	}
}

func forSeeds(t *testing.T, draw func(random *rand.Rand) *study) {
	for seed := range uint64(120) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { draw(rand.New(rand.NewPCG(seed, 0))).check(t) })
	}
}

// drawClass leans towards a class that depends on key. The first rows show every class.
func drawClass(random *rand.Rand, i, key, classes int) int {
	if i < 2*classes {
		return i % classes
	}
	if random.IntN(2) == 0 {
		return key * 7 / 3 % classes
	}
	return random.IntN(classes)
}

func partitionsOf(points int) [][][]int {
	if points == 0 {
		return [][][]int{nil}
	}
	var all [][][]int
	for _, smaller := range partitionsOf(points - 1) {
		for block := range len(smaller) + 1 {
			grown := append(slices.Clone(smaller), nil)[:max(len(smaller), block+1)]
			grown[block] = append(slices.Clone(grown[block]), points-1)
			all = append(all, grown)
		}
	}
	return all
}

func modelOf[Block any](blocks []Block, holds func(block Block, inputs []int) bool) (m model) {
	for _, block := range blocks {
		m = append(m, func(inputs []int) bool { return holds(block, inputs) })
	}
	return m
}

// over gives a study all its models, and the means to read one.
func over[Block any](s *study, all [][]Block, holds func(block Block, inputs []int) bool) *study {
	for _, blocks := range all {
		s.models = append(s.models, modelOf(blocks, holds))
	}
	s.parse = func(t *testing.T, text string) model {
		var blocks []Block
		testkit.Must(t, json.Unmarshal([]byte(strings.ReplaceAll(text, "null", "-1")), &blocks))
		return modelOf(blocks, holds)
	}
	return s
}

func TestPartitionsAgreeWithBruteForce(t *testing.T) {
	forSeeds(t, func(random *rand.Rand) *study {
		points, classes, x := 3+random.IntN(4), 2+random.IntN(3)/2, dataset.NewColumn("x")
		rows := make([]row, 12+random.IntN(40))
		for i := range rows {
			point := random.IntN(points)
			if i < points {
				point = i
			}
			x.AppendInt(int64(point))
			rows[i] = row{inputs: []int{point}, class: drawClass(random, i, point, classes)}
		}
		s := newStudy(random, rows, 0, x)
		s.options.Space = "partitions"
		return over(s, partitionsOf(points), func(block, inputs []int) bool { return slices.Contains(block, inputs[0]) })
	})
}

// product returns every union of one model from each list.
func product[Block any](left, right [][]Block) (all [][]Block) {
	for _, a := range left {
		for _, b := range right {
			all = append(all, slices.Concat(a, b))
		}
	}
	return all
}

func splitsOf(interval string, depth int) [][]string {
	distinct := map[string][]string{interval: {interval}}
	for column := range interval {
		if interval[column] == '*' && depth > 0 {
			half := func(bit string) [][]string { return splitsOf(interval[:column]+bit+interval[column+1:], depth-1) }
			for _, parts := range product(half("0"), half("1")) {
				distinct[strings.Join(slices.Sorted(slices.Values(parts)), " ")] = parts
			}
		}
	}
	return slices.Collect(maps.Values(distinct))
}

func TestIntervalsAgreeWithBruteForce(t *testing.T) {
	forSeeds(t, func(random *rand.Rand) *study {
		shape := [][3]int{{3, 3, 1}, {3, 2, 2}, {4, 2, 3}}[random.IntN(3)]
		width, depth, classes := shape[0], shape[1], 2+random.IntN(3)/2
		columns, rows := make([]*dataset.Column, width), make([]row, 12+random.IntN(40))
		for i := range columns {
			columns[i] = dataset.NewColumn(fmt.Sprint("x", i))
		}
		for i := range rows {
			pattern := random.IntN(1 << width)
			for bit, column := range columns {
				column.AppendInt(int64(pattern >> bit & 1))
				rows[i].inputs = append(rows[i].inputs, pattern>>bit&1)
			}
			rows[i].class = drawClass(random, i, pattern, classes)
		}
		s := newStudy(random, rows, 0, columns...)
		s.options.Space, s.options.MinInterval = "intervals", shape[2]
		return over(s, splitsOf(strings.Repeat("*", width), depth), func(interval string, inputs []int) bool {
			for column, bit := range inputs {
				if interval[column] == "10"[bit] {
					return false
				}
			}
			return true
		})
	})
}

func treesBelow(context, alphabet []int, depth int) [][][]int {
	if len(context) == depth || slices.Contains(context, -1) {
		return [][][]int{{context}}
	}
	split := [][][]int{nil}
	for _, symbol := range alphabet {
		split = product(split, treesBelow(append(slices.Clone(context), symbol), alphabet, depth))
	}
	return append(split, [][]int{context})
}

func TestContextTreesAgreeWithBruteForce(t *testing.T) {
	forSeeds(t, func(random *rand.Rand) *study {
		symbols, padded := 2+random.IntN(2), random.IntN(2) == 0
		settings, alphabet := problem.Settings{Depth: 5 - symbols + random.IntN(2)*(3-symbols)}, []int{0, 1, 2}[:symbols]
		rows, sentence, past := make([]row, 16+random.IntN(40)), dataset.NewColumn("sentence"), []int(nil)
		for i := range rows {
			if i == 0 || padded && i%7 == 0 {
				past = []int{-1, -1, -1, -1}
			}
			sentence.AppendInt(int64(i / 7))
			rows[i] = row{inputs: past, class: drawClass(random, max(i-4, 0), 3+past[0]+2*past[1], symbols)}
			past = append([]int{rows[i].class}, past...)
		}
		skipped := settings.Depth
		if padded {
			skipped, settings.Sequence, alphabet = 0, "sentence", append(alphabet[:symbols:symbols], -1)
		}
		s := newStudy(random, rows, skipped, sentence)
		s.options.Space, s.options.Settings = "contexts", settings
		return over(s, treesBelow(nil, alphabet, settings.Depth), func(context, inputs []int) bool {
			return slices.Equal(context, inputs[:len(context)])
		})
	})
}
