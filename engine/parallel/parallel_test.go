package parallel

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestForReturnsTheEarliestFailure(t *testing.T) {
	for threads := 1; threads <= 8; threads++ {
		err := For(WithThreads(t.Context(), threads), 1000, func(_, index int) error {
			if index == 500 {
				panic("first")
			} else if index > 500 {
				return errors.New("later")
			}
			return nil
		})
		if err == nil || !strings.HasSuffix(err.Error(), "first") {
			t.Errorf("%d threads: got %v", threads, err)
		}
	}
}

func TestOrderedKeepsOrderAndStopsAnEndlessProducer(t *testing.T) {
	errEnough, next := errors.New("enough"), 0
	err := Ordered(WithThreads(t.Context(), 4),
		func(emit func(int) error) (err error) {
			for n := 0; err == nil; n++ {
				err = emit(n)
			}
			return err
		},
		func(_, n int) (int, error) { return n * n, nil },
		func(square int) error {
			if square != next*next {
				return fmt.Errorf("item %d is %d", next, square)
			}
			if next++; next == 5000 {
				return errEnough
			}
			return nil
		})
	if !errors.Is(err, errEnough) {
		t.Error(err)
	}
}
