package kernel

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSlotsMatchAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	// Fixed top bits crowd the hashes at the start or the end of the table.
	for _, crowd := range []struct{ clear, set uint64 }{{}, {clear: 0xfff << 52}, {set: 0xfff << 52}} {
		for _, size := range []int{0, 1, 5, 1000} {
			draw := func() uint64 { return random.Uint64()&^crowd.clear | crowd.set }
			values, asked := map[uint64]uint64{}, []uint64{0, ^uint64(0)}
			for range size {
				hash := draw()
				values[hash&^SlotValueMask] = []uint64{1, SlotValueMask, 1 + random.Uint64N(SlotValueMask)}[random.IntN(3)]
				asked = append(asked, hash, hash^(SlotValueMask+1), hash^1<<40, draw())
			}
			var filled, want []uint64
			for _, hash := range slices.Sorted(maps.Keys(values)) {
				filled = append(filled, hash|values[hash])
			}
			for _, hash := range asked {
				want = append(want, values[hash&^SlotValueMask])
			}
			table, got := NewSlots(filled), slices.Clone(asked)
			table.Prefetch(got)
			touchSlots(table.slots, table.shift, got)
			if table.Find(got); !slices.Equal(got, want) || !slices.Equal(table.Filled(), filled) {
				t.Errorf("%d slots, %+v: got %v, want %v", size, crowd, got, want)
			}
			if size > 0 {
				if findSlotsPortable(table.slots, table.shift, asked); !slices.Equal(asked, want) {
					t.Errorf("%d slots, %+v: the portable form gives %v, want %v", size, crowd, asked, want)
				}
			}
		}
	}
}
