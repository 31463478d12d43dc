package problem

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"strings"

	"lsdb/engine/dataset"
)

// JSON writes a cell as it appears in a model or a Term. A blob is hexadecimal text.
func JSON(v dataset.Value) string {
	switch {
	case v.Kind == dataset.Null:
		return "null"
	case v.Kind == dataset.Real && math.IsInf(v.Float, 0):
		return strings.NewReplacer("+Inf", "9e999", "Inf", "9e999").Replace(v.String())
	case v.Kind == dataset.Text:
		return Quote(v.Bytes)
	case v.Kind == dataset.Blob:
		return Quote(hex.EncodeToString([]byte(v.Bytes)))
	default:
		return v.String()
	}
}

// Quote writes text as a JSON string, with < and & as they are.
func Quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	// Neither a string nor a Builder can make Encode fail.
	_ = encoder.Encode(text)
	return strings.TrimSuffix(quoted.String(), "\n")
}
