// Package annotation holds the plain types of annotated text, as the tagger
// makes it, the store keeps it and CoNLL-U writes it.
//
// Start and End are byte offsets into the document's text, so that
// Text[Start:End] is the span. An empty string is a missing value.
package annotation

// Document is a text with its sentences.
type Document struct {
	Name      string
	Text      string
	Sentences []Sentence
}

// Sentence is a run of words.
type Sentence struct {
	Name       string // CoNLL-U's sent_id
	Start, End int
	Words      []Word
	Multiwords []Multiword
	Comments   []string // CoNLL-U's comment lines as they were read, with their "#"
	EmptyNodes []EmptyNode
}

// Word is a syntactic word. Words that are no substring of the text, as "de"
// and "le" in "du", share the span of what was written.
type Word struct {
	Form, Lemma, UPOS, XPOS string
	Start, End              int
	Details                 *Details // nil unless the word came from CoNLL-U
}

// Details are the columns of CoNLL-U that the tagger does not predict.
type Details struct {
	Feats, Head, Deprel, Deps, Misc string
}

// Multiword is one written token that stands for Words[First:End].
type Multiword struct {
	First, End  int
	Form        string
	Feats, Misc string
}

// EmptyNode is a node of an enhanced dependency graph that is not a word.
type EmptyNode struct {
	After int    // how many words of the sentence come before it
	Line  string // its line of CoNLL-U
}

// Words counts the document's words.
func (d *Document) Words() int {
	count := 0
	for i := range d.Sentences {
		count += len(d.Sentences[i].Words)
	}
	return count
}
