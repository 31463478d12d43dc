package dataset

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestJSONVectorsMatchTheStandardDecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []string{"0", "-0.0", "9007199254740993", "4503599627370497.5", "123456789012345678901234567890", "1E+2", "5e-324"}
	for range 100_000 {
		x := random.NormFloat64() * math.Pow10(random.IntN(24)-6)
		numbers = append(numbers, strconv.FormatFloat(x, "fge"[random.IntN(3)], random.IntN(21)-1, 64))
	}
	text := " [ " + strings.Join(numbers, ",\n ") + " ]\r\n"
	var want []float64
	if err := json.Unmarshal([]byte(text), &want); err != nil {
		t.Fatal(err)
	}
	got, err := AppendVector(nil, TextValue(text))
	if err != nil || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }) {
		t.Errorf("the decoders differ: %v", err)
	}
}

func TestVectorForms(t *testing.T) {
	got, err := AppendVector([]float64{7}, TextValue("[9.0e+999,-Infinity,Infinity,null,NaN]"))
	if err != nil || !slices.Equal(got[:4], []float64{7, math.Inf(1), math.Inf(-1), math.Inf(1)}) || !math.IsNaN(got[4]) || !math.IsNaN(got[5]) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err = AppendVector([]float64{7}, BlobValue(VectorBlob([]float32{1.5, -2}))); err != nil || !slices.Equal(got, []float64{7, 1.5, -2}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "[", "[1", "[1,", "[1,]", "[,]", "[1 2]", "[1]x", "[[1]]", `["1"]`, "[-]", "[1e]", "[true]", "1"} {
		if _, err := AppendVector(nil, TextValue(text)); err == nil {
			t.Errorf("%q was read as a vector", text)
		}
	}
}

func BenchmarkJSONVector(b *testing.B) {
	random, numbers := rand.New(rand.NewPCG(1, 2)), make([]float64, 100_000)
	for i := range numbers {
		numbers[i] = random.NormFloat64()
	}
	text, _ := json.Marshal(numbers)
	for cell := TextValue(string(text)); b.Loop(); {
		numbers, _ = AppendVector(numbers[:0], cell)
	}
}
