package parser

import (
	"slices"
	"strconv"
	"strings"

	"lsdb/engine/annotation"
	"lsdb/engine/segment"
	"lsdb/engine/tagger"
)

// Example is a sentence with its tree.
type Example struct {
	Words []Word
	// Arcs has only heads, relations and tags.
	Arcs []Arc
}

// Examples takes the trees of a treebank, and new tags from a tagger. That should
// never have seen the treebank, so that a parser learns how far to trust its tags.
func Examples(treebank []*annotation.Document, t *tagger.Tagger) (examples []Example) {
	for _, document := range treebank {
		for _, sentence := range document.Sentences {
			var (
				example Example
				words   []segment.Word
			)
			for _, word := range sentence.Words {
				head, _ := strconv.Atoi(word.Details.Head)
				example.Arcs = append(example.Arcs, Arc{Head: head - 1, Relation: word.Details.Deprel, Tag: tagger.Tag{UPOS: word.UPOS, XPOS: word.XPOS}})
				words = append(words, segment.Word{Text: word.Form})
			}
			for i, tag := range t.Tag(words) {
				example.Words = append(example.Words, Word{words[i].Text, tag})
			}
			examples = append(examples, example)
		}
	}
	return examples
}

// Guess parses a sentence that has no tree, as an example for a later model. ok is
// false unless the parse is a statement that the parser is sure of.
func (m *Model) Guess(sentence *tagger.Sentence) (example Example, ok bool) {
	const sureOfRoot, sureOfAll = 0.8, 0.85
	for i, word := range sentence.Words {
		example.Words = append(example.Words, Word{word.Text, sentence.Tags[i]})
	}
	example.Arcs = m.Parse(example.Words)
	var (
		top            = -1
		support, words float32
	)
	for i := range example.Arcs {
		if arc := &example.Arcs[i]; arc.Relation != "" {
			if support, words = support+arc.Support(), words+1; arc.Head < 0 && arc.Support() > sureOfRoot {
				top = i
			}
		}
	}
	hasSubject := slices.ContainsFunc(example.Arcs, func(arc Arc) bool { return arc.Head == top && strings.HasPrefix(arc.Relation, "nsubj") })
	return example, top >= 0 && hasSubject && support > sureOfAll*words
}
