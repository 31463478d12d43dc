package table

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// shape is what a cell's text looks like.
type shape uint8

const (
	wordShape    shape = iota // no number
	integerShape              // fits 64 bits
	realShape
	codeShape       // digits that a number would not keep, as in 007 or +4420794600
	hugeShape       // a whole number past 64 bits
	otherStyleShape // a number, but not in the style asked for
)

// number is a cell's text, read as a number.
type number struct {
	shape shape
	whole int64
	real  float64
}

func (n number) valid() bool { return n.shape == integerShape || n.shape == realShape }

// exactDigits is how many decimal digits a float64 always holds exactly.
const exactDigits = 15

// phoneDigits is the length from which a plus sign suggests a telephone number.
const phoneDigits = 8

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

func isDigit(c byte) bool { return c-'0' <= 9 }

// parsePlain reads a number as programs write it. text is not empty. Short
// numbers are most of a typical file, so they are converted on the way.
func parsePlain(text string) number {
	at := 0
	if text[0] == '-' || text[0] == '+' {
		at++
	}
	first, point := at, -1
	var digits int64
	for ; at < len(text); at++ {
		if c := text[at]; isDigit(c) {
			digits = digits*10 + int64(c-'0')
		} else if c == '.' && point < 0 {
			point = at
		} else {
			break
		}
	}
	count := at - first
	if point >= 0 {
		count--
	}
	if text[0] == '-' {
		digits = -digits
	}
	switch ended := at == len(text); {
	case count == 0, !ended && text[at]|0x20 != 'e':
		return number{}
	case ended && count > 1 && text[first] == '0' && isDigit(text[first+1]),
		ended && point < 0 && text[0] == '+' && count >= phoneDigits:
		return number{shape: codeShape}
	case ended && point < 0 && count <= exactDigits:
		return number{shape: integerShape, whole: digits, real: float64(digits)}
	case ended && count <= exactDigits:
		// Both operands are exact, so the quotient is correctly rounded.
		return number{shape: realShape, real: float64(digits) / powersOfTen[at-point-1]}
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Contains(text, "_") {
		return number{}
	}
	if at < len(text) || point >= 0 {
		return number{shape: realShape, real: value}
	}
	whole, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return number{shape: hugeShape, real: value}
	}
	return number{shape: integerShape, whole: whole, real: value}
}

// style is a way of writing numbers.
type style uint8

const (
	pointStyle style = iota // 1,234.5
	commaStyle              // 1.234,5
)

// longestNumber bounds the text worth trying as a number written for people.
const longestNumber = 48

// parseStyled reads a number as people write it, with its digits in groups of
// three, a typographic minus or a decimal comma.
func parseStyled(text string, s style) number {
	mark, separator := ".", ","
	if s == commaStyle {
		mark, separator = separator, mark
	}
	sign := ""
	for _, minus := range [...]string{"-", "−"} {
		if rest, found := strings.CutPrefix(text, minus); found && sign == "" {
			sign, text = "-", rest
		}
	}
	whole, fraction, marked := strings.Cut(text, mark)
	for _, between := range [...]string{separator, "\u00a0", "\u202f", "\u2009", "'", "’"} {
		if strings.Contains(whole, between) {
			if !groupedByThree(whole, between) {
				return number{}
			}
			whole = strings.ReplaceAll(whole, between, "")
			break
		}
	}
	if whole == "" || strings.Contains(whole, ".") || marked && fraction == "" {
		return number{}
	}
	if marked {
		return parsePlain(sign + whole + "." + fraction)
	}
	return parsePlain(sign + whole)
}

func groupedByThree(digits, between string) bool {
	lead, rest, _ := strings.Cut(digits, between)
	if lead == "" || len(lead) > 3 || lead[0] == '0' {
		return false
	}
	for group := range strings.SplitSeq(rest, between) {
		if len(group) != 3 {
			return false
		}
	}
	return true
}

// mayBeStyled is a cheap test that spares most words a call of parseStyled.
func mayBeStyled(text string) bool {
	if len(text) > longestNumber || !isDigit(text[len(text)-1]) {
		return false
	}
	for i := range len(text) {
		c := text[i]
		sign := (c == '-' || c == '+') && (i == 0 || text[i-1]|0x20 == 'e')
		if !isDigit(c) && c != ',' && c != '.' && c != '\'' && c < utf8.RuneSelf && !sign && (c|0x20 != 'e' || i == 0) {
			return false
		}
	}
	return true
}

// mayBeGrouped reports whether a plain real, such as 1.234, is also a whole
// number with a point between its thousands.
func mayBeGrouped(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	point := len(digits) - 4
	return point >= 1 && point <= 3 && digits[point] == '.' && digits[0] != '0' && isDigit(digits[point+2]) && isDigit(digits[point+1])
}

// keyword is a word with a meaning in a column that is not text.
type keyword uint8

const (
	noKeyword keyword = iota
	missingKeyword
	trueKeyword
	falseKeyword
	infinityKeyword
)

func parseKeyword(text string) (keyword, float64) {
	var lower [len("-infinity")]byte
	if len(text) > len(lower) {
		return noKeyword, 0
	}
	for i := range len(text) {
		if lower[i] = text[i]; text[i]-'A' < 26 {
			lower[i] += 'a' - 'A'
		}
	}
	switch string(lower[:len(text)]) {
	case "", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "none", `\n`, "?", "-", "--", "–", "—", ".",
		"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!":
		return missingKeyword, 0
	case "true":
		return trueKeyword, 0
	case "false":
		return falseKeyword, 0
	case "inf", "+inf", "infinity", "+infinity":
		return infinityKeyword, math.Inf(1)
	case "-inf", "-infinity":
		return infinityKeyword, math.Inf(-1)
	}
	return noKeyword, 0
}
