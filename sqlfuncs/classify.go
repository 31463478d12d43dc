package sqlfuncs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/classify"
	"lsdb/engine/dataset"
	"lsdb/internal/builtin"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

var (
	classifierText     = option.Column("text", "The column of texts.")
	classifierLabel    = option.Column("label", "The column of their labels.")
	pairComplex        = option.Column("complex", "The column that holds the harder text of each pair.")
	pairSimple         = option.Column("simple", "The column that holds the easier text of each pair.")
	classifierMethod   = option.Choice("method", "How to learn: maximum entropy, its closed form, or a neural network.", classify.MethodNames()...)
	classifierFeatures = option.Choice("features",
		"What describes a text: n-grams of words and of word shapes, with lengths and rarity; tf-idf of words and word pairs; or a bag of words.",
		classify.Full, classify.TFIDF, classify.BagOfWords).WithoutDefault()
	classifierPenalty = option.Float("penalty", 0, 1e-12, math.Inf(1),
		"The L2 penalty on the mean log loss. By default it is chosen on held-out training rows.").WithoutDefault()
	classifierPositive = option.Text("positive", "LABEL", "The label whose probability complexity(text, 'model=NAME') gives.")
	classifierSplit    = option.Column("split", "Marks rows as train, validation or test. Validation rows choose the penalty, and test rows give test_accuracy.")
	classifierGroup    = option.Column("group", "Rows with one value, such as the versions of an article, are always held out together.")
	classifierFold     = option.Column("fold", "Your own folds, for cv_accuracy.")
	classifierFolds    = option.Int("folds", 0, 2, classify.MaxFolds, "The number of random folds, for cv_accuracy.").WithoutDefault()
	evaluationSplit    = option.Column("split", "Use only the rows that this column marks as test.")

	classifierName = fn.Arg{Name: "name", Help: "The name of a fit from train_classifier, in the models table."}
	labelledSource = fn.Arg{Name: "source", Help: "A table, a view or a query."}
)

const classifierExample = `CREATE TABLE notes(body, topic);
INSERT INTO notes VALUES ('Boil the rice and add salt.', 'food'), ('Fry the onions in butter.', 'food'),
  ('Add butter to the rice.', 'food'), ('The team won the match.', 'sport'), ('A late goal won the cup.', 'sport'),
  ('Our team lost the cup match.', 'sport');
INSERT INTO models(name, fit) SELECT 'topics', fit FROM train_classifier('notes', 'text=body label=topic');
`

func classifierColumns(values option.Values) classify.Columns {
	return classify.Columns{
		Text: classifierText.Get(values), Label: classifierLabel.Get(values), Complex: pairComplex.Get(values), Simple: pairSimple.Get(values),
	}
}

func decodeClassifier(blob []byte) (*classify.Classifier, error) {
	words, err := builtin.Lexicon()
	if err != nil {
		return nil, err
	}
	return classify.Decode(blob, words)
}

func classifierNamed(c *fn.Call, name string) (*classify.Classifier, error) {
	return fn.Model(c, name, decodeClassifier)
}

// classifierArgument returns the classifier that the first argument names.
func classifierArgument(c *fn.Call) (*classify.Classifier, error) {
	name, err := c.Name(0)
	if err != nil {
		return nil, err
	}
	return classifierNamed(c, name)
}

var trainClassifier = &fn.Table[fn.Analysed[classify.Result]]{
	Doc: fn.Doc{
		Name: "train_classifier", Topic: fn.Text,
		Summary: "Learns to label texts, from text=COL label=COL or from pairs, complex=COL simple=COL. " +
			"The fit is learned from all but the test rows, and the two texts of a pair always stay together.",
		Args: []fn.Arg{labelledSource},
		Options: []option.Declared{
			classifierText, classifierLabel, pairComplex, pairSimple, classifierMethod, classifierFeatures, classifierPenalty,
			classifierPositive, classifierSplit, classifierGroup, classifierFold, classifierFolds, fn.ByOption, fn.SeedOption,
		},
		Example: classifierExample + `SELECT classify('topics', 'Who won the cup?') AS topic`,
	},
	Columns: fn.AnalysisColumns(
		fn.String("method", "The method used.", func(r *classify.Result) string { return r.Method }),
		fn.Int("labels", "The number of labels.", func(r *classify.Result) int { return len(r.Labels) }),
		fn.Float("test_accuracy", "The share of test texts labelled rightly; NULL without split=.", func(r *classify.Result) float64 { return r.TestAccuracy }),
		fn.Float("cv_accuracy", "The same by cross-validation on the other rows; NULL without fold= or folds=.",
			func(r *classify.Result) float64 { return r.CVAccuracy }),
		fn.Blob("fit", "The classifier, to keep in the models table.", func(r *classify.Result) ([]byte, error) { return r.Encode(), nil }).Hide(),
	),
	Rows: func(c *fn.Call) ([]fn.Analysed[classify.Result], error) {
		words, err := builtin.Lexicon()
		if err != nil {
			return nil, err
		}
		o := c.Options
		request := classify.Request{
			Columns: classifierColumns(o), Method: classifierMethod.Get(o), Positive: classifierPositive.Get(o),
			Split: classifierSplit.Get(o), Group: classifierGroup.Get(o), Fold: classifierFold.Get(o), Folds: classifierFolds.Get(o),
			Options: classify.Options{
				Features: classifierFeatures.Get(o), Penalty: classifierPenalty.Get(o), Seed: uint64(fn.SeedOption.Get(o)), Lexicon: words,
			},
		}
		if err := request.Check(); err != nil {
			return nil, err
		}
		in, err := c.ReadInput(0, fn.Needs{RolesOnly: true})
		if err != nil {
			return nil, err
		}
		return fn.Analyse(c, in, func(ctx context.Context, in *fn.Input) ([]classify.Result, fn.Usage, error) {
			result, err := classify.Train(ctx, in.Table, request)
			if err != nil {
				return nil, fn.Usage{}, err
			}
			return []classify.Result{*result}, fn.Usage{Rows: result.Rows, Columns: 2}, nil
		})
	},
}

var evaluateClassifier = &fn.Table[fn.Analysed[classify.Scores]]{
	Doc: fn.Doc{
		Name: "evaluate_classifier", Topic: fn.Text,
		Summary: "Measures a classifier on labelled texts. Columns that you do not name are those that it was trained on.",
		Args:    []fn.Arg{classifierName, labelledSource},
		Options: []option.Declared{classifierText, classifierLabel, pairComplex, pairSimple, evaluationSplit, fn.ByOption},
		Example: classifierExample + `CREATE TABLE unseen(body, topic);
INSERT INTO unseen VALUES ('Salt the onions.', 'food'), ('They lost the match.', 'sport');
SELECT rows, accuracy, auc FROM evaluate_classifier('topics', 'unseen')`,
	},
	Columns: fn.AnalysisColumns(
		fn.Float("accuracy", "The share of texts labelled rightly.", func(r *classify.Scores) float64 { return r.Accuracy }),
		fn.Float("macro_f1", "The mean F1 of the labels that are true or predicted.", func(r *classify.Scores) float64 { return r.MacroF1 }),
		fn.Float("auc", "The area under the ROC curve: the mean of each label's against the rest. NULL if only one label is present.",
			func(r *classify.Scores) float64 { return r.AUC }),
		fn.Float("log_loss", "The mean of -ln(the true label's probability).", func(r *classify.Scores) float64 { return r.LogLoss }),
		fn.Int("texts", "How many texts were labelled: two for each pair.", func(r *classify.Scores) int { return r.Texts }),
	),
	Rows: func(c *fn.Call) ([]fn.Analysed[classify.Scores], error) {
		classifier, err := classifierArgument(c)
		if err != nil {
			return nil, err
		}
		columns := classifier.Complete(classifierColumns(c.Options))
		if err := columns.Check(); err != nil {
			return nil, err
		}
		in, err := c.ReadInput(1, fn.Needs{RolesOnly: true, Roles: []string{columns.Text + columns.Complex, columns.Label + columns.Simple}})
		if err != nil {
			return nil, err
		}
		return fn.Analyse(c, in, func(ctx context.Context, in *fn.Input) ([]classify.Scores, fn.Usage, error) {
			scores, err := classifier.Evaluate(ctx, in.Table, columns, evaluationSplit.Get(c.Options))
			return []classify.Scores{scores}, fn.Usage{Rows: scores.Rows, Columns: 2}, err
		})
	},
}

var classifyArgs = []fn.Arg{classifierName, {Name: "text", Help: "The text to label."}}

var classifyScalar = &fn.Scalar{
	Doc: fn.Doc{
		Name: "classify", Topic: fn.Text, Args: classifyArgs,
		Summary: "Returns the most probable label of a text, or NULL if it has no word.",
		Example: classifierExample + `SELECT classify('topics', 'Fry the rice.') AS topic`,
	},
	Run: func(c *fn.Call, out fn.Result) error {
		classifier, err := classifierArgument(c)
		if err != nil {
			return err
		}
		probabilities, err := classifier.Probabilities(c.Ctx, c.Text(1))
		if probabilities != nil {
			out.Value(classifier.Labels[floats.MaxIdx(probabilities)])
		}
		return err
	},
}

type labelProbability struct {
	label       dataset.Value
	probability float64
}

var classifyTable = &fn.Table[labelProbability]{
	Doc: fn.Doc{
		Name: "classify", Topic: fn.Text, Args: classifyArgs,
		Summary: "Lists each label with its probability for a text, the most probable first.",
		Example: classifierExample + `SELECT label, round(probability, 2) AS probability FROM classify('topics', 'Fry the rice.')`,
	},
	Columns: []fn.Column[labelProbability]{
		fn.Value("label", "A label, as the training data had it.", func(r *labelProbability) dataset.Value { return r.label }),
		fn.Float("probability", "Its probability.", func(r *labelProbability) float64 { return r.probability }),
	},
	Rows: func(c *fn.Call) (rows []labelProbability, err error) {
		classifier, err := classifierArgument(c)
		if err != nil {
			return nil, err
		}
		probabilities, err := classifier.Probabilities(c.Ctx, c.Text(1))
		for i, probability := range probabilities {
			rows = append(rows, labelProbability{classifier.Labels[i], probability})
		}
		slices.SortStableFunc(rows, func(a, b labelProbability) int { return cmp.Compare(b.probability, a.probability) })
		return rows, err
	},
}
