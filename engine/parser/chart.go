package parser

import (
	"lsdb/engine/kernel"
	"lsdb/engine/layer"
)

// node is a word's place in an unlabelled tree, and the bounds of its phrase.
type node struct{ head, from, to int }

// chart is the memory of Eisner's algorithm (1996), which finds the best tree whose arcs do not cross.
// Its tables are indexed by a head and the far end of a span on one side of it.
type chart struct {
	size int
	// A whole span has all of the head's dependants on that side. An open one ends at a dependant that may get more.
	whole, open []cell
	nodes       []node
}

// cell is a span's best score, and where that parts it in two.
type cell struct {
	score float32
	split int32
}

func (c *cell) offer(score float32, split int) {
	if score > c.score || c.split == 0 {
		*c = cell{score, int32(split)}
	}
}

// best returns the tree of the highest score that has one word under the root. scores has a row for each dependant.
func (c *chart) best(scores layer.Matrix) []node {
	n := scores.Rows
	c.size, c.whole, c.open, c.nodes = n, kernel.Resized(c.whole, n*n), kernel.Resized(c.open, n*n), kernel.Resized(c.nodes, n)
	clear(c.whole)
	for length := 1; length < n-1; length++ {
		for left := root + 1; left+length < n; left++ {
			right := left + length
			var joined, rightwards, leftwards cell
			for split := left; split < right; split++ {
				joined.offer(c.whole[left*n+split].score+c.whole[right*n+split+1].score, split)
			}
			c.open[left*n+right] = cell{joined.score + scores.At(right, left), joined.split}
			c.open[right*n+left] = cell{joined.score + scores.At(left, right), joined.split}
			for split := left; split < right; split++ {
				rightwards.offer(c.open[left*n+split+1].score+c.whole[(split+1)*n+right].score, split+1)
				leftwards.offer(c.open[right*n+split].score+c.whole[split*n+left].score, split)
			}
			c.whole[left*n+right], c.whole[right*n+left] = rightwards, leftwards
		}
	}
	var top cell
	for word := root + 1; word < n; word++ {
		top.offer(scores.At(word, root)+c.whole[word*n+root+1].score+c.whole[word*n+n-1].score, word)
	}
	c.attach(int(top.split), root, root+1, n-1)
	return c.nodes
}

// attach records a word whose phrase runs from first to last, and then its dependants.
func (c *chart) attach(word, head, first, last int) {
	c.nodes[word] = node{head, first, last + 1}
	for first < word {
		dependant := int(c.whole[word*c.size+first].split)
		split := int(c.open[word*c.size+dependant].split)
		c.attach(dependant, word, first, split)
		first = split + 1
	}
	for last > word {
		dependant := int(c.whole[word*c.size+last].split)
		split := int(c.open[word*c.size+dependant].split)
		c.attach(dependant, word, split+1, last)
		last = split
	}
}
