package simplify

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"lsdb/engine/complexity"
	"lsdb/engine/lexicon"
	"lsdb/engine/maxent"
	"lsdb/engine/report"
	"lsdb/engine/segment"
)

// Training is what a simplifier is learned from.
type Training struct {
	// Pairs are a text and its simpler version: sentences or whole documents.
	Pairs [][2]string
	// List holds substitutions to start from, as parseList reads them, and Base a model to start from.
	List string
	Base *Model
	// A new substitution must be seen LeastCount times, and in LeastShare of the uses of its word.
	LeastCount int
	LeastShare float64
}

// Summary counts what training found.
type Summary struct{ Sentences, Substitutions int }

// Train learns substitutions from the pairs, then how likely each kind of edit is.
func Train(ctx context.Context, english English, training Training) (*Model, Summary, error) {
	task := report.Start(ctx, "training the simplifier", 3)
	defer task.Done()
	listed, err := parseList(training.List)
	if err != nil {
		return nil, Summary{}, err
	}
	versions, err := Rewrites(ctx, training.Pairs)
	if err != nil {
		return nil, Summary{}, err
	}
	task.Add(1)
	t := trainer{English: english, versions: versions}
	d := discoverer{changes: map[change]*evidence{}, kept: map[string]int{}}
	if err := t.each(ctx, func(hard *sentence, easy []token, _ map[string]int) { d.observe(hard.tokens, easy) }); err != nil {
		return nil, Summary{}, err
	}
	task.Add(1)
	keepEasier := func(rules []rule, doubt float32) []rule {
		return slices.DeleteFunc(rules, func(r rule) bool { return !r.isEasier(english.Complexity.Lexicon, doubt) })
	}
	// The list has the last word on its own entries, since it knows where they do not apply.
	families := map[string]bool{}
	for _, r := range listed {
		families[r.family] = true
	}
	found := slices.DeleteFunc(keepEasier(d.rules(training.LeastCount, training.LeastShare), 0), func(r rule) bool { return families[r.family] })
	const listDoubt = 0.2 // the list is more to be trusted than so small a difference in ratings
	m := &Model{rules: append(keepEasier(listed, listDoubt), found...)}
	if err := protectCollocations(ctx, m.rules, training.Pairs); err != nil {
		return nil, Summary{}, err
	}
	clear(families)
	for _, r := range found {
		families[r.family] = true
	}
	m.weights = map[feature]float32{}
	if training.Base != nil {
		maps.Copy(m.weights, training.Base.weights)
		for _, r := range training.Base.rules {
			if !families[r.family] {
				m.rules = append(m.rules, r)
			}
		}
	}
	m.index = indexRules(m.rules)
	return m, Summary{len(versions), len(families)}, t.learnWeights(ctx, m)
}

// Rewrites finds the sentences that were changed, and gives each with the simple ones that match it.
func Rewrites(ctx context.Context, pairs [][2]string) (versions [][2]string, err error) {
	seen := map[[2]string]bool{}
	for _, pair := range pairs {
		matches, err := Align(ctx, pair[0], pair[1], LeastSimilarity)
		if err != nil {
			return nil, err
		}
		for i := 0; i < len(matches); {
			hard, easy := matches[i].Complex, []string(nil)
			for ; i < len(matches) && matches[i].Complex.Number == hard.Number; i++ {
				easy = append(easy, matches[i].Simple.Text)
			}
			if v := ([2]string{hard.Text, strings.Join(easy, " ")}); v[0] != v[1] && !seen[v] {
				seen[v], versions = true, append(versions, v)
			}
		}
	}
	if len(versions) == 0 {
		return nil, errors.New("no sentence of a complex text has a changed version in its simple one; check that each row holds two versions of one text")
	}
	return versions, nil
}

type trainer struct {
	English
	versions [][2]string
}

// each tags the versions in turn. place gives the simple sentence that holds each word, from 1.
func (t *trainer) each(ctx context.Context, visit func(hard *sentence, easy []token, place map[string]int)) error {
	place := map[string]int{}
	var easy []token
	for _, v := range t.versions {
		if err := ctx.Err(); err != nil {
			return err
		}
		clear(place)
		easy = easy[:0]
		s, number := &sentence{text: v[1]}, 0
		for tagged := range t.Tagger.Sentences(v[1]) {
			s.load(tagged.Words, tagged.Tags)
			easy, number = append(easy, s.tokens...), number+1
			for i := range s.tokens {
				place[s.tokens[i].lower] = number
			}
		}
		s = &sentence{text: v[0], lexicon: t.Complexity.Lexicon, usage: t.Usage}
		for tagged := range t.Tagger.Sentences(v[0]) {
			if s.load(tagged.Words, tagged.Tags); max(len(s.tokens), len(easy)) <= longestSentence {
				visit(s, easy, place)
			}
		}
	}
	return nil
}

func (t *trainer) learnWeights(ctx context.Context, m *Model) error {
	var examples maxent.Examples
	numbers := map[feature]int32{}
	err := t.each(ctx, func(s *sentence, _ []token, place map[string]int) {
		s.parse(t.Parser)
		s.proposeAll(m.index)
		for i := range s.proposed {
			made, known := s.taken(&s.proposed[i], place)
			if !known || s.proposed[i].reason == reordered {
				continue
			}
			var features []int32
			for _, f := range s.features(&s.proposed[i]) {
				if _, seen := numbers[f]; !seen {
					numbers[f] = int32(len(numbers))
				}
				features = append(features, numbers[f])
			}
			label := 0
			if made {
				label = 1
			}
			examples.Add(label, features, nil)
		}
	})
	if err != nil || examples.Len() == 0 {
		return err
	}
	// The penalty is fixed: near copies of sentences would make held-out edits choose too weak a one.
	judge, err := maxent.Train(ctx, &examples, maxent.Options{Labels: 2, Penalty: 4 / float64(examples.Len())})
	if err != nil {
		return err
	}
	const negligible = 0.2
	for f, number := range numbers {
		if weight := judge.Weights[number]; f.context == "" || weight > negligible || weight < -negligible {
			m.weights[f] = weight
		}
	}
	return nil
}

// protectCollocations stops each rule beside a word that often goes with the old
// word, and never with the new: "natural selection" is no "natural choice".
func protectCollocations(ctx context.Context, rules []rule, pairs [][2]string) error {
	const often = 3
	// A word in the simple texts is there by an editor's choice, so only those texts show a fixed term.
	type uses struct{ simple, all int }
	before, after := map[string]map[string]uses{}, map[string]map[string]uses{}
	for i := range rules {
		if r := &rules[i]; r.to != "" && r.class != phrase {
			to := strings.Fields(r.to)
			before[r.from[0]], before[to[0]], after[r.from[len(r.from)-1]], after[to[len(to)-1]] = map[string]uses{}, map[string]uses{}, map[string]uses{}, map[string]uses{}
		}
	}
	count := func(neighbours map[string]uses, word string, side int) {
		if neighbours != nil {
			neighbours[word] = uses{neighbours[word].simple + side, neighbours[word].all + 1}
		}
	}
	for _, pair := range pairs {
		for side, text := range pair {
			err := complexity.EachSentence(ctx, text, func(sentence *segment.Sentence) {
				previous := ""
				for _, word := range sentence.Words {
					lower := string(lexicon.Fold(nil, word.Text))
					if segment.IsWord(previous) && segment.IsWord(lower) {
						count(before[lower], previous, side)
						count(after[previous], lower, side)
					}
					previous = lower
				}
			})
			if err != nil {
				return err
			}
		}
	}
	fixed := func(old, replacement map[string]uses) (words []string) {
		for word, use := range old {
			if use.simple >= often && replacement[word].all == 0 && !in(word, "a an more most") {
				words = append(words, word)
			}
		}
		slices.Sort(words)
		return words
	}
	for i := range rules {
		if r := &rules[i]; r.to != "" && r.class != phrase && len(r.from) == 1 {
			to := strings.Fields(r.to)
			r.notAfter = slices.Concat(r.notAfter, fixed(before[r.from[0]], before[to[0]]))
			r.notBefore = slices.Concat(r.notBefore, fixed(after[r.from[0]], after[to[len(to)-1]]))
		}
	}
	return nil
}
