package classify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"lsdb/engine/dataset"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
)

// Scores is how well a classifier labels some texts.
type Scores struct {
	// Rows counts the rows used, and Texts their texts, two for a pair.
	Rows, Texts int
	Accuracy    float64
	// MacroF1 is the mean over the labels that are true or predicted.
	MacroF1 float64
	// AUC is the mean over the labels of each against the rest, and NaN if only one is present.
	AUC     float64
	LogLoss float64
}

// leastProbability keeps the log loss of a label that the classifier lacks finite.
const leastProbability = 1e-15

// Complete fills in the columns that the user did not name with those of the training.
func (c *Classifier) Complete(named Columns) Columns {
	trained := c.Columns
	switch {
	case named.Text+named.Label != "":
		trained.Complex, trained.Simple = "", ""
	case named.Complex+named.Simple != "":
		trained.Text, trained.Label = "", ""
	}
	for i, name := range named.names() {
		*name = cmp.Or(*name, *trained.names()[i])
	}
	return named
}

// Evaluate scores the classifier on a table, or on its test rows if split names a column.
func (c *Classifier) Evaluate(ctx context.Context, table *dataset.Table, columns Columns, split string) (Scores, error) {
	if split != "" {
		parts, err := readSplit(table, split)
		if err != nil {
			return Scores{}, err
		}
		var rows []int
		for row, part := range parts {
			if part == Test {
				rows = append(rows, row)
			}
		}
		if rows == nil {
			return Scores{}, fmt.Errorf("column %q marks no row as test", split)
		}
		table = table.Take(rows)
	}
	samples, dropped, err := columns.read(ctx, table)
	if err != nil {
		return Scores{}, err
	}
	scores, err := c.score(ctx, samples)
	scores.Rows = table.Len() - dropped
	return scores, err
}

func (c *Classifier) score(ctx context.Context, samples []sample) (Scores, error) {
	probabilities := make([][]float64, len(samples))
	err := parallel.For(ctx, len(samples), func(_, i int) (err error) {
		probabilities[i], err = c.scorer.Probabilities(ctx, samples[i].text)
		return err
	})
	if err != nil {
		return Scores{}, err
	}
	// Labels match as text, since one table may hold 1 where another holds '1'.
	numbers, labels := map[string]int{}, len(c.Labels)
	for i, label := range c.Labels {
		numbers[label.String()] = i
	}
	truth, unknown := make([]int, len(samples)), 0
	for i, s := range samples {
		if _, known := numbers[s.label.String()]; !known {
			numbers[s.label.String()] = labels
			labels++
		}
		if truth[i] = numbers[s.label.String()]; truth[i] >= len(c.Labels) {
			if unknown++; unknown == 1 {
				report.Notef(ctx, "labels that the classifier never learned, such as %.40q, count as errors", s.label)
			}
		}
	}
	return measure(truth, probabilities, labels), nil
}

// measure compares true labels, which lie below labels, with the probabilities of the first few.
func measure(truth []int, probabilities [][]float64, labels int) Scores {
	s := Scores{Texts: len(truth)}
	right, involved := make([]float64, labels), make([]float64, labels)
	for i, label := range truth {
		predicted, probability := floats.MaxIdx(probabilities[i]), leastProbability
		if label < len(probabilities[i]) {
			probability = max(probability, probabilities[i][label])
		}
		s.LogLoss -= math.Log(probability) / float64(len(truth))
		involved[label]++
		involved[predicted]++
		if predicted == label {
			right[label]++
		}
	}
	s.Accuracy = floats.Sum(right) / float64(len(truth))
	var f1s, areas []float64
	for label := range labels {
		if involved[label] > 0 {
			f1s = append(f1s, 2*right[label]/involved[label])
		}
		if label < len(probabilities[0]) && slices.Contains(truth, label) && slices.Min(truth) != slices.Max(truth) {
			areas = append(areas, areaUnderCurve(truth, probabilities, label))
		}
	}
	s.MacroF1, s.AUC = stat.Mean(f1s, nil), stat.Mean(areas, nil)
	return s
}

func areaUnderCurve(truth []int, probabilities [][]float64, label int) float64 {
	scores, positive := make([]float64, len(truth)), make([]bool, len(truth))
	for i := range truth {
		scores[i], positive[i] = probabilities[i][label], truth[i] == label
	}
	stat.SortWeightedLabeled(scores, positive, nil)
	hits, falseAlarms, _ := stat.ROC(nil, scores, positive, nil)
	return integrate.Trapezoidal(falseAlarms, hits)
}
