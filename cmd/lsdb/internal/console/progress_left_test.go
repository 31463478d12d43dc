package console

import (
	"testing"
	"time"
)

func TestTimeLeftIgnoresStepsThatCameFromTheCache(t *testing.T) {
	resumed, start := &task{total: 100}, time.Now()
	resumed.Add(50)
	if got := resumed.timeLeft(start); got != "" {
		t.Errorf("got %q before any pace is known", got)
	}
	resumed.Add(10)
	if got := resumed.timeLeft(start.Add(20 * time.Second)); got != ", 1m21s left" {
		t.Errorf("got %q", got)
	}
}
