package simplify

// This file holds the edits that reword a sentence, and neither split it nor drop what it says.

// shortenRelative makes "a law that was passed in May" into "a law passed in May".
func (s *sentence) shortenRelative(i, verb int) {
	if s.at(i).is("which that who") && s.at(i-1).isNoun() && s.at(i+1).is("is are was were") && s.at(i+2).XPOS == "VBN" &&
		s.at(i+3).tagged("IN TO") && verb >= 0 && verb < i && s.find(i+3, s.stop, (*token).isFinite) < 0 {
		s.proposeAfter(proposal{reason: needlessWord, pattern: "which is", core: [2]int{i, i + 2}}, i, i+2, "")
	}
}

// moveContrast makes "However, it failed" and "It, however, failed" start with "But".
func (s *sentence) moveContrast(verb int) {
	at := s.find(s.first, verb+3, func(t *token) bool { return t.is("however nevertheless nonetheless") })
	p := proposal{reason: simplerWord, pattern: "however", core: [2]int{at, at + 1}}
	switch {
	case at < 0 || s.at(at+1).text != "," || s.has(s.first, s.stop, "but") || s.first > 0:
	case at == s.first:
		s.propose(p, at, at+2, "But")
	case s.at(at-1).text == "," && at <= 8 && !s.has(0, at-1, ", ;"):
		comma := ""
		if s.at(0).tagged("IN RB") {
			comma = ","
		}
		s.propose(p, 0, at+2, "But "+s.lowerOpening(s.span(0, at-1))+comma)
	}
}

// proposeMainFirst makes "After the war, she taught in Lyon" into "She taught in Lyon after the war".
func (s *sentence) proposeMainFirst() {
	verb := s.mainVerb(0, s.stop)
	comma := s.subjectStart(0, verb) - 1
	if verb < 0 || s.at(comma).text != "," || !s.at(0).is("in on at during after before since from throughout following upon by for") ||
		s.at(s.stop).text != "." || s.words(0, comma) < 2 || !s.isClause(comma+1, s.stop) || s.at(s.stop-1).quoted || s.hasFinalStop(s.stop-1) {
		return
	}
	// The phrase must have nothing else to attach to where it lands, and be no idiom that links sentences.
	if s.find(verb+1, s.stop, func(t *token) bool {
		return t.isFinite() || t.tagged("VBG VB") || t.XPOS == "VBN" && t != s.at(s.skipAdverbs(verb+1, 1))
	}) >= 0 ||
		s.has(verb, s.stop, ", ; : that which who") || s.has(0, s.stop, negations+" only all every each if") || s.has(verb, s.stop, s.at(0).lower) && !s.at(1).isNumber() ||
		s.has(0, comma, "his her their its this these example instance addition fact contrast general particular turn hand words short result reason") ||
		s.at(0).is("by for") && !s.at(1).isNumber() || s.at(s.stop-1).isNumber() && !s.at(1).isNumber() || s.at(comma+1).XPOS == "EX" {
		return
	}
	p := proposal{reason: reordered, pattern: "main clause first", core: [2]int{comma, comma + 1}}
	s.proposeSwap(p, comma, comma+1, s.stop, " ")
}
