package sqlfuncs

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/selection"
	"lsdb/internal/sqlite"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
	"lsdb/store"
)

const predictExample = ucurveExample + `INSERT OR REPLACE INTO models(name, fit) SELECT 'xor', fit FROM ucurve_select('toy', 'y');
`

var (
	predictKey  = option.Column("key", "The column that names each row. A table's default is its rowid; other sources need one.")
	predictName = fn.Arg{Name: "name", Help: "The name of a fit of ucurve_select in the models table."}
)

type predictedRow struct{ key, prediction, probability dataset.Value }

var predictTable = &fn.Table[predictedRow]{
	Doc: fn.Doc{
		Name: "predict", Topic: fn.Selection,
		Summary: "Predicts the target of each row of a source. A category that training never saw, or a NULL, still gets a prediction.",
		Args:    []fn.Arg{predictName, {Name: "source", Help: "A table, a view or a query with the model's columns."}},
		Options: []option.Declared{predictKey},
		Example: predictExample + `SELECT a, b, prediction FROM toy JOIN predict('xor', 'toy') ON key = toy.rowid LIMIT 4;`,
	},
	Columns: []fn.Column[predictedRow]{
		fn.Value("key", "The row's key.", func(r *predictedRow) dataset.Value { return r.key }),
		fn.Value("prediction", "The predicted class or number.", func(r *predictedRow) dataset.Value { return r.prediction }),
		fn.Value("probability", "The probability of the predicted class; NULL for a regression.", func(r *predictedRow) dataset.Value { return r.probability }),
	},
	Stream: func(c *fn.Call, yield func([]predictedRow) bool) error {
		const batchSize = 1024
		model, err := selectedFit(c)
		if err != nil {
			return err
		}
		table, keys, err := readRowsToPredict(c, model)
		if err != nil || table.Len() == 0 {
			return err
		}
		predict, err := model.Hypothesis.Bind(c.Ctx, table)
		if err != nil {
			return err
		}
		batch := make([]predictedRow, 0, batchSize)
		for row := range table.Len() {
			prediction, probability := model.Read(predict(row))
			if batch = append(batch, predictedRow{keys.Value(row), prediction, probability}); len(batch) == batchSize || row == table.Len()-1 {
				if c.Ctx.Err() != nil || !yield(batch) {
					break
				}
				batch = batch[:0]
			}
		}
		return c.Ctx.Err()
	},
}

var predictScalar = &fn.Scalar{
	Doc: fn.Doc{
		Name: "predict", Topic: fn.Selection,
		Summary: "Predicts the target of one row.",
		Args:    []fn.Arg{predictName, {Name: "row", Help: "A JSON object with the model's columns, as json_object makes it."}},
		Example: predictExample + `SELECT predict('xor', json_object('a', 1, 'b', 0));`,
	},
	Run: func(c *fn.Call, out fn.Result) error {
		model, err := selectedFit(c)
		if err != nil || c.Null(1) {
			return err
		}
		table, err := rowOfJSON(c.Text(1))
		if err != nil {
			return err
		}
		predict, err := model.Hypothesis.Bind(c.Ctx, table)
		if err == nil {
			prediction, _ := model.Read(predict(0))
			out.Value(prediction)
		}
		return err
	},
}

func selectedFit(c *fn.Call) (*selection.Fit, error) {
	name, err := c.Name(0)
	if err != nil {
		return nil, err
	}
	return fn.Model(c, name, selection.DecodeFit)
}

// readRowsToPredict reads the keys of a source, and the columns that a model needs.
func readRowsToPredict(c *fn.Call, model *selection.Fit) (table *dataset.Table, keys *dataset.Column, err error) {
	source, err := c.OpenSource(1)
	if err != nil {
		return nil, nil, err
	}
	defer source.Close()
	needs, key := neededColumns(model, source.Names), predictKey.Get(c.Options)
	if key == "" {
		key = "lsdb_rowid"
		if source, err = withRowid(c, source, key, needs); err != nil {
			return nil, nil, err
		}
		defer source.Close()
	}
	if _, err := source.Index(key); err != nil {
		return nil, nil, err
	}
	if table, err = source.Read(c.Ctx, func(name string) bool { return needs(name) || strings.EqualFold(name, key) }); err != nil {
		return nil, nil, err
	}
	keys, err = table.Column(key)
	return table, keys, err
}

func neededColumns(model *selection.Fit, names []string) func(name string) bool {
	inputs, present := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		present[strings.ToLower(name)] = true
	}
	readsAny := model.ReadsAny
	for _, name := range model.Inputs {
		// An input that the source lacks may be an entry of any vector.
		inputs[strings.ToLower(name)], readsAny = true, readsAny || !present[strings.ToLower(name)]
	}
	return func(name string) bool { return readsAny || inputs[strings.ToLower(name)] }
}

// withRowid opens a table again, with its rowid as key and only the columns that are needed.
func withRowid(c *fn.Call, source *store.Source, key string, needs func(name string) bool) (*store.Source, error) {
	query := "SELECT _rowid_ AS " + key
	for _, name := range source.Names {
		if needs(name) {
			query += ", " + sqlite.Quote(name)
		}
	}
	if source.Table != "" {
		if keyed, err := c.Store.OpenSource(c.Ctx, query+" FROM "+source.Table); err == nil {
			return keyed, nil
		}
	}
	return nil, errors.New("this source has no rowid, so name the column that tells its rows apart with key=COL")
}

// rowOfJSON reads an object as a table of one row. An array stays JSON text, and so a vector.
func rowOfJSON(text string) (*dataset.Table, error) {
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &object); err != nil || object == nil {
		return nil, fmt.Errorf("a row is a JSON object, such as json_object('a', 1), not %.40q; for a whole table write FROM predict(name, source)", text)
	}
	table := &dataset.Table{Origin: []int{0}}
	for name, raw := range object {
		table.Columns = append(table.Columns, dataset.NewColumn(name, cellOfJSON(raw)))
	}
	slices.SortFunc(table.Columns, func(a, b *dataset.Column) int { return strings.Compare(a.Name, b.Name) })
	return table, nil
}

func cellOfJSON(raw json.RawMessage) dataset.Value {
	text := string(raw)
	switch raw[0] {
	case 'n':
		return dataset.Value{}
	case 't':
		return dataset.IntValue(1)
	case 'f':
		return dataset.IntValue(0)
	case '"':
		_ = json.Unmarshal(raw, &text) // the whole object has been checked
		return dataset.TextValue(text)
	case '[', '{':
		return dataset.TextValue(text)
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return dataset.IntValue(whole)
	}
	number, _ := strconv.ParseFloat(text, 64) // infinite if out of range, as SQLite means it
	return dataset.RealValue(number)
}
