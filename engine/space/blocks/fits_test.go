package blocks_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/fit"
	"lsdb/engine/problem"
	"lsdb/engine/selection"
	"lsdb/internal/testkit"
)

// A checksum cannot vouch for a crafted fit, so each decoder must refuse what its hypothesis could not use.
func TestAlteredFitsAreRefusedOrUsable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	a, b, image, y := dataset.NewColumn("a"), dataset.NewColumn("b"), dataset.NewColumn("image"), dataset.NewColumn("y")
	for row := range int64(80) {
		a.AppendInt(row & 1)
		b.AppendInt(row >> 1 & 1)
		image.Append(dataset.BlobValue([]byte{byte(row & 1), byte(row & 2), 0, 0}))
		y.AppendInt(row & (row >> 1) & 1)
	}
	table := &dataset.Table{Columns: []*dataset.Column{a, b, image, y}}
	for space, settings := range map[string]problem.Settings{
		"partitions": {}, "intervals": {MinInterval: 1}, "contexts": {Depth: 3}, "windows": {Image: "image", Window: 3},
	} {
		options := selection.Options{Target: "y", Candidates: table.Columns[:2], Space: space, Settings: settings, Estimator: estimate.Holdout}
		if space == "windows" {
			options.Budget = 1
		}
		result, err := selection.Select(t.Context(), table, options)
		testkit.Must(t, err)
		learned, err := result.Models[0].Learn(t.Context())
		testkit.Must(t, err)
		var w fit.Writer
		learned.Hypothesis.Encode(&w)
		family, err := selection.FamilyOf(space)
		testkit.Must(t, err)
		refused := 0
		for trial := range 5000 {
			payload := slices.Clone(w.Payload())
			for range min(trial, 1+trial%3) {
				payload[random.IntN(len(payload))] = byte(random.IntN(12) << random.IntN(6))
			}
			r := fit.NewReader(payload)
			h := family.Decoders[learned.Hypothesis.Kind()](r, 2)
			if r.Close() != nil {
				refused++
				continue
			}
			terms := h.Describe(learned.Target.Levels)
			if trial == 0 && !slices.Equal(terms, learned.Describe()) {
				t.Errorf("%s: decoded as %v, want %v", space, terms, learned.Describe())
			}
			if predict, err := h.Bind(t.Context(), table); err == nil {
				for row := range table.Len() {
					learned.Read(predict(row))
				}
			}
		}
		if refused == 0 || refused == 5000 {
			t.Errorf("%s: %d of 5000 fits were refused", space, refused)
		}
	}
}
