package simplify

import "lsdb/engine/parser"

// This file puts the parser's tree on a sentence's tokens, and mends what the tagger or the parser often gets wrong.

// parse gives each word outside brackets its place in the tree.
func (s *sentence) parse(p *parser.Model) {
	if s.root = -1; len(s.tokens) > longestSentence {
		return
	}
	if s.attach(p); s.at(s.stop).text != "." || s.usage == nil || s.isStatement(s.root) {
		return
	}
	// A statement has a verb, which the tagger may have taken for a noun or a participle.
	if verb, tag := s.hiddenVerb(); verb >= 0 {
		s.at(verb).UPOS, s.at(verb).XPOS, s.at(verb).Probability = "VERB", tag, 1
		s.attach(p)
	}
}

// hiddenVerb returns the first word after a noun that is usually a verb, with the tag that it would then have, or -1.
func (s *sentence) hiddenVerb() (int, string) {
	for i := s.first + 1; i < s.stop; i++ {
		t, subject := s.at(i), s.at(s.skipAdverbs(i-1, -1))
		uses := func(frame string) int { return s.usage.counts[habit{t.Lemma + " " + frame, anything}] }
		if t.bracketed || t.quoted || t.isCapital() || !subject.isNoun() || uses("verb")+uses("object") <= 2*(uses("noun")+uses("passive")) {
			continue
		}
		switch {
		case t.XPOS == "NNS" && !subject.tagged("NNS NNPS"):
			return i, "VBZ"
		case t.tagged("NN VB") && subject.tagged("NNS NNPS"):
			return i, "VBP"
		case t.XPOS == "VBN" && conjugate(t.Lemma, "VBD") == t.text && s.at(i+1).lower != "by":
			return i, "VBD"
		}
	}
	return -1, ""
}

// attach runs the parser on the tags as they stand.
func (s *sentence) attach(p *parser.Model) {
	var (
		words   = make([]parser.Word, 0, len(s.tokens))
		indexes = make([]int, 0, len(s.tokens))
	)
	for i := range s.tokens {
		t := s.at(i)
		t.head = -1
		if t.parsed = len(words); !t.bracketed {
			words, indexes = append(words, parser.Word{Form: t.text, Tag: t.Tag}), append(indexes, i)
		}
	}
	s.arcs = p.Parse(words)
	for i, arc := range s.arcs {
		if arc.Relation == "" {
			continue
		}
		t := s.at(indexes[i])
		t.Tag, t.relation, t.support = arc.Tag, arc.Relation, arc.Support()
		if t.first, t.end = s.enclose(indexes[arc.From], indexes[arc.To-1]+1); arc.Head < 0 {
			s.root = indexes[i]
		} else {
			t.head = indexes[arc.Head]
		}
	}
	// The tree overrules a tag: what is joined to a past tense, with no auxiliary or agent, is another.
	for i := range s.tokens {
		if t := s.at(i); t.plays("conj") && t.tagged("VBN VBD") && s.at(t.head).XPOS == "VBD" && t.support >= likely && s.child(i, auxiliaries+" obl:agent") < 0 &&
			conjugate(t.Lemma, "VBD") == t.text && s.find(t.head, i, func(t *token) bool { return t.XPOS == "VBN" }) < 0 {
			t.XPOS, t.Probability = "VBD", 1
		}
		// The parser often misses that a name after a passive's "by" is its agent.
		if t := s.at(i); t.plays("obl") && t.isName() && !t.is(dayNames) && s.at(t.first).lower == "by" && s.isPassive(t.head) {
			t.relation = "obl:agent"
		}
	}
}

// cohesion returns the probability that no arc crosses the bounds of [from, to) but those that
// the tree shows. Where a prepositional phrase inside it belongs makes no difference.
func (s *sentence) cohesion(from, to int) float32 {
	first, end, support := s.at(from).parsed, len(s.arcs), float32(1)
	if to < len(s.tokens) {
		end = s.at(to).parsed
	}
	for i := range s.tokens {
		switch t := s.at(i); {
		case t.relation == "":
		case i < from || i >= to:
			if !s.startsDate(t.first) {
				support *= 1 - s.arcs[t.parsed].Within(first, end)
			}
		case t.head >= from && t.head < to && (i < t.head || !t.plays("obl nmod acl obl:agent")):
			support *= s.arcs[t.parsed].Within(first, end)
		}
	}
	return support
}

// enclose widens some words to take in their quotation marks, and the brackets after them.
func (s *sentence) enclose(first, end int) (int, int) {
	const marks = "\" ' “ ” ‘ ’ `` '' « »"
	if s.at(first-1).is(marks) && s.at(first-1).to == s.at(first).from {
		first--
	}
	for s.at(end).bracketed || s.at(end).is(marks) && s.at(end).from == s.at(end-1).to {
		end++
	}
	return first, end
}
