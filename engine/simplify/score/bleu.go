package score

import "math"

// BLEU measures how many of a system's n-grams its references hold (Papineni et
// al. 2002), with sacreBLEU's defaults: case matters, and an order with no match
// is smoothed. The zero value is an empty corpus.
type BLEU struct {
	matched, total  [maxOrder]int
	referenceLength int
	grams           grams
}

// Add counts one output and its references, of which there is at least one.
func (b *BLEU) Add(output string, references []string) {
	b.grams.reset()
	words := split13a(output)
	listed := b.grams.list(words)
	lists := make([][]int32, len(references))
	closest, least := 0, math.MaxInt
	for i, reference := range references {
		theirs := split13a(reference)
		lists[i] = b.grams.list(theirs)
		gap := max(len(theirs)-len(words), len(words)-len(theirs))
		if gap < least || gap == least && len(theirs) < closest {
			closest, least = len(theirs), gap
		}
	}
	b.referenceLength += closest
	allowed := b.grams.count()
	for _, list := range lists {
		for gram, count := range b.grams.count(list) {
			allowed[gram] = max(allowed[gram], count)
		}
	}
	for gram, count := range b.grams.count(listed) {
		b.total[b.grams.order[gram]] += count
		b.matched[b.grams.order[gram]] += min(count, allowed[gram])
	}
}

// Score returns BLEU, from 0 to 100.
func (b *BLEU) Score() float64 {
	if b.matched[0] == 0 || b.total[maxOrder-1] == 0 {
		return 0
	}
	logMean, smoothed := 0.0, 1.0
	for order, total := range b.total {
		matched := float64(b.matched[order])
		if matched == 0 {
			smoothed /= 2
			matched = smoothed
		}
		logMean += math.Log(matched/float64(total)) / maxOrder
	}
	brevity := min(0, 1-float64(b.referenceLength)/float64(b.total[0]))
	return 100 * math.Exp(brevity+logMean)
}
