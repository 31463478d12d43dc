package complexity

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"lsdb/engine/lexicon"
	"lsdb/engine/report"
	"lsdb/engine/segment"
	"lsdb/engine/tagger"
	"lsdb/engine/wordform"
)

// UniversalTags are the parts of speech of Universal Dependencies, the commonest first.
var UniversalTags = [...]string{
	"NOUN", "PUNCT", "VERB", "PRON", "ADP", "DET", "ADJ", "AUX", "PROPN", "ADV", "CCONJ", "PART", "NUM", "SCONJ", "INTJ", "SYM", "X",
}

const (
	longWordLetters = 7
	// rareFrequency is one use in a million words, on the Zipf scale.
	rareFrequency = 3
	// commonestFrequency is about that of "the".
	commonestFrequency = 7.5
)

// Profile counts what the readability formulas need. Its words are those that a
// reader sees: "don't" and "well-known" are one each.
type Profile struct {
	Words, Sentences, Letters, LongWords, Syllables, Polysyllables float64
	// Rated counts the words that are no name or number, and the next three sum over them.
	Rated, Rarity, RareWords, Difficulty float64
	// Tokens counts what was tagged, punctuation included.
	Tokens float64
	Tags   [len(UniversalTags)]float64
	// Foreign marks a text that is not English, of which only the lengths mean anything.
	Foreign bool
}

// Profiler makes profiles. Its Tagger may be nil, which leaves the tags out.
type Profiler struct {
	Lexicon   *lexicon.Lexicon
	Syllables *wordform.Syllables
	Tagger    *tagger.Tagger
}

// Profile describes a text.
func (p Profiler) Profile(ctx context.Context, text string) (Profile, error) {
	var (
		profile  Profile
		language languageCheck
	)
	err := EachSentence(ctx, text, func(sentence *segment.Sentence) {
		before := profile.Words
		if p.countWords(&profile, text, sentence.Words); profile.Words > before {
			profile.Sentences++
		}
		language.add(p.rateWords(&profile, sentence.Words))
		if p.Tagger == nil {
			return
		}
		for _, tag := range p.Tagger.TagIn(text, sentence.Words) {
			if at := slices.Index(UniversalTags[:], tag.UPOS); at >= 0 {
				profile.Tags[at]++
				profile.Tokens++
			}
		}
	})
	if profile.Foreign = language.foreign(); profile.Foreign {
		report.Notef(ctx, "a text that does not look like English got only its lengths; the other features need English")
	}
	return profile, err
}

func (p Profiler) countWords(profile *Profile, text string, tokens []segment.Word) {
	for i := 0; i < len(tokens); i++ {
		if !segment.IsWord(tokens[i].Text) || isClitic(tokens[i].Text) && i > 0 {
			continue
		}
		from := tokens[i].From
		for i+1 < len(tokens) && tokens[i+1].From == tokens[i].To && continuesWord(tokens[i+1:]) {
			i++
		}
		word, letters := text[from:tokens[i].To], 0.0
		for _, r := range word {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				letters++
			}
		}
		syllables := float64(max(1, p.Syllables.Count(word)))
		profile.Words++
		profile.Letters += letters
		profile.Syllables += syllables
		if letters >= longWordLetters {
			profile.LongWords++
		}
		if syllables >= 3 {
			profile.Polysyllables++
		}
	}
}

// isClitic finds the "'s" or "n't" that stands apart in tokenised text.
func isClitic(token string) bool {
	rest, ok := strings.CutPrefix(token, "'")
	if !ok {
		rest, ok = strings.CutPrefix(token, "’")
	}
	return ok && len(rest) <= 2 && !unicode.IsDigit(rune(token[len(token)-1])) || token == "n't" || token == "n’t"
}

// continuesWord tells whether the tokens, which touch the word before them, are more of it.
func continuesWord(tokens []segment.Word) bool {
	if tokens[0].Text == "-" {
		return len(tokens) > 1 && tokens[1].From == tokens[0].To && segment.IsWord(tokens[1].Text)
	}
	return segment.IsWord(tokens[0].Text)
}

func (p Profiler) rateWords(profile *Profile, tokens []segment.Word) *Counts {
	var (
		tally Counts
		word  lexicon.Word
	)
	for i := range tokens {
		p.Lexicon.DescribeInto(&word, tokens[i].Text, tally.words == 0)
		if tally.addWord(&word); word.Class >= lexicon.Number || word.Name > 0.5 {
			continue
		}
		profile.Rated++
		profile.Rarity += float64(above(commonestFrequency, word.Frequency))
		profile.Difficulty += float64(word.Difficulty)
		if word.Frequency < rareFrequency {
			profile.RareWords++
		}
	}
	return &tally
}

// Flesch is Flesch's reading ease (1948), which is higher for easier text.
func (p *Profile) Flesch() float64 {
	return 206.835 - 1.015*p.Words/p.Sentences - 84.6*p.Syllables/p.Words
}

// FleschKincaid is the grade level of Kincaid et al. (1975).
func (p *Profile) FleschKincaid() float64 {
	return 0.39*p.Words/p.Sentences + 11.8*p.Syllables/p.Words - 15.59
}

// SMOG is McLaughlin's grade (1969).
func (p *Profile) SMOG() float64 { return 1.043*math.Sqrt(30*p.Polysyllables/p.Sentences) + 3.1291 }

// ARI is the automated readability index of Senter and Smith (1967).
func (p *Profile) ARI() float64 { return 4.71*p.Letters/p.Words + 0.5*p.Words/p.Sentences - 21.43 }

// ColemanLiau is the grade of Coleman and Liau (1975).
func (p *Profile) ColemanLiau() float64 {
	return 5.88*p.Letters/p.Words - 29.6*p.Sentences/p.Words - 15.8
}

// GunningFog is Gunning's index (1952), with every word of three syllables or more taken as hard.
func (p *Profile) GunningFog() float64 {
	return 0.4 * (p.Words/p.Sentences + 100*p.Polysyllables/p.Words)
}
