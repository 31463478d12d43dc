package score

import "strings"

// SARI measures simplification by the n-grams that a system adds, keeps and
// deletes (Xu et al. 2016), as the EASSE package computes it. The zero value is
// an empty corpus.
type SARI struct {
	add, keep, remove operation
	grams             grams
}

// operation counts, for each order, the n-grams on which the system, the
// references and both performed one operation.
type operation [maxOrder]struct{ system, reference, both int }

func (o *operation) count(order, system, reference int) {
	o[order].system += system
	o[order].reference += reference
	o[order].both += min(system, reference)
}

// f1 is the mean over orders, from 0 to 100, where 0/0 is 0.
func (o *operation) f1() float64 {
	var sum float64
	for _, n := range o {
		if n.both > 0 {
			sum += 2 * float64(n.both) / float64(n.system+n.reference)
		}
	}
	return 100 * sum / maxOrder
}

// Add counts one text, the system's version of it, and the references.
func (s *SARI) Add(original, output string, references []string) {
	s.grams.reset()
	list := func(text string) []int32 { return s.grams.list(split13a(strings.ToLower(text))) }
	lists := [][]int32{list(original), list(output)}
	for _, reference := range references {
		lists = append(lists, list(reference))
	}
	inOriginal, inOutput, inReferences := s.grams.count(lists[0]), s.grams.count(lists[1]), s.grams.count(lists[2:]...)
	for gram, order := range s.grams.order {
		// The references' counts are summed, so the others are scaled to match.
		had, has, wanted := len(references)*inOriginal[gram], len(references)*inOutput[gram], inReferences[gram]
		if had == 0 {
			s.add.count(order, min(has, 1), min(wanted, 1))
			continue
		}
		s.keep.count(order, min(had, has), min(had, wanted))
		s.remove.count(order, max(had-has, 0), max(had-wanted, 0))
	}
}

// Parts returns the F1 of adding, keeping and deleting, each from 0 to 100.
func (s *SARI) Parts() (add, keep, remove float64) { return s.add.f1(), s.keep.f1(), s.remove.f1() }

// Score returns the mean of the three parts.
func (s *SARI) Score() float64 {
	add, keep, remove := s.Parts()
	return (add + keep + remove) / 3
}
