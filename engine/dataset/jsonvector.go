package dataset

import (
	"math"
	"strconv"
	"strings"
)

// appendJSONVector reads a flat JSON array of numbers and nulls. It allocates
// nothing, and is some ten times faster than encoding/json.
func appendJSONVector(dst []float64, text string) (entries []float64, ok bool) {
	at := skipSpace(text, 0)
	if byteAt(text, at) != '[' {
		return dst, false
	}
	at = skipSpace(text, at+1)
	for more := byteAt(text, at) != ']'; more; {
		number, end := readNumber(text, at)
		if end == at {
			if !strings.HasPrefix(text[at:], "null") {
				return dst, false
			}
			number, end = math.NaN(), at+len("null")
		}
		dst, at = append(dst, number), skipSpace(text, end)
		if more = byteAt(text, at) == ','; more {
			at = skipSpace(text, at+1)
		}
	}
	return dst, byteAt(text, at) == ']' && skipSpace(text, at+1) == len(text)
}

func byteAt(text string, at int) byte {
	if at < len(text) {
		return text[at]
	}
	return 0
}

func skipSpace(text string, at int) int {
	for at < len(text) && text[at] <= ' ' && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t') {
		at++
	}
	return at
}

// readDigits goes on with a whole number, which wraps round past 19 digits.
func readDigits(text string, at int, value uint64) (uint64, int) {
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		value = value*10 + uint64(text[at]-'0')
	}
	return value, at
}

// readNumber returns the correctly rounded number at start and where it ends,
// which is start if there is none. SQLite writes an infinity as 9.0e+999, and Python as a word.
func readNumber(text string, start int) (number float64, end int) {
	var negative int
	if byteAt(text, start) == '-' {
		negative = 1
	}
	first := start + negative
	mantissa, end := readDigits(text, first, 0)
	digits, decimals := end-first, 0
	if digits == 0 {
		for _, word := range [...]string{"Infinity", "NaN"} {
			if strings.HasPrefix(text[first:], word) {
				number, _ = strconv.ParseFloat(word, 64) // both words parse
				return math.Copysign(number, float64(-negative)), first + len(word)
			}
		}
		return 0, start
	}
	if byteAt(text, end) == '.' {
		mantissa, end = readDigits(text, end+1, mantissa)
		decimals = end - first - digits - 1
	}
	if byteAt(text, end)|0x20 == 'e' {
		if end++; byteAt(text, end) == '+' || byteAt(text, end) == '-' {
			end++
		}
		_, end = readDigits(text, end, 0)
	} else if digits+decimals <= 18 || digits+decimals <= 19 && text[first] == '0' {
		if number, sure := overPowerOfTen(int64(mantissa), decimals); sure {
			return math.Float64frombits(math.Float64bits(number) | uint64(negative)<<63), end
		}
	}
	number, err := strconv.ParseFloat(text[start:end], 64)
	if err != nil && !math.IsInf(number, 0) {
		return 0, start
	}
	return number, end
}

// overPowerOfTen divides with the remainder carried exactly, and is unsure
// only if the quotient lies very near halfway between two floats.
func overPowerOfTen(mantissa int64, decimals int) (quotient float64, sure bool) {
	high, power := float64(mantissa), math.Pow10(decimals)
	if quotient = high / power; mantissa <= 1<<53 {
		return quotient, true
	}
	rest := (math.FMA(-quotient, power, high) + float64(mantissa-int64(high))) / power
	return quotient + rest, quotient+rest*(1-1e-9) == quotient+rest*(1+1e-9)
}
