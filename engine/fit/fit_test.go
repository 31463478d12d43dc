package fit

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
)

func sample() []byte {
	var w Writer
	w.Strings([]string{"a", "é"})
	w.Float(-0.25)
	WriteArray(&w, []int16{-1, 300})
	return Seal("toy", 2, w.Payload())
}

func TestRoundTrip(t *testing.T) {
	r, version, err := Open(sample(), "toy", 2)
	if err != nil || version != 2 {
		t.Fatal(version, err)
	}
	if !slices.Equal(r.Strings(), []string{"a", "é"}) || r.Float() != -0.25 ||
		!slices.Equal(ReadArray[int16](r), []int16{-1, 300}) || r.Close() != nil {
		t.Error("the payload came back changed")
	}
}

func TestEveryFlipAndCutIsCaught(t *testing.T) {
	blob := sample()
	for bit := range 8 * len(blob) {
		flipped := bytes.Clone(blob)
		flipped[bit/8] ^= 1 << (bit % 8)
		for _, damaged := range [][]byte{flipped, blob[:bit/8]} {
			if _, _, err := Open(damaged, "toy", 2); !errors.Is(err, ErrDamaged) {
				t.Fatalf("bit %d: got %v", bit, err)
			}
		}
	}
}

func TestOtherKindsAndNewerVersionsAreNamed(t *testing.T) {
	if _, _, err := Open(sample(), "tagger", 2); err == nil || !strings.Contains(err.Error(), `"toy"`) {
		t.Errorf("another kind gave %v", err)
	}
	if _, _, err := Open(sample(), "toy", 1); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("a newer version gave %v", err)
	}
}

func TestCountsCannotExceedThePayload(t *testing.T) {
	var w Writer
	w.Int(1 << 50)
	list, array := NewReader(w.Payload()), NewReader(w.Payload())
	if len(list.Strings())+len(ReadArray[float64](array)) != 0 || list.Err() == nil || array.Err() == nil {
		t.Error("an impossible count was believed")
	}
}
