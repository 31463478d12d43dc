package words

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		`a=1  b="two words"`:        {"a=1", "b=two words"},
		`C:\data\new.csv 'my file'`: {`C:\data\new.csv`, "my file"},
		`exclude=a;b,x>1,f(x) k=$v`: {"exclude=a;b,x>1,f(x)", "k=$v"},
		`"it's" #1 é`:               {"it's", "#1", "é"},
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("Split(%s) = %q, %v; want %q", line, got, err, want)
		}
	}
	if _, err := Split(`name="open`); err == nil {
		t.Error("an unclosed quote was accepted")
	}
}
