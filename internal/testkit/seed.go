package testkit

import (
	"flag"
	"os"
	"testing"
)

// RunSeeded is a TestMain under which rapid draws the same cases on every run, unless -rapid.seed is given.
func RunSeeded(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
