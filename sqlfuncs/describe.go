package sqlfuncs

import (
	"fmt"

	"lsdb/engine/classify"
	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/problem"
	"lsdb/engine/selection"
	"lsdb/engine/simplify"
	"lsdb/sqlfuncs/internal/fn"
)

var describeModel = &fn.Table[problem.Term]{
	Doc: fn.Doc{
		Name: "describe_model", Topic: fn.Selection,
		Summary: "Shows a kept model's hypothesis as rows: coefficients, cells, contexts or features. Columns that do not apply are NULL.",
		Args:    []fn.Arg{{Name: "name", Help: "The name of a fit in the models table."}},
		Example: predictExample + `SELECT term, prediction, weight FROM describe_model('xor');`,
	},
	Columns: []fn.Column[problem.Term]{
		fn.String("term", "What the row describes: (intercept), a column, column=level, a feature, or a cell or context as JSON.",
			func(t *problem.Term) string { return t.Name }),
		fn.Value("class", "The class that a coefficient belongs to.", func(t *problem.Term) dataset.Value { return t.Class }),
		fn.Value("coefficient", "The coefficient, on the column's own scale.", func(t *problem.Term) dataset.Value { return t.Coefficient }),
		fn.Value("prediction", "What a cell or context predicts.", func(t *problem.Term) dataset.Value { return t.Prediction }),
		fn.Value("probability", "The probability of that prediction.", func(t *problem.Term) dataset.Value { return t.Probability }),
		fn.Value("weight", "The number, or total weight, of its training rows.", func(t *problem.Term) dataset.Value { return t.Weight }),
		fn.JSON("detail", "Anything else, as JSON.", func(t *problem.Term) string { return t.Detail.Bytes }),
	},
	Rows: func(c *fn.Call) ([]problem.Term, error) {
		name, err := c.Name(0)
		if err != nil {
			return nil, err
		}
		return fn.Model(c, name, describeFit)
	},
}

func describeFit(blob []byte) ([]problem.Term, error) {
	kind, err := fit.KindOf(blob)
	if err != nil {
		return nil, err
	}
	switch kind {
	case selection.FitKind:
		model, err := selection.DecodeFit(blob)
		if err != nil {
			return nil, err
		}
		return model.Describe(), nil
	case classify.Kind:
		classifier, err := decodeClassifier(blob)
		if err != nil {
			return nil, err
		}
		return classifier.Describe(), nil
	case simplify.Kind:
		model, err := simplify.Decode(blob)
		if err != nil {
			return nil, err
		}
		return model.Describe(), nil
	default:
		return nil, fmt.Errorf("a fit of kind %.40q cannot be shown as rows", kind)
	}
}
