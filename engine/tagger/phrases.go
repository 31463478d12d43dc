package tagger

import "strings"

// Phrase is a run of a sentence's words, Words[First:End], built around Words[Head].
type Phrase struct{ First, Head, End int }

// role is the part that a word can play in a noun phrase.
type role uint8

const (
	noRole role = iota
	determiner
	adjective
	adverb
	participle
	number
	noun
	pronoun
	possessive // the 's
	conjunction
)

// roleOf reads the Penn Treebank's tags where they say more, or stand alone.
func roleOf(tag Tag) role {
	switch tag.XPOS {
	case "PRP$", "WP$":
		return determiner
	case "POS":
		return possessive
	case "VBN", "VBG":
		return participle
	case "EX", "WDT", "WP":
		if tag.UPOS != "DET" {
			return noRole
		}
	}
	name := tag.UPOS
	if name == "" {
		name = tag.XPOS[:min(2, len(tag.XPOS))]
	}
	switch name {
	case "DET", "DT", "PD":
		return determiner
	case "ADJ", "JJ":
		return adjective
	case "ADV", "RB":
		return adverb
	case "NUM", "CD":
		return number
	case "NOUN", "PROPN", "NN":
		return noun
	case "PRON", "PR":
		return pronoun
	case "CCONJ", "CC":
		return conjunction
	}
	return noRole
}

// NounPhrases appends the sentence's base noun phrases to found: a pronoun, or
// a noun with the determiners, modifiers and owners before it. They never nest.
func (s *Sentence) NounPhrases(found []Phrase) []Phrase {
	for first := 0; first < len(s.Words); {
		phrase, stop := s.phraseAt(first)
		if phrase.End > first {
			found, stop = append(found, phrase), phrase.End
		}
		first = max(stop, first+1)
	}
	return found
}

// phraseAt returns the phrase that starts at first, whose End is 0 if it has no noun, and the word that stopped it.
func (s *Sentence) phraseAt(first int) (phrase Phrase, stop int) {
	phrase.First = first
	last, i := noRole, first
	for ; i < len(s.Words); i++ {
		now := s.role(i)
		if i > first && now == noRole && s.Words[i].Text == "," && last == adjective {
			now = conjunction
		}
		switch {
		case s.hyphenatedAfter(i) && (now != noun || last != noRole || s.role(i+2) != noun) || s.hyphenatedAfter(i-2) && now != noun:
			now = adjective // any part of "well-known" or "state-of-the-art"
		case s.hyphenatedAfter(i-1) && i > first:
			continue
		}
		if now == pronoun && i == first {
			return Phrase{i, i, i + 1}, i + 1
		}
		if !follows(last, now, s.role(i+1)) || last == noun && isDayWord(s.Words[i].Text) {
			break
		}
		if now == noun {
			phrase.Head, phrase.End = i, i+1
		} else if now == number && last == noun {
			phrase.End = i + 1 // Apollo 11
			break
		}
		last = now
	}
	return phrase, i
}

// follows tells whether a phrase whose last word plays last can go on with now.
func follows(last, now, next role) bool {
	switch now {
	case determiner:
		return last == noRole || last == determiner
	case adjective:
		return last != noun
	case adverb:
		return last != noun && (next == adjective || next == participle && last != noRole)
	case participle:
		return last != noun && last != noRole
	case number:
		return last != noun || next != noun && next != adjective
	case possessive:
		return last == noun
	case conjunction:
		return last == adjective && next == adjective
	}
	return now == noun
}

// isDayWord picks out the nouns that follow an object without joining it.
func isDayWord(word string) bool {
	return word == "today" || word == "yesterday" || word == "tomorrow" || word == "tonight"
}

func (s *Sentence) role(i int) role {
	if i >= len(s.Tags) {
		return noRole
	}
	return roleOf(s.Tags[i])
}

// hyphenatedAfter tells whether a hyphen ties word i to word i+2.
func (s *Sentence) hyphenatedAfter(i int) bool {
	return i >= 0 && i+2 < len(s.Words) && strings.Contains("-‐‑", s.Words[i+1].Text) &&
		s.Words[i].To == s.Words[i+1].From && s.Words[i+1].To == s.Words[i+2].From
}
