package windows

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/parallel"
	"lsdb/engine/problem"
	"lsdb/engine/report"
	"lsdb/engine/space/blocks"
)

const (
	defaultSpan = 5
	// A descent takes a step for so many images, within limits.
	imagesPerStep         = 10
	leastSteps, mostSteps = 100, 2000
	// finalEffort is how much longer the descent for the final hypothesis is.
	finalEffort = 3
	maxEffort   = 1000
	// The default budget is so many models, or fewer if they would take longer than searchSeconds.
	defaultModels = 1 + 5*neighboursAtOnce
	searchSeconds = 240
)

// Family is space=windows.
func Family() *problem.Family {
	return &problem.Family{
		Name: "windows", Options: []string{"image", "window", "effort"}, Learners: []string{"table"},
		OwnInputs: true, Open: open, Decoders: map[string]problem.Decoder{kind: decode},
	}
}

func open(ctx context.Context, source problem.Source) (*problem.Layout, error) {
	if source.Image == "" {
		return nil, errors.New("space=windows needs image=COL, a column of square images with a byte for each pixel")
	}
	if source.Effort > maxEffort {
		return nil, fmt.Errorf("effort must be at most %d, not %d", maxEffort, source.Effort)
	}
	images, err := source.Table.Column(source.Image)
	if err != nil {
		return nil, err
	}
	layout := &problem.Layout{}
	for row := range images.Len() {
		if images.Kind(row) != dataset.Null {
			layout.Rows = append(layout.Rows, row)
		}
	}
	if layout.Rows == nil {
		return nil, fmt.Errorf("column %q has no image: it is all NULL", images.Name)
	}
	if dropped := images.Len() - len(layout.Rows); dropped > 0 {
		report.Notef(ctx, "dropped the rows where the image %q is NULL: %d", images.Name, dropped)
	}
	first := images.Value(layout.Rows[0])
	shape := Shape{Side: int(math.Sqrt(float64(len(first.Bytes)))), Span: cmp.Or(source.Window, defaultSpan)}
	if first.Kind == dataset.Blob && shape.Side*shape.Side != len(first.Bytes) {
		return nil, fmt.Errorf("column %q, row %d: an image must be square, with a byte for each pixel, and %d bytes make no square",
			images.Name, source.Table.RowNumber(layout.Rows[0]), len(first.Bytes))
	}
	if err := cmp.Or(shape.checkColumn(source.Table, images), shape.check()); err != nil {
		return nil, err
	}
	layout.Build = func(_ context.Context, p *problem.Problem) (*problem.Instance, error) {
		return build(&learner{space: space{shape}, Problem: p, images: images})
	}
	return layout, nil
}

func (s Shape) checkColumn(table *dataset.Table, images *dataset.Column) error {
	for row := range images.Len() {
		if images.Kind(row) == dataset.Null {
			continue
		}
		if err := s.CheckImage(images.Value(row)); err != nil {
			return fmt.Errorf("column %q, row %d: %w", images.Name, table.RowNumber(row), err)
		}
	}
	return nil
}

// learner scores windows by the validation error of the tables that a descent finds for them.
type learner struct {
	space
	*problem.Problem
	images *dataset.Column
}

func build(l *learner) (*problem.Instance, error) {
	switch {
	case l.Plan.Loss != estimate.ZeroOne:
		return nil, errors.New("a W-operator outputs a class and no probability, so it takes neither another loss than zero_one, nor aic or bic")
	case l.Frame.Classes() != 2:
		return nil, fmt.Errorf("a W-operator tells two classes apart, and the target has %d; select a test such as label = 0 as the target",
			l.Frame.Classes())
	case l.Goal.MaxSize < l.Layers():
		return nil, fmt.Errorf("max_size counts the points of all %d windows, so it must be at least that", l.Layers())
	}
	return &problem.Instance{
		Space: l.space, Learner: l,
		Budget: int64(max(1, min(defaultModels, searchSeconds*float64(max(l.Effort, 1))/l.Seconds(l.Size(l.start()))))),
		Walks: map[lattice.Strategy]lattice.Walk{
			lattice.Auto: l.walk, lattice.UCurve: l.walk, lattice.Stochastic: l.walk,
			lattice.Forward: refuseGreedy, lattice.Backward: refuseGreedy, lattice.Floating: refuseGreedy,
		},
	}, nil
}

// stepsFor returns the length of a descent. Small tables need few steps, however many the images.
func (l *learner) stepsFor(entries int) int {
	return max(l.Effort, 1) * max(leastSteps, min(l.Frame.Len()/imagesPerStep, 10*entries, mostSteps))
}

func (l *learner) Seconds(size int) float64 {
	points, pixels := min(size/l.Layers(), MaxPoints), 0
	for layer := range l.Layers() {
		pixels += l.sideAfter(layer+1) * l.sideAfter(layer+1)
	}
	entries := l.Layers() << points
	step := 1e-8*float64(entries) + batchSize*(1e-7+6.5e-10*float64(pixels*points))
	// The race adds a quarter to the steps, and scores the training images ten times.
	return float64(l.Plan.Samples) * (1.25*float64(l.stepsFor(entries))*step + 2e-9*float64(pixels*l.Frame.Len())*10)
}

// sampleOf collects the rows of a frame that have a weight.
func (l *learner) sampleOf(data *frame.Frame, weight func(row int) float64) (s sample) {
	for row, origin := range data.Origin {
		if weight(row) > 0 {
			s.images = append(s.images, l.images.Value(origin).Bytes)
			s.labels = append(s.labels, uint8(data.Target.Codes[row]))
			s.weights = append(s.weights, weight(row))
		}
	}
	return s
}

func (l *learner) Evaluate(ctx context.Context, m lattice.Model) (lattice.Score, error) {
	windows, losses := l.windowsOf(m), make([]float64, l.Plan.Samples)
	err := parallel.For(ctx, len(losses), func(_, i int) error {
		trains, validates := l.Plan.Sample(i, nil, nil)
		train := l.sampleOf(l.Frame, func(row int) float64 { return trains[row] })
		operator, err := learn(ctx, l.Shape, windows, train, l.stepsFor(entries(windows)), l.Seed)
		if err == nil {
			losses[i], err = l.sampleOf(l.Frame, func(row int) float64 { return validates[row] }).loss(ctx, operator)
		}
		return err
	})
	if l.Plan.Estimator.Penalised() {
		return l.Plan.Penalised(losses[0], 0, float64(entries(windows))), err
	}
	return l.Plan.Validated(losses, 0, float64(entries(windows))), err
}

func (l *learner) Fit(ctx context.Context, m lattice.Model, on *frame.Frame) (problem.Hypothesis, error) {
	defer report.Start(ctx, "learning the tables", 0).Done()
	windows, train := l.windowsOf(m), l.sampleOf(on, on.Weight)
	operator, err := learn(ctx, l.Shape, windows, train, finalEffort*l.stepsFor(entries(windows)), l.Seed)
	if err != nil {
		return nil, err
	}
	outputs, err := operator.Classify(ctx, train.images)
	votes := blocks.Count(on, 2, func(row int) int { return int(outputs[row]) })
	return &Hypothesis{Operator: operator, column: l.images.Name, votes: votes}, err
}
