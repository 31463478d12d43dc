package lattice_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lsdb/engine/lattice"
	"lsdb/internal/testkit"
)

// eachChain visits every continuous chain that extends the given one upwards.
func eachChain(columns int, chain []int, visit func(chain []int)) {
	visit(chain)
	for column := range columns {
		if last := chain[len(chain)-1]; last>>column&1 == 0 {
			eachChain(columns, append(chain, last|1<<column), visit)
		}
	}
}

// propertiesByDefinition reads Definition 3.1 and inequality 3.11 literally.
func propertiesByDefinition(columns int, cost costs) map[string]bool {
	holds := map[string]bool{"strong": true, "weak": true, "sup-weak": true, "inf-weak": true, "convexity": true}
	for mask := range 1 << columns {
		eachChain(columns, []int{mask}, func(chain []int) {
			for at, m := range chain {
				better := func(other int) bool { return cost(other) < cost(m) }
				sup, inf := true, true
				for column := range columns {
					sup, inf = sup && !better(m|1<<column), inf && !better(m&^(1<<column))
				}
				weak := !slices.ContainsFunc(chain[max(at-1, 0):min(at+2, len(chain))], better)
				holds["strong"] = holds["strong"] && (!weak || !slices.ContainsFunc(chain, better))
				holds["weak"] = holds["weak"] && (!sup || !inf || !slices.ContainsFunc(chain, better))
				holds["sup-weak"] = holds["sup-weak"] && (!sup || !slices.ContainsFunc(chain[at:], better))
				holds["inf-weak"] = holds["inf-weak"] && (!inf || !slices.ContainsFunc(chain[:at], better))
			}
			if len(chain) == 3 && cost(chain[2])+cost(mask) < cost(chain[1])+cost(mask|(chain[2]^chain[1])) {
				holds["convexity"] = false
			}
		})
	}
	return holds
}

func TestCheckAgreesWithTheDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	outcomes := map[string]map[bool]bool{}
	for trial := range 300 {
		columns := 2 + random.IntN(3)
		cost := randomCosts(random, columns, 2+random.IntN(9))
		if trial%3 == 0 {
			cost = convexCosts(random, columns)
		}
		diagram, err := lattice.Survey(t.Context(), boolean(columns), cost, lattice.Options{})
		testkit.Must(t, err)
		want := propertiesByDefinition(columns, cost)
		for _, verdict := range diagram.Check() {
			holds := verdict.Counterexample == nil
			if holds != want[verdict.Property] {
				t.Fatalf("%+v, but by its definition it is %t in %+v", verdict, want[verdict.Property], diagram)
			}
			if outcomes[verdict.Property] == nil {
				outcomes[verdict.Property] = map[bool]bool{}
			}
			outcomes[verdict.Property][holds] = true
		}
	}
	for property, seen := range outcomes {
		if len(seen) != 2 {
			t.Errorf("%s was never seen both to hold and to fail", property)
		}
	}
}

func TestMinimaAreNamedByTheirStrongestKind(t *testing.T) {
	errors := []float64{5, 1, 6, 7, 8, 4, 3, 2} // by mask
	diagram, err := lattice.Survey(t.Context(), boolean(3), costs(func(mask int) float64 { return errors[mask] }), lattice.Options{})
	testkit.Must(t, err)
	want := []lattice.Minimum{"", lattice.Global, "", "", "", "", lattice.InfStrong, lattice.Strong}
	for i, got := range diagram.Minima() {
		if mask := maskOf(diagram[i].Model); got != want[mask] {
			t.Errorf("%03b: got %q, want %q", mask, got, want[mask])
		}
	}
}
