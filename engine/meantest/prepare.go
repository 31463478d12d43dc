package meantest

import (
	"context"
	"fmt"
	"slices"

	"lsdb/engine/report"
)

// TooLittleError reports sound data that are too few, or too uniform, to test.
type TooLittleError string

func (e TooLittleError) Error() string { return string(e) }

// prepare checks that there is something to test, decides whether that needs a
// penalty, and removes the columns that add nothing. Under a penalty a copy
// does add something, its weight, so it stays.
func (s *Samples) prepare(ctx context.Context, o Options) (penalized bool, err error) {
	constants, decisive, copies := s.seen.sorted()
	s.distinct = s.width - len(constants) - len(copies)
	if err := s.checkEnough(); err != nil {
		return false, err
	}
	wide := s.distinct > s.total()-s.design.groups()
	if wide && !o.Regularize {
		report.Notef(ctx, "%d %s are too few for the classical test of %d columns, so the test is regularized",
			s.total(), s.design.unit(), s.distinct)
	}
	noteColumns(ctx, "left out as constant: %s", constants, s.name)
	noteColumns(ctx, [...]string{
		OneSample:  "constant, and not at the tested mean: %s",
		Paired:     "different by the same amount in every pair: %s",
		TwoSamples: "alone determines the sample: %s",
	}[s.design]+"; if it is no measurement, leave it out with exclude=", decisive, s.name)
	if penalized = wide || o.Regularize; penalized {
		noteColumns(ctx, "not counted in q, but weighed like any other column, as an exact copy of an earlier one: %s", copies, s.name)
		copies = nil
	}
	noteColumns(ctx, "left out as an exact copy of an earlier column: %s", copies, s.name)
	removed := make([]bool, s.width)
	for _, column := range slices.Concat(constants, copies) {
		removed[column] = true
	}
	s.keep(slices.DeleteFunc(indexes(s.width), func(column int) bool { return removed[column] }))
	return penalized, nil
}

func (s *Samples) checkEnough() error {
	switch least := s.design.groups() + 1; {
	case s.design == TwoSamples && min(s.counts[0], s.counts[1]) == 0:
		return TooLittleError("the test needs two samples, and each needs a row without NULLs")
	case s.total() < least:
		return TooLittleError(fmt.Sprintf("the test needs at least %d %s without NULLs, and has %d", least, s.design.unit(), s.total()))
	case s.distinct == 0:
		return TooLittleError([...]string{
			OneSample:  "every row equals the tested mean, so the rows have no variance to test",
			Paired:     "the paired differences are all zero, so they have no variance to test",
			TwoSamples: "every column is constant, so the rows have no variance to test",
		}[s.design])
	}
	return nil
}
