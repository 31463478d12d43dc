package selection

import (
	"fmt"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/problem"
)

// FitKind marks the fits of model selection.
const FitKind fit.Kind = "selected model"

const fitVersion = 1

// Fit is a hypothesis with what it takes to read its predictions.
type Fit struct {
	Target frame.Encoding
	// Space names the Learning Space, and Model is the selected model as JSON.
	Space, Model string
	// Inputs names the columns that the hypothesis reads, unless it may read any.
	Inputs     []string
	ReadsAny   bool
	Hypothesis problem.Hypothesis
}

// Encode returns the fit as a sealed blob.
func (f *Fit) Encode() []byte {
	var w fit.Writer
	f.Target.Write(&w)
	w.String(f.Space)
	w.String(f.Model)
	w.Strings(f.Inputs)
	w.Bool(f.ReadsAny)
	w.String(f.Hypothesis.Kind())
	f.Hypothesis.Encode(&w)
	return fit.Seal(FitKind, fitVersion, w.Payload())
}

// DecodeFit reads what Encode wrote.
func DecodeFit(blob []byte) (*Fit, error) {
	r, _, err := fit.Open(blob, FitKind, fitVersion)
	if err != nil {
		return nil, err
	}
	f := &Fit{Target: frame.ReadEncoding(r), Space: r.Text(), Model: r.Text(), Inputs: r.Strings(), ReadsAny: r.Bool()}
	kind := r.Text()
	if err := r.Err(); err != nil {
		return nil, err
	}
	decode := decoderOf(kind)
	if decode == nil {
		return nil, fmt.Errorf("this fit holds a hypothesis of the unknown kind %.40q; upgrade lsdb to use it", kind)
	}
	f.Hypothesis = decode(r, f.Target.Categories())
	return f, r.Close()
}

func decoderOf(kind string) problem.Decoder {
	for _, method := range Methods() {
		if decode := method.Decoders[kind]; decode != nil {
			return decode
		}
	}
	for _, family := range Families() {
		if decode := family.Decoders[kind]; decode != nil {
			return decode
		}
	}
	return nil
}

// Read turns a prediction into a value of the target and its probability,
// each NULL where there is none.
func (f *Fit) Read(p problem.Prediction) (value, probability dataset.Value) {
	switch {
	case f.Target.Numeric:
		return dataset.RealValue(p.Value), probability
	case p.Class == problem.NoClass:
		return value, probability
	case p.Probabilities != nil:
		probability = dataset.RealValue(p.Probabilities[p.Class])
	}
	return f.Target.Levels[p.Class], probability
}

// Describe lists the hypothesis's coefficients, cells or contexts.
func (f *Fit) Describe() []problem.Term { return f.Hypothesis.Describe(f.Target.Levels) }
