package classify

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
	"lsdb/engine/segment"
)

// Columns names where the texts are: Text and Label, or else Complex and
// Simple, whose texts get the labels "complex" and "simple".
type Columns struct{ Text, Label, Complex, Simple string }

func (c *Columns) names() []*string { return []*string{&c.Text, &c.Label, &c.Complex, &c.Simple} }

// sample is one labelled text, and the row of the source that holds it.
type sample struct {
	text  string
	label dataset.Value
	row   int
}

// Check fails unless one of the two ways to name the columns is used in full.
func (c Columns) Check() error {
	labelled := c.Text != "" && c.Label != "" && c.Complex+c.Simple == ""
	paired := c.Complex != "" && c.Simple != "" && c.Text+c.Label == ""
	if !labelled && !paired {
		return errors.New("name the columns with either text=COL label=COL, or complex=COL simple=COL")
	}
	return nil
}

// read returns the samples of a table, and how many rows gave none.
func (c Columns) read(ctx context.Context, table *dataset.Table) (samples []sample, dropped int, err error) {
	if err := c.Check(); err != nil {
		return nil, 0, err
	}
	paired, first, second := c.Complex != "", c.Text+c.Complex, c.Label+c.Simple
	texts, err := table.Column(first)
	if err != nil {
		return nil, 0, err
	}
	others, err := table.Column(second)
	if err != nil {
		return nil, 0, err
	}
	if texts == others {
		return nil, 0, fmt.Errorf("column %q is named twice; the two must be different columns", texts.Name)
	}
	for row := range table.Len() {
		text, other := texts.Value(row), others.Value(row)
		switch {
		case !hasWord(text) || other.Kind == dataset.Null || paired && !hasWord(other):
			dropped++
		case paired:
			samples = append(samples,
				sample{text.String(), dataset.TextValue("complex"), row}, sample{other.String(), dataset.TextValue("simple"), row})
		default:
			samples = append(samples, sample{text.String(), other.Canonical(), row})
		}
	}
	if len(samples) == 0 {
		return nil, 0, fmt.Errorf("the source has no row with a word in %q and a value in %q", texts.Name, others.Name)
	}
	if dropped > 0 {
		report.Notef(ctx, "left out %d of %d rows, which lack a word in %q or a value in %q", dropped, table.Len(), texts.Name, others.Name)
	}
	return samples, dropped, nil
}

// hasWord tells whether a cell holds text with a word in it.
func hasWord(cell dataset.Value) bool {
	return cell.Kind != dataset.Null && segment.IsWord(cell.String())
}

// Part is the use of a row, as a split column gives it.
type Part uint8

// The parts. Rows marked "fit" are Training too.
const (
	Training Part = iota
	Validation
	Test
)

// readSplit returns each row's part. Without a column, all are Training.
func readSplit(table *dataset.Table, name string) ([]Part, error) {
	parts := make([]Part, table.Len())
	if name == "" {
		return parts, nil
	}
	column, err := table.Column(name)
	if err != nil {
		return nil, err
	}
	for row := range parts {
		switch value := column.Value(row).String(); strings.ToLower(value) {
		case "train", "fit":
		case "validation", "valid", "val", "dev":
			parts[row] = Validation
		case "test":
			parts[row] = Test
		default:
			return nil, fmt.Errorf("column %q has %.40q in row %d, but a split must be train, validation or test", column.Name, value, table.RowNumber(row))
		}
	}
	return parts, nil
}

// readGroups numbers the rows' groups. A row with no group is one of its own.
func readGroups(table *dataset.Table, name string) (groups []int, err error) {
	groups = make([]int, table.Len())
	for row := range groups {
		groups[row] = row
	}
	if name == "" {
		return groups, nil
	}
	column, err := table.Column(name)
	if err != nil {
		return nil, err
	}
	_, codes := column.Levels()
	for row, code := range codes {
		if column.Kind(row) != dataset.Null {
			groups[row] = len(groups) + int(code)
		}
	}
	return groups, nil
}

// deal gives each sample one of so many folds, keeping groups whole. Groups are
// dealt in turn, label by label, so that every fold gets a share of each label.
func deal(samples []sample, groups []int, folds int, seed uint64) (fold []int, groupCount int) {
	var labels []dataset.Value
	byLabel, foldOf := map[dataset.Value][]int{}, map[int]int{}
	for _, s := range samples {
		if _, seen := foldOf[groups[s.row]]; seen {
			continue
		}
		if foldOf[groups[s.row]] = 0; byLabel[s.label] == nil {
			labels = append(labels, s.label)
		}
		byLabel[s.label] = append(byLabel[s.label], groups[s.row])
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for _, label := range labels {
		for _, i := range random.Perm(len(byLabel[label])) {
			foldOf[byLabel[label][i]] = groupCount % folds
			groupCount++
		}
	}
	for _, s := range samples {
		fold = append(fold, foldOf[groups[s.row]])
	}
	return fold, groupCount
}

// TrainingPairs returns the complex and the simple text of each row that split does not mark as test.
func (c Columns) TrainingPairs(ctx context.Context, table *dataset.Table, split string) (pairs [][2]string, err error) {
	samples, _, err := c.read(ctx, table)
	if err != nil {
		return nil, err
	}
	parts, err := readSplit(table, split)
	for i := 0; err == nil && i+1 < len(samples); i += 2 {
		if parts[samples[i].row] != Test {
			pairs = append(pairs, [2]string{samples[i].text, samples[i+1].text})
		}
	}
	return pairs, err
}
