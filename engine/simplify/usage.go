package simplify

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"lsdb/engine/fit"
)

// Usage counts what goes with each word in parsed text. It tells the phrase
// that a word needs, as "depend" needs "on", from one that is only added to it.
type Usage struct{ counts map[habit]int }

// habit is a frame, which is a word in one of its constructions, and something seen with it.
// That is a preposition, an adjective, or one of the constants below. Both are stored.
type habit struct{ frame, with string }

const (
	anything = ""
	// bare is a use with no phrase after it.
	bare = "(bare)"
	// graded is an adjective as a predicate, or after a word such as "very".
	graded = "(graded)"
	// person and thing are the pronouns that a word goes with: "he", "she" and "who", or "it" and "which".
	person, thing = "(person)", "(thing)"
)

// leastUses is how often a frame must be seen before its counts are trusted.
const leastUses = 4

// share returns how often a frame has something with it. known is false for a rare frame.
func (u *Usage) share(frame, with string) (share float32, known bool) {
	uses := u.counts[habit{frame, anything}]
	return float32(u.counts[habit{frame, with}]) / float32(uses+1), uses >= leastUses
}

// frame names the construction that a word is used in.
func (s *sentence) frame(i int) string {
	t := s.at(i)
	lemma := strings.ToLower(t.Lemma)
	switch {
	case t.isVerb() && s.isPassive(i):
		return lemma + " passive"
	case t.isVerb() && s.child(i, objects) >= 0:
		return lemma + " object"
	case t.isVerb():
		return lemma + " verb"
	case t.isName():
		return lemma + " name"
	case t.isNoun():
		return lemma + " noun"
	}
	return lemma
}

// habits lists what a word is used with here.
func (s *sentence) habits(i int) []string {
	t, found, isBare := s.at(i), []string{anything}, true
	for at, d := range s.dependants(i) {
		switch {
		case at > i && d.plays(attachments) && !s.isSetOff(at):
			if marker := s.marker(at); marker != "" && !s.startsDate(d.first) {
				found = append(found, marker)
			}
			isBare = false
		case at > i && d.plays("advmod compound:prt"):
			isBare = false
		case d.plays("amod") && !t.isName():
			found = append(found, d.lower)
		case d.plays("advmod") && d.is("very more most so too quite relatively fairly extremely"), d.plays("cop") && t.UPOS == "ADJ":
			found = append(found, graded)
		}
		pronoun := d
		if d.plays("acl:relcl") {
			pronoun = s.at(d.first)
		} else if !d.plays(subjects) {
			continue
		}
		if pronoun.is("he she who") {
			found = append(found, person)
		} else if pronoun.is("it which") {
			found = append(found, thing)
		}
	}
	if isBare {
		found = append(found, bare)
	}
	return found
}

// LearnUsage parses some texts, and counts their words' habits. It needs no Usage in english.
func LearnUsage(ctx context.Context, english English, texts []string) (*Usage, error) {
	u := &Usage{counts: map[habit]int{}}
	// A formula that fills a thousand articles counts once.
	seen := map[[4]string]bool{}
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s := &sentence{text: text}
		for tagged := range english.Tagger.Sentences(text) {
			s.load(tagged.Words, tagged.Tags)
			s.parse(english.Parser)
			for i := range s.tokens {
				t := s.at(i)
				window := [...]string{s.at(i - 1).lower, t.lower, s.at(i + 1).lower, s.at(i + 2).lower}
				if t.relation == "" || !t.isContent() || t.isNumber() || t.plays("compound flat") || t.isVerb() && t.plays("amod case") || seen[window] {
					continue
				}
				seen[window] = true
				frame := s.frame(i)
				for _, with := range slices.Compact(slices.Sorted(slices.Values(s.habits(i)))) {
					u.counts[habit{frame, with}]++
				}
			}
		}
	}
	counts := maps.Clone(u.counts)
	maps.DeleteFunc(u.counts, func(h habit, count int) bool {
		uses := counts[habit{h.frame, anything}]
		return uses < leastUses || count == 1 && uses > 3*leastUses
	})
	return u, nil
}

const usageKind fit.Kind = "word usage"

const usageVersion = 1

// Encode returns the counts as a fit.
func (u *Usage) Encode() []byte {
	var (
		w     fit.Writer
		frame string
	)
	habits := slices.SortedFunc(maps.Keys(u.counts), func(a, b habit) int {
		return cmp.Or(strings.Compare(a.frame, b.frame), strings.Compare(a.with, b.with))
	})
	fit.WriteList(&w, habits, func(h habit) {
		if w.String(h.with); h.frame != frame {
			frame = h.frame
			w.String(frame)
		}
		w.Int(u.counts[h])
	})
	return fit.Seal(usageKind, usageVersion, w.Payload())
}

// DecodeUsage reads what Encode wrote.
func DecodeUsage(blob []byte) (*Usage, error) {
	r, _, err := fit.Open(blob, usageKind, usageVersion)
	if err != nil {
		return nil, err
	}
	u := &Usage{counts: make(map[habit]int, len(blob)/10)}
	var h habit
	fit.ReadList(r, func() struct{} {
		// Each frame starts with its total.
		if h.with = r.Text(); h.with == anything {
			h.frame = r.Text()
		}
		u.counts[h] = r.Int()
		return struct{}{}
	})
	return u, r.Close()
}
