// Package wordtag reads tagged text written as word/TAG, a sentence to a line.
package wordtag

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"lsdb/engine/annotation"
)

const (
	longestLine = 16 << 20
	longestTag  = 24
)

// split cuts a token at its last slash, so that "1/2/CD" is the word "1/2".
func split(token string) (word, tag string, ok bool) {
	slash := strings.LastIndexByte(token, '/')
	if slash < 1 || slash == len(token)-1 {
		return "", "", false
	}
	return token[:slash], token[slash+1:], true
}

// Recognize reports whether the start of a file is word/TAG text, perhaps with
// a fault or two, rather than prose or a list of dates, paths or addresses.
func Recognize(start string) bool {
	tokens, tagged, lines := 0, 0, 0
	for line := range strings.Lines(start) {
		before := tokens
		for token := range strings.FieldsSeq(line) {
			tokens++
			word, tag, ok := split(token)
			if ok && len(tag) <= longestTag && !unicode.IsDigit(rune(tag[0])) && !strings.Contains(word, "/") {
				tagged++
			}
		}
		lines += min(1, tokens-before)
	}
	return tagged > lines && 4*tagged >= 3*tokens
}

// Read yields the file as a document, or as several if it has more than
// mostWords. The tags are UPOS if all are universal tags, and else XPOS.
func Read(input io.Reader, mostWords int, yield func(*annotation.Document) error) error {
	lines := bufio.NewScanner(input)
	lines.Buffer(nil, longestLine)
	var builder annotation.Builder
	number, newParagraph, universal := 0, false, true
	flush := func() error {
		if builder.Words() == 0 {
			return nil
		}
		document := builder.Finish("")
		for _, sentence := range document.Sentences {
			for i := 0; universal && i < len(sentence.Words); i++ {
				sentence.Words[i].UPOS, sentence.Words[i].XPOS = sentence.Words[i].XPOS, ""
			}
		}
		return yield(document)
	}
	for lines.Scan() {
		number++
		var sentence annotation.Sentence
		for token := range strings.FieldsSeq(lines.Text()) {
			word, tag, ok := split(token)
			if !ok {
				return fmt.Errorf("line %d: %.40q is not word/TAG; correct it, or use --format text", number, token)
			}
			universal = universal && slices.Contains(universalTags[:], tag)
			sentence.Words = append(sentence.Words, annotation.Word{Form: word, XPOS: tag})
		}
		if len(sentence.Words) > 0 {
			builder.Add(sentence, "", newParagraph)
		}
		if newParagraph = len(sentence.Words) == 0; builder.Words() >= mostWords {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("line %d: it is longer than %d MB; put each sentence on its own line", number+1, longestLine>>20)
	} else if err != nil {
		return err
	}
	return flush()
}

// universalTags are those of Universal Dependencies.
var universalTags = [...]string{
	"NOUN", "PUNCT", "VERB", "ADP", "DET", "PRON", "ADJ", "AUX", "PROPN", "ADV", "CCONJ", "PART", "NUM", "SCONJ", "SYM", "INTJ", "X",
}
