package simplify

import "strings"

const dayNames = "january february march april may june july august september october november december " +
	"monday tuesday wednesday thursday friday saturday sunday"

func (s *sentence) startsDate(i int) bool {
	return s.at(i).is("in on since from between during by until around before after") &&
		(s.at(i+1).isNumber() || s.at(i+1).is(dayNames) || s.at(i+1).is("the early late") && s.isDate(i+2) && !s.at(i+3).isNoun())
}

// isDate tells a year, a decade, a century or the day of a month from a quantity.
func (s *sentence) isDate(i int) bool {
	digits := strings.TrimSuffix(s.at(i).text, "s")
	year := len(digits) == 4 && strings.Trim(digits, "0123456789") == "" && digits > "1000" && digits < "2100" &&
		(s.at(i-1).is("in since from until to and the of early late , - – ( "+dayNames) && s.at(i+1).XPOS != "NNS" && !s.at(i+1).is("mg ml g kg km m"))
	return year || s.at(i).isNumber() && (s.at(i-1).isName() && s.at(i-1).is(dayNames) || s.at(i+1).isName() && s.at(i+1).is(dayNames) || s.at(i+1).is("century centuries"))
}

func (s *sentence) hasDate(from, to int) bool {
	for i := from; i < to; i++ {
		if s.startsDate(i) && s.isDate(i+1) {
			return true
		}
	}
	return false
}
