package lattice

import (
	"errors"
	"math"
)

// errFlawless ends a walk that has found a model with no error, once it is
// cheap to score all that could still win the tie: the models that are no larger.
var errFlawless = errors.New("a model has no error")

// checkFlawless returns errFlawless when that time has come.
func (s *search) checkFlawless() error {
	if !s.seeksFlawless || len(s.best.kept) == 0 || s.best.kept[0].Error != 0 {
		return nil
	}
	size := s.best.kept[0].Size
	if Count(s.space, s.Goal.MinSize, size)*(visitSeconds+s.seconds(size)) > walkAllowance {
		return nil
	}
	return errFlawless
}

// walkOrProve is the walk of Auto, which turns exact if it finds a small model with no error.
func (s *search) walkOrProve(strategy Strategy) error {
	_, counted := s.space.(Counted)
	s.seeksFlawless = s.NeverNegative && counted && s.Goal.Top == 1 && !s.Goal.PerSize && s.Budget == 0
	err := s.walk(strategy)
	if s.seeksFlawless = false; !errors.Is(err, errFlawless) {
		return err
	}
	defer func(asked int) { s.Goal.MaxSize = asked }(s.Goal.MaxSize)
	s.Goal.MaxSize, s.allowance, s.result.Strategy = s.best.kept[0].Size, math.Inf(1), Exact
	return s.exact(nil)
}
