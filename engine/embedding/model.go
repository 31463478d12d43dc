package embedding

import (
	"math"
	"slices"
	"strings"

	"lsdb/engine/concord"
	"lsdb/engine/fit"
	"lsdb/engine/kernel"
)

// Kind is the kind of a model's fit.
const Kind fit.Kind = "set of word vectors"

const version = 1

// Model holds a vector for each word. It is safe for concurrent use.
type Model struct {
	Dimensions int
	// Words counts those that it was trained on.
	Words     int
	Attribute concord.Attribute
	MatchCase bool

	words   []string
	numbers map[string]int32
	idf     []float32
	// vectors are padded with zeros to the kernels' width.
	vectors        kernel.Matrix[float32]
	inverseLengths []float32
}

func aligned(n int) int { return (n + kernel.RowAlign - 1) / kernel.RowAlign * kernel.RowAlign }

func (m *Model) allocate() {
	m.vectors, m.numbers = kernel.New[float32](len(m.words), aligned(m.Dimensions)), make(map[string]int32, len(m.words))
	for number, word := range m.words {
		m.numbers[word] = int32(number)
	}
}

// measure finds the vectors' lengths, and reports whether all are finite.
func (m *Model) measure() (finite bool) {
	m.inverseLengths = make([]float32, len(m.words))
	for word := range m.words {
		square := float64(kernel.Dot32(m.vector(word), m.vector(word)))
		if !(square < 1e12) {
			return false
		}
		m.inverseLengths[word] = float32(1 / math.Sqrt(max(square, 1e-30)))
	}
	return true
}

func (m *Model) vector(word int) []float32 { return m.vectors.Row(word)[:m.Dimensions] }

// Vocabulary counts the words that have a vector.
func (m *Model) Vocabulary() int { return len(m.words) }

func (m *Model) find(word string) (number int, known bool) {
	if !m.MatchCase && (m.Attribute == concord.Word || m.Attribute == concord.Lemma) {
		word = strings.ToLower(word)
	}
	at, known := m.numbers[word]
	return int(at), known
}

// Knows reports whether a term has a vector.
func (m *Model) Knows(term string) bool {
	_, known := m.find(term)
	return known
}

// Mean returns the mean vector of the terms that have one, or nil if none has.
// With tfidf, each use of a term weighs its inverse document frequency in the training text.
func (m *Model) Mean(terms []string, tfidf bool) []float32 {
	sum, total := make([]float32, m.Dimensions), float32(0)
	for _, term := range terms {
		if word, known := m.find(term); known {
			weight := float32(1)
			if tfidf {
				weight = m.idf[word]
			}
			kernel.Axpy32(sum, weight, m.vector(word))
			total += weight
		}
	}
	if total == 0 {
		return nil
	}
	for j := range sum {
		sum[j] /= total
	}
	return sum
}

// Encode returns the model as a fit.
func (m *Model) Encode() []byte {
	var w fit.Writer
	w.Int(m.Dimensions)
	w.Int(m.Words)
	w.String(string(m.Attribute))
	w.Bool(m.MatchCase)
	w.Strings(m.words)
	fit.WriteArray(&w, m.idf)
	entries := make([]float32, 0, len(m.words)*m.Dimensions)
	for word := range m.words {
		entries = append(entries, m.vector(word)...)
	}
	fit.WriteArray(&w, entries)
	return fit.Seal(Kind, version, w.Payload())
}

// Decode reads what Encode wrote.
func Decode(blob []byte) (*Model, error) {
	r, _, err := fit.Open(blob, Kind, version)
	if err != nil {
		return nil, err
	}
	m := &Model{Dimensions: r.Index(MaxDimensions + 1), Words: r.Int(), Attribute: concord.Attribute(r.Text()), MatchCase: r.Bool()}
	m.words, m.idf = r.Strings(), fit.ReadArray[float32](r)
	entries := fit.ReadArray[float32](r)
	r.Require(m.Dimensions > 0 && len(m.idf) == len(m.words) && len(entries) == len(m.words)*m.Dimensions)
	r.Require(slices.Contains(concord.Attributes(), string(m.Attribute)))
	r.Require(!slices.ContainsFunc(m.idf, func(idf float32) bool { return !(idf >= 1 && idf < 100) }))
	if err := r.Close(); err != nil {
		return nil, err
	}
	m.allocate()
	for word := range m.words {
		copy(m.vector(word), entries[word*m.Dimensions:])
	}
	r.Require(m.measure())
	return m, r.Err()
}
