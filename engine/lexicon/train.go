package lexicon

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"lsdb/engine/maxent"
	"lsdb/engine/segment"
)

// Sources is what a lexicon is learned from.
type Sources struct {
	// Counts gives each lower-case word's count in speech.
	Counts map[string]float64
	// Ratings gives people's ratings of some lower-case words, from 1 to 6.
	Ratings map[string]float64
	// Acquisitions gives those of some lower-case words.
	Acquisitions map[string]Acquisition
	// Simple and Complex are texts of each kind. They show where words are
	// used, and which are names.
	Simple, Complex []string
	// Rewrites are sentences, each with its simpler version.
	Rewrites [][2]string
}

// usage counts a word in the texts.
type usage struct {
	texts          [2]float64 // simple and complex ones that hold it
	lastText       int
	capital, lower float64 // uses inside a sentence
}

const (
	leastUses = 3 // before a word's record is trusted over its capital
	// ratingWeight blends a rating, which is the mean of few people, with the
	// prediction from all the other words.
	ratingWeight = 0.6
)

// Train rates every word of the sources, by a log-linear model of the ratings that are given, and returns a fit.
func Train(ctx context.Context, sources Sources) ([]byte, error) {
	rater := newRater(sources)
	var examples maxent.Examples
	for _, word := range slices.Sorted(maps.Keys(sources.Ratings)) {
		features, values := rater.features(word)
		addShare(&examples, (sources.Ratings[word]-1)/5, features, values)
	}
	rater.frozen = true
	model, err := maxent.Train(ctx, &examples, maxent.Options{Labels: 2})
	if err != nil {
		return nil, err
	}
	listed, classes := map[string]entry{}, closedClasses()
	avoided := avoidance(sources.Rewrites)
	for _, word := range rater.vocabulary(classes) {
		difficulty := 1 + 5*model.Probabilities(rater.features(word))[1]
		if rating, ok := sources.Ratings[word]; ok {
			difficulty += ratingWeight * (rating - difficulty)
		}
		e := entry{class: classes[word], frequency: steps(rater.family(word)), difficulty: steps(difficulty), name: unattested}
		if use := rater.uses[word]; use.capital+use.lower >= leastUses {
			// Titles give any word a few capitals, and slips give any name a few small letters.
			share := use.capital / (use.capital + use.lower)
			e.name = uint8(math.Round(100 * min(max(2*share-0.8, 0), 1)))
		}
		e.unwritten = uint8(math.Round(unwrittenScale * rater.unwritten(word)))
		e.avoided = int8(math.Round(scale * min(max(avoided[word], -3), 3)))
		listed[word] = e
	}
	if err := addAcquisitions(ctx, rater, listed); err != nil {
		return nil, err
	}
	// What is left of "can't" and "won't" is no rare word, and "I" is no name.
	for part, whole := range map[string]string{"ca": "can", "wo": "will", "ai": "is", "sha": "shall", "i": "you"} {
		listed[part] = listed[whole]
	}
	return encode(listed), nil
}

// addShare adds an example whose answer lies between 0 and 1.
func addShare(examples *maxent.Examples, share float64, features []int32, values []float32) {
	examples.AddWeighted(1, share, features, values)
	examples.AddWeighted(0, 1-share, features, values)
}

func steps(value float64) uint8 { return uint8(min(255, math.Round(value*scale))) }

// averageEndings prepares the guesses for unlisted words, from the rare ones that are listed.
func averageEndings(listed map[string]entry) (endings map[string]likeness, unknown likeness) {
	const leastWords = 12
	byEnding := map[string][]entry{}
	var all []entry
	for _, word := range slices.Sorted(maps.Keys(listed)) {
		if e := listed[word]; len(word) > endingLength+1 && e.name < 50 && e.frequency < 3*scale {
			ending := word[len(word)-endingLength:]
			byEnding[ending], all = append(byEnding[ending], e), append(all, e)
		}
	}
	endings = map[string]likeness{}
	for ending, entries := range byEnding {
		if len(entries) >= leastWords {
			endings[ending] = average(entries)
		}
	}
	return endings, average(all)
}

func average(entries []entry) likeness {
	// A word that no source holds is learned later than the rare ones that they do.
	const later = 2 // years
	var (
		difficulty    int
		age, abstract float64
	)
	for _, e := range entries {
		a := unpack(e.acquisition)
		difficulty, age, abstract = difficulty+int(e.difficulty), age+a.Age, abstract+a.Abstract
	}
	n := max(len(entries), 1)
	return likeness{uint8(difficulty / n), Acquisition{min(max(age/float64(n)+later, youngest), oldest), abstract / float64(n)}.pack()}
}

// rater describes words for the model of their ratings.
type rater struct {
	Sources
	total   float64
	uses    map[string]usage
	affixes map[string]int32
	dense   int // the features before the affixes
	frozen  bool
}

func newRater(sources Sources) *rater {
	r := &rater{Sources: sources, uses: map[string]usage{}, affixes: map[string]int32{}}
	for _, count := range sources.Counts {
		r.total += count
	}
	var splitter segment.Splitter
	number := 0
	for side, texts := range [...][]string{sources.Simple, sources.Complex} {
		for _, text := range texts {
			number++
			cased := text != strings.ToLower(text)
			for sentence := range splitter.Sentences(text) {
				for i, word := range sentence.Words {
					key := string(Fold(nil, word.Text))
					use := r.uses[key]
					if use.lastText != number {
						use.lastText = number
						use.texts[side]++
					}
					switch {
					case !cased || i == 0 || !segment.IsWord(sentence.Words[i-1].Text) && sentence.Words[i-1].Text != ",":
					case unicode.IsUpper([]rune(word.Text)[0]):
						use.capital++
					default:
						use.lower++
					}
					r.uses[key] = use
				}
			}
		}
	}
	return r
}

// vocabulary lists the words worth keeping, with repeats.
func (r *rater) vocabulary(classes map[string]Class) []string {
	words := slices.Concat(slices.Collect(maps.Keys(r.Counts)), slices.Collect(maps.Keys(r.Ratings)), slices.Collect(maps.Keys(classes)))
	for word, use := range r.uses {
		if use.texts[0]+use.texts[1] >= leastUses {
			words = append(words, word)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool {
		_, listed := classes[word]
		return !listed && (word == "" || len(word) >= longestWord || strings.ContainsFunc(word, func(r rune) bool {
			return !unicode.IsLetter(r) || r >= firstNonLatin
		}))
	})
}

func (r *rater) frequency(word string) float64 {
	return math.Log10(1e9*r.Counts[word]/r.total + math.Pow(10, rarest/scale))
}

func (r *rater) family(word string) float64 {
	var highest float64
	for _, stem := range stems(word) {
		highest = max(highest, r.frequency(stem))
	}
	return highest
}

// unwritten falls by 1 with each tenfold rise in the texts that hold the word, or the commonest that it inflects.
func (r *rater) unwritten(word string) float64 {
	// The texts are an encyclopedia, which lacks some words that everyone says.
	const everyday = 5.5
	var texts float64
	for _, stem := range stems(word) {
		texts = max(texts, r.uses[stem].texts[0]+r.uses[stem].texts[1])
	}
	return max(0, min(neverWritten-math.Log10(1+texts), everyday-r.family(word)))
}

func (r *rater) features(word string) (features []int32, values []float32) {
	add := func(value float64) {
		features, values = append(features, int32(len(features))), append(values, float32(value))
	}
	use, frequency, family := r.uses[word], r.frequency(word), r.family(word)
	name := (use.capital + 0.25) / (use.capital + use.lower + 0.5)
	vowelRuns := len(strings.FieldsFunc(word, func(r rune) bool { return !strings.ContainsRune("aeiouy", r) }))
	for _, value := range [...]float64{
		3, float64(min(len(word), 15)) / 2, float64(vowelRuns), name, name * frequency, math.Log1p(use.texts[0]), math.Log1p(use.texts[1]),
	} {
		add(value)
	}
	for _, knot := range [...]float64{2, 2.5, 3, 3.5, 4, 4.5, 5, 6} {
		add(max(0, frequency-knot))
		add(max(0, family-knot))
	}
	n := len(word)
	r.dense = len(features)
	for _, affix := range [...]string{word[:min(n, 3)] + "-", "-" + word[max(0, n-2):], "--" + word[max(0, n-3):], "---" + word[max(0, n-4):]} {
		id, ok := r.affixes[affix]
		if !ok && !r.frozen {
			id, ok = int32(r.dense+len(r.affixes)), true
			r.affixes[affix] = id
		}
		if ok {
			features, values = append(features, id), append(values, 0.25)
		}
	}
	return features, values
}
