package conllu

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"lsdb/engine/annotation"
)

// Writer writes documents as CoNLL-U. Sentences that were read from CoNLL-U
// are written as they were. Others gain sent_id, text, newpar, SpaceAfter and
// multiword ranges from their offsets.
type Writer struct {
	out       *bufio.Writer
	documents int
	sentences int // in the current document
	end       int // of the sentence before, in the current document
	document  *annotation.Document
}

// NewWriter starts a file. The caller ends it with Flush.
func NewWriter(output io.Writer) *Writer { return &Writer{out: bufio.NewWriterSize(output, 64<<10)} }

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

// Write writes a whole document.
func (w *Writer) Write(document *annotation.Document) error {
	w.Start(document)
	for i := range document.Sentences {
		if err := w.WriteSentence(&document.Sentences[i]); err != nil {
			return err
		}
	}
	return nil
}

// Start begins a document whose sentences will come one at a time.
func (w *Writer) Start(document *annotation.Document) {
	w.document, w.sentences = document, 0
	w.documents++
}

// WriteSentence writes the next sentence of the document that was started.
func (w *Writer) WriteSentence(sentence *annotation.Sentence) error {
	imported := len(sentence.Words) > 0 && sentence.Words[0].Details != nil
	w.sentences++
	if w.sentences == 1 && (w.documents > 1 || !imported) && !readHeading(sentence.Comments).newDocument {
		if name := oneLine(w.document.Name); name != "" {
			w.line("# newdoc id = " + name)
		} else {
			w.line("# newdoc")
		}
	}
	if !imported {
		sentence = w.complete(sentence)
	}
	w.end = sentence.End
	for _, comment := range sentence.Comments {
		w.line(comment)
	}
	multiwords, nodes := sentence.Multiwords, sentence.EmptyNodes
	for i := 0; ; i++ {
		for ; len(nodes) > 0 && nodes[0].After == i; nodes = nodes[1:] {
			w.line(nodes[0].Line)
		}
		if i == len(sentence.Words) {
			return w.out.WriteByte('\n') // a bufio.Writer keeps its first error
		}
		id := strconv.Itoa(i + 1)
		if len(multiwords) > 0 && multiwords[0].First == i {
			token := multiwords[0]
			w.row(id+"-"+strconv.Itoa(token.End), token.Form, "", "", "", token.Feats, "", "", "", token.Misc)
			multiwords = multiwords[1:]
		}
		word, details := &sentence.Words[i], sentence.Words[i].Details
		w.row(id, word.Form, word.Lemma, word.UPOS, word.XPOS, details.Feats, details.Head, details.Deprel, details.Deps, details.Misc)
	}
}

// complete returns a copy of a tagged sentence with what CoNLL-U needs to
// give its text back.
func (w *Writer) complete(tagged *annotation.Sentence) *annotation.Sentence {
	text := w.document.Text
	sentence := &annotation.Sentence{End: tagged.End, Words: append([]annotation.Word(nil), tagged.Words...)}
	if w.sentences == 1 || strings.Count(text[min(w.end, tagged.Start):tagged.Start], "\n") > 1 {
		sentence.Comments = append(sentence.Comments, "# newpar")
	}
	name := tagged.Name
	if name == "" {
		name = strconv.Itoa(w.documents) + "-" + strconv.Itoa(w.sentences)
	}
	sentence.Comments = append(sentence.Comments, "# sent_id = "+name, "# text = "+oneLine(text[tagged.Start:tagged.End]))

	words, details := sentence.Words, make([]annotation.Details, len(tagged.Words))
	for first, end := 0, 0; first < len(words); first = end {
		for ; end < len(words) && words[end].Start == words[first].Start; end++ {
			words[end].Form, words[end].Lemma = oneLine(words[end].Form), oneLine(words[end].Lemma)
			words[end].Details = &details[end]
		}
		misc := ""
		if next, size := utf8.DecodeRuneInString(text[words[first].End:]); size > 0 && !unicode.IsSpace(next) {
			misc = annotation.NoSpaceAfter
		}
		if end-first == 1 {
			details[first].Misc = misc
			continue
		}
		form := oneLine(text[words[first].Start:words[first].End])
		sentence.Multiwords = append(sentence.Multiwords, annotation.Multiword{First: first, End: end, Form: form, Misc: misc})
	}
	return sentence
}

// oneLine keeps a text from breaking the format's lines and columns.
func oneLine(text string) string {
	if strings.ContainsFunc(text, unicode.IsSpace) {
		text = strings.Join(strings.Fields(text), " ")
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

func (w *Writer) line(text string) {
	_, _ = w.out.WriteString(text)
	_ = w.out.WriteByte('\n')
}

func (w *Writer) row(id string, cells ...string) {
	row := append(w.out.AvailableBuffer(), id...)
	for _, cell := range cells {
		if cell == "" {
			cell = missing
		}
		row = append(append(row, '\t'), cell...)
	}
	_, _ = w.out.Write(append(row, '\n'))
}
