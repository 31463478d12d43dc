// Package contexts is the Learning Space of context trees (Marcondes 4.2). A
// context is the last few symbols of a sequence, latest first, and a model is
// a set of contexts of which every past has exactly one.
package contexts

import (
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/lattice"
	"lsdb/engine/space/blocks"
)

// A model lists the nodes of its tree in preorder, a byte for each.
const (
	leaf  = '.'
	split = '('
)

// space is the trees of limited depth over an alphabet.
type space struct {
	// alphabet has a value for each branch of a split. If padded, the first is
	// NULL, for a past that has run out, and nothing lies behind it.
	alphabet []dataset.Value
	padded   bool
	depth    int
}

// canSplit reports whether a context of this length, reached by this branch, has a past behind it.
func (s *space) canSplit(length int, branch int32) bool {
	return length < s.depth && (length == 0 || !s.padded || branch != 0)
}

// nodes yields the place in m of each node, and its context, which is valid until the next.
func (s *space) nodes(m lattice.Model) iter.Seq2[int, []int32] {
	return func(yield func(int, []int32) bool) {
		var context []int32
		for at := range len(m) {
			if !yield(at, context) {
				return
			}
			if m[at] == split {
				context = append(context, 0)
				continue
			}
			for len(context) > 0 && int(context[len(context)-1]) == len(s.alphabet)-1 {
				context = context[:len(context)-1]
			}
			if len(context) > 0 {
				context[len(context)-1]++
			}
		}
	}
}

func (s *space) splittable(context []int32) bool {
	return len(context) == 0 || s.canSplit(len(context), context[len(context)-1])
}

// twig is a split whose branches are all leaves.
func (s *space) twig() lattice.Model {
	return lattice.Model(string(split) + strings.Repeat(string(leaf), len(s.alphabet)))
}

// end returns where the subtree that starts at a place ends, or -1 if m is cut short.
func (s *space) end(m lattice.Model, at int) int {
	for open := 1; open > 0; at++ {
		if at == len(m) {
			return -1
		}
		if open--; m[at] == split {
			open += len(s.alphabet)
		}
	}
	return at
}

func (s *space) Least() lattice.Model { return lattice.Model(leaf) }

func (s *space) Size(m lattice.Model) int { return strings.Count(string(m), string(leaf)) }

func (s *space) Above(m lattice.Model) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		twig := s.twig()
		for at, context := range s.nodes(m) {
			if m[at] == leaf && s.splittable(context) && !yield(m[:at]+twig+m[at+1:]) {
				return
			}
		}
	}
}

func (s *space) Below(m lattice.Model) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		twig := s.twig()
		for at := range len(m) {
			if strings.HasPrefix(string(m[at:]), string(twig)) && !yield(m[:at]+s.Least()+m[at+len(twig):]) {
				return
			}
		}
	}
}

func (s *space) Contains(outer, inner lattice.Model) bool {
	at := 0
	for i := range len(inner) {
		switch {
		case inner[i] == leaf:
			at = s.end(outer, at)
		case outer[at] == split:
			at++
		default:
			return false
		}
	}
	return true
}

// Count is the lesser of two bounds: the trees within the depth, and those within the size.
func (s *space) Count(_, maxSize int) float64 {
	open := float64(len(s.alphabet))
	if s.padded {
		open--
	}
	deep, small := 1.0, 1.0
	for range s.depth {
		deep = 1 + math.Pow(deep, open)
	}
	for splits := 1; splits <= (maxSize-1)/(len(s.alphabet)-1) && small < deep; splits++ {
		// Each split has fewer places to go than the tree has leaves.
		small += small * open * float64(splits)
	}
	return min(deep, small)
}

// formatter returns a function that writes contexts as JSON.
func (s *space) formatter() func(context []int32) blocks.Cell {
	var symbols []blocks.Cell
	names := make([]blocks.Cell, len(s.alphabet))
	for branch, symbol := range s.alphabet {
		names[branch] = blocks.CellOf(symbol)
	}
	return func(context []int32) blocks.Cell {
		symbols = symbols[:0]
		for _, branch := range context {
			symbols = append(symbols, names[branch])
		}
		return blocks.List(symbols)
	}
}

func (s *space) Format(m lattice.Model) string {
	var contexts []blocks.Cell
	format := s.formatter()
	for at, context := range s.nodes(m) {
		if m[at] == leaf {
			contexts = append(contexts, format(context))
		}
	}
	return string(blocks.List(contexts))
}

// branches turns symbols that a user wrote into branches, with -1 for one that is not in the alphabet.
func (s *space) branches() func(symbols []blocks.Cell) []int32 {
	known := make(map[blocks.Cell]int32, len(s.alphabet))
	for branch, symbol := range s.alphabet {
		// Two files of the same data can type their digits differently.
		if symbol.Kind == dataset.Integer {
			known[blocks.CellOf(dataset.TextValue(symbol.String()))] = int32(branch) + 1
		} else if symbol.Kind == dataset.Text && known[blocks.Cell(symbol.Bytes)] == 0 && strings.Trim(symbol.Bytes, "-0123456789") == "" {
			known[blocks.Cell(symbol.Bytes)] = int32(branch) + 1
		}
		known[blocks.CellOf(symbol)] = int32(branch) + 1
	}
	return func(symbols []blocks.Cell) []int32 {
		context := make([]int32, len(symbols))
		for i, symbol := range symbols {
			context[i] = known[symbol] - 1
		}
		return context
	}
}

// Parse reads contexts in any order. The branches that they leave out become leaves.
func (s *space) Parse(text string) (lattice.Model, error) {
	var listed [][]blocks.Cell
	if err := json.Unmarshal([]byte(text), &listed); err != nil || listed == nil {
		return "", fmt.Errorf("a context tree is a JSON array of contexts, latest symbol first, such as [[0],[1,0],[1,1]], not %.60q", text)
	}
	contexts, branches := make([][]int32, len(listed)), s.branches()
	for i, symbols := range listed {
		contexts[i] = branches(symbols)
		if at := slices.Index(contexts[i], -1); at >= 0 {
			return "", fmt.Errorf("the context %.60s has the symbol %.40s, which the target never takes", blocks.List(symbols), symbols[at])
		}
		if len(symbols) > s.depth {
			return "", fmt.Errorf("the context %.60s is longer than depth=%d", blocks.List(symbols), s.depth)
		}
		if at := slices.Index(contexts[i], 0); s.padded && at >= 0 && at < len(symbols)-1 {
			return "", fmt.Errorf("the context %.60s goes on past null, the start of its sequence", blocks.List(symbols))
		}
	}
	slices.SortFunc(contexts, slices.Compare)
	for i := 1; i < len(contexts); i++ {
		if short, long := contexts[i-1], contexts[i]; len(short) <= len(long) && slices.Equal(short, long[:len(short)]) {
			return "", fmt.Errorf("the contexts %.60s and %.60s overlap", s.formatter()(short), s.formatter()(long))
		}
	}
	return lattice.Model(s.grow(nil, contexts, 0)), nil
}

// grow appends the subtree of sorted contexts that share their first symbols.
func (s *space) grow(tree []byte, contexts [][]int32, shared int) []byte {
	if len(contexts) == 0 || len(contexts[0]) == shared {
		return append(tree, leaf)
	}
	tree = append(tree, split)
	for branch := range int32(len(s.alphabet)) {
		count := 0
		for count < len(contexts) && contexts[count][shared] == branch {
			count++
		}
		tree, contexts = s.grow(tree, contexts[:count], shared+1), contexts[count:]
	}
	return tree
}
