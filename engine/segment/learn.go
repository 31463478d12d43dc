package segment

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"lsdb/engine/annotation"
)

// Runs yields the longest runs of a document's sentences that have only space
// between them, and so can be split afresh as one text.
func Runs(document *annotation.Document) iter.Seq[[]annotation.Sentence] {
	return func(yield func([]annotation.Sentence) bool) {
		sentences, first := document.Sentences, 0
		for i, sentence := range sentences {
			last := i+1 == len(sentences) || sentences[i+1].Start < sentence.End ||
				strings.TrimFunc(document.Text[sentence.End:sentences[i+1].Start], isSpace) != ""
			if last {
				if !yield(sentences[first : i+1]) {
					return
				}
				first = i + 1
			}
		}
	}
}

// evidence counts how a corpus cuts its text. All its words are folded.
type evidence struct {
	whole                     map[string]int // written tokens that are one word
	prefixes, suffixes        map[string]int
	cut                       map[string]int // neighbours, written together
	parts                     map[string]map[string]int
	after                     map[[2]string]int // a token after a word: times contracted, less times not
	hyphens, clitics, numbers int               // times kept, less times cut
}

// Learn finds how a corpus's words depart from the English rules: its
// contractions, elisions, abbreviations, and use of hyphens.
func Learn(ctx context.Context, documents []*annotation.Document) (*Rules, error) {
	e := &evidence{
		whole: map[string]int{}, prefixes: map[string]int{}, suffixes: map[string]int{}, cut: map[string]int{},
		parts: map[string]map[string]int{}, after: map[[2]string]int{},
	}
	for _, document := range documents {
		for _, sentence := range document.Sentences {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			e.add(document.Text, sentence.Words)
		}
	}
	return e.rules(), nil
}

func (e *evidence) add(text string, words []annotation.Word) {
	before := ""
	for i := 0; i < len(words); {
		word, n := words[i], 1
		for i+n < len(words) && words[i+n].Start == word.Start && words[i+n].End == word.End {
			n++
		}
		token := fold(text[word.Start:word.End])
		if n > 1 {
			e.addContraction(token, words[i:i+n])
			e.after[[2]string{token, before}]++
		} else {
			e.addWord(token)
			e.after[[2]string{token, before}]--
		}
		if i += n; i < len(words) {
			e.addPair(token, fold(words[i].Form))
		}
		before = fold(words[i-1].Form)
	}
}

func (e *evidence) addContraction(token string, words []annotation.Word) {
	var parts []string
	for _, word := range words {
		parts = append(parts, strings.ToLower(word.Form))
	}
	if token == "" || slices.Contains(parts, "") {
		return
	}
	if e.parts[token] == nil {
		e.parts[token] = map[string]int{}
	}
	e.parts[token][strings.Join(parts, "\t")]++
}

func (e *evidence) addWord(token string) {
	e.whole[token]++
	switch {
	case !IsWord(token):
	case isDigit(token[0]):
		if strings.ContainsFunc(token, isSpace) {
			e.numbers++
		}
	case strings.Contains(strings.Trim(token, "-"), "-"):
		e.hyphens++
	case cliticStart(token) < len(token):
		e.clitics++
	}
}

// addPair counts two neighbours, whether or not they touch: many corpora keep no spacing.
func (e *evidence) addPair(left, right string) {
	if !IsWord(left) {
		return
	}
	e.cut[left+right]++
	switch {
	case right == "-":
		e.hyphens--
	case !IsWord(right):
	case strings.HasSuffix(left, "'"):
		e.prefixes[left]++
	case cliticStart(left+right) == len(left):
		e.clitics--
	case right[0] == '-' || right[0] == '\'':
		e.suffixes[right]++
	}
}

func (e *evidence) rules() *Rules {
	rules := &Rules{
		keepHyphens: e.hyphens > 0, keepClitics: e.clitics > 0, spacedNumbers: e.numbers > 1,
		whole: wordSet{}, prefixes: repeated(e.prefixes), suffixes: repeated(e.suffixes),
		contractions: map[string]contraction{},
	}
	for token, times := range e.whole {
		last, _ := utf8.DecodeLastRuneInString(token)
		if IsWord(token) && times > e.cut[token] && (last == '.' || inWord(last) && strings.ContainsAny(token, "'-")) {
			rules.whole[token] = true
		}
	}
	for token, spellings := range e.parts {
		best, times := "", 0
		for _, parts := range slices.Sorted(maps.Keys(spellings)) {
			if times += spellings[parts]; spellings[parts] > spellings[best] {
				best = parts
			}
		}
		rules.contractions[token] = contraction{strings.Split(best, "\t"), times > e.whole[token], wordSet{}}
	}
	for pair, balance := range e.after {
		if found, ok := rules.contractions[pair[0]]; ok && balance != 0 && balance > 0 != found.usual {
			found.exceptions[pair[1]] = true
		}
	}
	return rules
}

func repeated(times map[string]int) wordSet {
	set := wordSet{}
	for word, n := range times {
		if n > 1 {
			set[word] = true
		}
	}
	return set
}
