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

func TestPipeKeepsOrderAndStopsAtAFailure(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		for _, failing := range []string{"nothing", "work", "consume"} {
			const items, failAt = 100, 1234
			made, got := 0, 0
			pipe := NewPipe(WithThreads(t.Context(), threads), func(results int, emit func(int) error) (err error) {
				for ; results > 0 && err == nil; results-- {
					if made++; made == failAt && failing == "work" {
						return errors.New(failing)
					}
					err = emit(made)
				}
				return err
			}, func(result int) error {
				if got++; result != got || got == failAt-1 && failing == "consume" {
					return errors.New("consume")
				}
				return nil
			})
			var err error
			for item := 0; item < items && err == nil; item++ {
				err = pipe.Send(item)
			}
			if err == nil {
				err = pipe.Flush()
			}
			pipe.Close()
			want := fmt.Sprint(failAt-1, " ", failing)
			if failing == "nothing" {
				want = fmt.Sprint(items*(items-1)/2, " <nil>")
			}
			if outcome := fmt.Sprint(got, " ", err); outcome != want {
				t.Errorf("%d threads, %s failing: got %s, want %s", threads, failing, outcome, want)
			}
		}
	}
}
