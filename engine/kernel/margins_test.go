package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAddMarginsAgreesWithPortable(t *testing.T) {
	testAddMargins(t, AddMargins16, Lanes16, 16000)
	testAddMargins(t, AddMargins32, Lanes32, 100000)
}

func testAddMargins[T Count](t *testing.T, add func(sum, a, b []T, m Margins) int32, lanes, largest int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		m := Margins{Runs: 1 + random.IntN(4), Rivals: 1 + random.IntN(4)}
		m.Run = 2 * lanes * m.Rivals * (1 + random.IntN(5))
		m.AStep, m.BStep = 2*m.Run, m.Run*random.IntN(3)
		spread := []int{2, largest}[trial%2] // small margins tie often
		terms := make([]T, 4*m.Runs*m.Run)
		for i := range terms {
			terms[i] = T(random.IntN(2*spread+1) - spread)
		}
		got, want := make([]T, m.Runs*m.Run), make([]T, m.Runs*m.Run)
		gain, wantGain := add(got, terms, terms[m.Run:], m), addMarginsPortable(want, terms, terms[m.Run:], m, lanes)
		if gain != wantGain || !slices.Equal(got, want) {
			t.Fatalf("%+v: gain %d, want %d; sums equal: %t", m, gain, wantGain, slices.Equal(got, want))
		}
	}
}
