package table

import (
	"bytes"
	"encoding/hex"
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"lsdb/engine/dataset"
)

// AppendCell appends a cell as plain text: nothing for NULL, hexadecimal for a
// BLOB, and for a real the fewest digits that read back as the same number.
func AppendCell(dst []byte, cell dataset.Value) []byte {
	switch cell.Kind {
	case dataset.Null:
		return dst
	case dataset.Integer:
		return strconv.AppendInt(dst, cell.Int, 10)
	case dataset.Real:
		return appendReal(dst, cell.Float)
	case dataset.Blob:
		return hex.AppendEncode(dst, []byte(cell.Bytes))
	default:
		return append(dst, cell.Bytes...)
	}
}

func appendReal(dst []byte, number float64) []byte {
	switch size := math.Abs(number); {
	case math.IsInf(number, 1):
		return append(dst, "Inf"...)
	case size != 0 && (size < 1e-5 || size >= 1e16):
		return strconv.AppendFloat(dst, number, 'e', -1, 64)
	}
	start := len(dst)
	if dst = strconv.AppendFloat(dst, number, 'f', -1, 64); bytes.IndexByte(dst[start:], '.') < 0 {
		dst = append(dst, ".0"...)
	}
	return dst
}

func appendJSON(dst []byte, cell dataset.Value) []byte {
	switch {
	case cell.Kind == dataset.Null:
		return append(dst, "null"...)
	case cell.Kind == dataset.Text:
		return appendJSONString(dst, cell.Bytes)
	case cell.Kind == dataset.Blob:
		return append(AppendCell(append(dst, '"'), cell), '"')
	case math.IsInf(cell.Float, 1): // JSON has no infinity; SQLite writes it so.
		return append(dst, "9e999"...)
	case math.IsInf(cell.Float, -1):
		return append(dst, "-9e999"...)
	}
	return AppendCell(dst, cell)
}

func appendJSONString(dst []byte, text string) []byte {
	// The error only tells that invalid UTF-8 was replaced, as JSON requires.
	dst, _ = jsontext.AppendQuote(dst, text)
	return dst
}
