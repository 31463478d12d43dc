// Package conllu reads and writes CoNLL-U, the format of Universal
// Dependencies treebanks. Writing what was read gives the same lines back.
package conllu

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"lsdb/engine/annotation"
)

const (
	columns     = 10
	longestLine = 16 << 20
	// DocumentWords is where a document is cut, at the next sentence, so that
	// a large file with no "# newdoc" is still read in bounded memory.
	DocumentWords = 200_000
)

// Reader streams the documents of a CoNLL-U file in UTF-8.
type Reader struct {
	lines    *bufio.Scanner
	line     int
	name     string
	document annotation.Builder
	words    []annotation.Word    // scratch for the sentence being read
	details  []annotation.Details // likewise
}

// NewReader starts reading at the first line.
func NewReader(input io.Reader) *Reader {
	lines := bufio.NewScanner(input)
	lines.Buffer(make([]byte, 64<<10), longestLine)
	return &Reader{lines: lines}
}

// ReadAll returns every document of a file.
func ReadAll(input io.Reader) ([]*annotation.Document, error) {
	var documents []*annotation.Document
	for reader := NewReader(input); ; {
		document, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

// Next returns the next document, or io.EOF. A document starts at "# newdoc",
// and its name is the id given there, if any. An error names its line.
func (r *Reader) Next() (*annotation.Document, error) {
	for {
		sentence, err := r.sentence()
		if errors.Is(err, io.EOF) && r.document.Words() > 0 {
			return r.document.Finish(r.name), nil
		} else if err != nil {
			return nil, err
		}
		head := readHeading(sentence.Comments)
		var finished *annotation.Document
		if words := r.document.Words(); words > 0 && (head.newDocument || words >= DocumentWords) {
			finished = r.document.Finish(r.name)
		}
		if head.newDocument {
			r.name = head.document
		}
		sentence.Name = head.sentence
		r.document.Add(sentence, head.text, head.newParagraph)
		if finished != nil {
			return finished, nil
		}
	}
}

// heading is what a sentence's comments say.
type heading struct {
	newDocument, newParagraph bool
	document, sentence, text  string
}

func readHeading(comments []string) (head heading) {
	for _, comment := range comments {
		key, value, _ := strings.Cut(comment[1:], "=")
		switch value = strings.TrimSpace(value); strings.TrimSpace(key) {
		case "newdoc", "newdoc id", "newdoc_id":
			head.newDocument, head.document = true, value
		case "newpar", "newpar id", "newpar_id":
			head.newParagraph = true
		case "sent_id":
			head.sentence = value
		case "text":
			head.text = value
		}
	}
	return head
}

// sentence reads up to the blank line that follows at least one word.
func (r *Reader) sentence() (sentence annotation.Sentence, err error) {
	r.words, r.details = r.words[:0], r.details[:0]
	for r.lines.Scan() {
		r.line++
		// Files that were joined have a byte-order mark at each seam.
		line := strings.TrimRight(strings.TrimLeft(r.lines.Text(), "\uFEFF \t"), " \t\r")
		if line == "" && len(r.words) > 0 {
			break
		}
		if err := r.parseLine(line, &sentence); err != nil {
			return sentence, fmt.Errorf("line %d: %w", r.line, err)
		}
	}
	if err := r.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return sentence, fmt.Errorf("line %d: it is longer than %d MB, so this is not CoNLL-U", r.line+1, longestLine>>20)
	} else if err != nil {
		return sentence, err
	}
	if n := len(sentence.Multiwords); n > 0 && sentence.Multiwords[n-1].End > len(r.words) {
		return sentence, fmt.Errorf("line %d: the sentence ends inside the multiword token %q", r.line, sentence.Multiwords[n-1].Form)
	}
	if len(r.words) == 0 {
		if len(sentence.EmptyNodes) > 0 || readHeading(sentence.Comments).text != "" {
			return sentence, fmt.Errorf("line %d: the file ends in a sentence that has no words", r.line)
		}
		return sentence, io.EOF
	}
	sentence.Words = append(sentence.Words, r.words...)
	details := append([]annotation.Details(nil), r.details...)
	for i := range details {
		sentence.Words[i].Details = &details[i]
	}
	return sentence, nil
}

func (r *Reader) parseLine(line string, sentence *annotation.Sentence) error {
	switch {
	case line == "":
		return nil
	case !utf8.ValidString(line) || strings.IndexByte(line, 0) >= 0:
		return errors.New("it is not UTF-8 text, which CoNLL-U must be")
	case line[0] == '#' && len(r.words) > 0:
		return errors.New("a comment is inside a sentence; put a blank line before it")
	case line[0] == '#':
		sentence.Comments = append(sentence.Comments, line)
		return nil
	}
	if found := strings.Count(line, "\t") + 1; found != columns {
		return fmt.Errorf("CoNLL-U has %d columns between tabs, but this line has %d", columns, found)
	}
	var cells [columns]string
	for i, rest := 0, line; i < columns; i++ {
		cells[i], rest, _ = strings.Cut(rest, "\t")
	}
	if strings.TrimSpace(cells[1]) == "" {
		return errors.New("the word's form is empty")
	}
	if first, last, ok := strings.Cut(cells[0], "-"); ok {
		return r.addMultiword(sentence, first, last, &cells)
	}
	if after, index, ok := strings.Cut(cells[0], "."); ok {
		if number(after) != len(r.words) || number(index) < 1 {
			return fmt.Errorf("the empty node %.20q does not follow word %.20s", cells[0], after)
		}
		sentence.EmptyNodes = append(sentence.EmptyNodes, annotation.EmptyNode{After: len(r.words), Line: line})
		return nil
	}
	return r.addWord(&cells)
}

func (r *Reader) addMultiword(sentence *annotation.Sentence, first, last string, cells *[columns]string) error {
	next, n := len(r.words)+1, len(sentence.Multiwords)
	if number(first) != next || number(last) <= next || n > 0 && sentence.Multiwords[n-1].End >= next {
		return fmt.Errorf("the range %.20q must start at the next word, %d, cover two words or more, and overlap no other", cells[0], next)
	}
	sentence.Multiwords = append(sentence.Multiwords, annotation.Multiword{
		First: next - 1, End: number(last), Form: cells[1], Feats: value(cells[5]), Misc: value(cells[9]),
	})
	return nil
}

func (r *Reader) addWord(cells *[columns]string) error {
	if next := len(r.words) + 1; number(cells[0]) != next {
		if cells[0] == "1" {
			return errors.New("a new sentence starts with no blank line before it")
		}
		return fmt.Errorf("the word's id is %.20q where %d was expected", cells[0], next)
	}
	if head := value(cells[6]); head != "" && number(head) < 0 {
		return fmt.Errorf("the head %.20q is not a word's id", head)
	}
	word := annotation.Word{Form: cells[1], Lemma: value(cells[2]), UPOS: value(cells[3]), XPOS: value(cells[4])}
	if cells[1] == missing {
		word.Lemma = cells[2] // an underscore is its own lemma
	}
	r.words = append(r.words, word)
	r.details = append(r.details, annotation.Details{
		Feats: value(cells[5]), Head: value(cells[6]), Deprel: value(cells[7]), Deps: value(cells[8]), Misc: value(cells[9]),
	})
	return nil
}

const missing = "_"

func value(cell string) string {
	if cell == missing {
		return ""
	}
	return cell
}

// number returns a cell of digits as a number, and anything else as -1.
func number(cell string) int {
	n, err := strconv.ParseUint(cell, 10, 31)
	if err != nil {
		return -1
	}
	return int(n)
}

// Recognize reports whether the start of a file is CoNLL-U.
func Recognize(start string) bool {
	for line := range strings.Lines(start) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "# sent_id") {
			return true
		} else if line != "" && line[0] != '#' {
			return (line[0] == '0' || line[0] == '1') && strings.Count(line, "\t") == columns-1
		}
	}
	return false
}
