package windows

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"lsdb/internal/testkit"
)

func unzip(t testing.TB, name string) string {
	file, err := os.Open(testkit.Data(t, "images", name))
	testkit.Must(t, err)
	defer file.Close()
	reader, err := gzip.NewReader(file)
	testkit.Must(t, err)
	raw, err := io.ReadAll(reader)
	testkit.Must(t, err)
	return string(raw)
}

// digits reads a part of MNIST, labelled 1 for the digit zero.
func digits(t testing.TB, part string) (s sample) {
	pixels := unzip(t, part+"-images-idx3-ubyte.gz")[16:]
	for i, digit := range []byte(unzip(t, part+"-labels-idx1-ubyte.gz")[8:]) {
		s.images = append(s.images, pixels[i*784:(i+1)*784])
		s.labels = append(s.labels, 1-min(digit, 1))
		s.weights = append(s.weights, 1)
	}
	return s
}

func publishedOperator(t testing.TB) *Operator {
	lines := func(name string) []string {
		raw, err := os.ReadFile(testkit.Data(t, "images", name))
		testkit.Must(t, err)
		return strings.Split(strings.TrimSpace(string(raw)), "\n")
	}
	o := &Operator{Shape: Shape{Side: 28, Span: 5}, Layers: make([]Layer, 7)}
	for _, line := range lines("published-windows.txt") {
		var layer int
		var point Offset
		_, err := fmt.Sscan(line, &layer, &point[0], &point[1])
		testkit.Must(t, err)
		o.Layers[layer].Window = append(o.Layers[layer].Window, point)
		o.Layers[layer].Table = make([]uint8, 1<<len(o.Layers[layer].Window))
	}
	for _, line := range lines("published-tables.txt") {
		var layer int
		var bits string
		var output uint8
		_, err := fmt.Sscan(line, &layer, &bits, &output)
		testkit.Must(t, err)
		pattern, err := strconv.ParseUint(bits, 2, 16)
		testkit.Must(t, err)
		o.Layers[layer].Table[pattern] = output
	}
	return o
}

func TestPublishedOperatorGivesTable47(t *testing.T) {
	test := digits(t, "test")
	outputs, err := publishedOperator(t).Classify(t.Context(), test.images)
	testkit.Must(t, err)
	var confusion [2][2]int
	for i, output := range outputs {
		confusion[test.labels[i]][output]++
	}
	if want := [2][2]int{{8922, 98}, {121, 859}}; confusion != want {
		t.Errorf("confusion matrix %v, want %v", confusion, want)
	}
}
