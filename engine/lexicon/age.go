package lexicon

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"lsdb/engine/maxent"
)

// Acquisition says how early a word is learned, and how abstract it is.
type Acquisition struct {
	// Age is that by which a school reader knows the word, from 5 to 19 years.
	Age float64
	// Abstract runs from 0, for what can be seen or done, to 1.
	Abstract float64
}

const (
	youngest, oldest = 5, 19
	// A word's acquisition is one byte: steps of age, then of abstractness.
	ageScale, abstractScale = 2, 6
	abstractBits            = 3
)

func (a Acquisition) pack() uint8 {
	return uint8(math.Round((a.Age-youngest)*ageScale))<<abstractBits | uint8(math.Round(a.Abstract*abstractScale))
}

func unpack(packed uint8) Acquisition {
	return Acquisition{youngest + float64(packed>>abstractBits)/ageScale, float64(packed&(1<<abstractBits-1)) / abstractScale}
}

// acquisitions extends some words' acquisition to all.
type acquisitions struct {
	*rater
	listed map[string]entry
	// age and abstract predict a share of their scale.
	age, abstract *maxent.Model
}

// addAcquisitions sets that of each listed word: as it is given, as that of the
// word that it inflects, or else by a log-linear model of the given ones.
func addAcquisitions(ctx context.Context, r *rater, listed map[string]entry) error {
	// The words that are left to estimate are all rarer than this.
	const common = 5.2
	a := &acquisitions{rater: r, listed: listed}
	var ages, abstracts maxent.Examples
	for _, word := range slices.Sorted(maps.Keys(r.Acquisitions)) {
		if _, ok := listed[word]; ok && r.family(word) < common {
			features, values := a.describe(word)
			addShare(&ages, (r.Acquisitions[word].Age-youngest)/(oldest-youngest), features, values)
			addShare(&abstracts, r.Acquisitions[word].Abstract, features, values)
		}
	}
	var err error
	if a.age, err = maxent.Train(ctx, &ages, maxent.Options{Labels: 2}); err != nil {
		return err
	}
	if a.abstract, err = maxent.Train(ctx, &abstracts, maxent.Options{Labels: 2}); err != nil {
		return err
	}
	for word, e := range listed {
		e.acquisition = a.of(word).pack()
		listed[word] = e
	}
	return nil
}

func (a *acquisitions) of(word string) Acquisition {
	if given, ok := a.given(word); ok {
		return given
	}
	features, values := a.describe(word)
	return Acquisition{youngest + (oldest-youngest)*a.age.Probabilities(features, values)[1], a.abstract.Probabilities(features, values)[1]}
}

// given finds the word, or one that it is a regular form of. A silent e is tried first, for "hoped" is not of "hop".
func (a *acquisitions) given(word string) (Acquisition, bool) {
	forms := slices.Concat([]string{word}, cut(word, [][2]string{
		{"s", ""}, {"ed", "e"}, {"ing", "e"}, {"est", "e"}, {"ily", "y"}, {"ier", "y"}, {"iest", "y"}, {"ically", "ic"}, {"bly", "ble"},
	}), stems(word))
	for _, form := range forms {
		if given, ok := a.Acquisitions[form]; ok {
			return given, true
		}
	}
	return Acquisition{}, false
}

// root gives the acquisition of what a word is derived from, or of the later half of a compound.
func (a *acquisitions) root(word string) (Acquisition, bool) {
	const shortestPart = 4
	var roots []string
	for _, stem := range stems(word) {
		roots = append(roots, cut(stem, [][2]string{
			{"er", "e"}, {"er", ""}, {"or", ""}, {"y", ""}, {"y", "e"}, {"ness", ""}, {"iness", "y"}, {"ful", ""}, {"less", ""}, {"ish", ""},
			{"ment", ""}, {"able", ""}, {"able", "e"}, {"al", ""}, {"ity", ""}, {"ion", "e"}, {"ion", ""}, {"ation", "e"}, {"ive", ""},
		})...)
		for _, prefix := range [...]string{"un", "re", "dis", "mis", "non"} {
			if rest, ok := strings.CutPrefix(stem, prefix); ok && len(rest) >= shortestPart {
				roots = append(roots, rest)
			}
		}
	}
	for _, root := range roots {
		if given, ok := a.given(root); ok {
			return given, true
		}
	}
	for at := shortestPart; at <= len(word)-shortestPart; at++ {
		first, firstOK := a.Acquisitions[word[:at]]
		if second, ok := a.given(word[at:]); ok && firstOK {
			return Acquisition{max(first.Age, second.Age), second.Abstract}, true
		}
	}
	return Acquisition{}, false
}

// describe adds a word's difficulty and its root to what the rater sees.
func (a *acquisitions) describe(word string) (features []int32, values []float32) {
	more := [4]float32{float32(a.listed[word].difficulty) / scale}
	if root, ok := a.root(word); ok {
		more[1], more[2], more[3] = 1, float32(root.Age-youngest)/3, 2*float32(root.Abstract)
	}
	features, values = a.features(word)
	for i := range more {
		features = append(features, int32(a.dense+len(a.affixes)+i))
	}
	return features, append(values, more[:]...)
}
