package lexicon

import (
	"math"
	"strings"

	"lsdb/engine/segment"
)

// avoidance gives each word the log ratio of the sentences that hold it before
// and after they are simplified, less that of all words.
func avoidance(rewrites [][2]string) map[string]float64 {
	const (
		// prior is how many uses at the usual ratio every word starts with.
		prior = 40
		// mostPerContext keeps a formula that fills a thousand articles from counting a thousand times.
		mostPerContext = 3
	)
	var (
		splitter segment.Splitter
		totals   [2]float64
		uses     = map[string][2]float64{}
		contexts = map[[3]string][2]int{}
	)
	for _, rewrite := range rewrites {
		for side, text := range rewrite {
			for sentence := range splitter.Sentences(strings.ToLower(text)) {
				var window [3]string
				for _, token := range sentence.Words {
					window = [3]string{window[1], window[2], token.Text}
					seen, use := contexts[window], uses[window[1]]
					if seen[side]++; seen[side] <= mostPerContext && segment.IsWord(window[1]) {
						use[side]++
						totals[side]++
					}
					contexts[window], uses[window[1]] = seen, use
				}
			}
		}
	}
	ratios, before := map[string]float64{}, totals[0]/(totals[0]+totals[1])
	for word, use := range uses {
		ratios[word] = math.Log((use[0]/before + prior) / (use[1]/(1-before) + prior))
	}
	return ratios
}
