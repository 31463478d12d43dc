package lattice

import (
	"fmt"

	"lsdb/engine/fit"
)

// Memory keeps the work of searches on one space and learner. It may forget
// anything, and its methods are called from several goroutines.
type Memory interface {
	// Score returns what KeepScore was given for a model.
	Score(m Model) (Score, bool)
	KeepScore(m Model, score Score)
	// Record returns what KeepRecord was given for a key: a finished shard or search.
	Record(key string) ([]byte, bool)
	KeepRecord(key string, data []byte)
}

type forgetful struct{}

func (forgetful) Score(Model) (Score, bool)    { return Score{}, false }
func (forgetful) KeepScore(Model, Score)       {}
func (forgetful) Record(string) ([]byte, bool) { return nil, false }
func (forgetful) KeepRecord(string, []byte)    {}

func resultKey(o Options) string {
	return fmt.Sprint("search ", o.Goal, o.Strategy, o.Budget, o.Timeout > 0, o.Seed)
}

func keepResult(options Options, result Result) {
	var w fit.Writer
	writeCandidates(&w, result.Models)
	w.String(string(result.Strategy))
	w.Bool(result.Optimal)
	w.String(string(result.Stopped))
	w.Int(int(result.Evaluated + result.Cached))
	options.Memory.KeepRecord(resultKey(options), w.Payload())
}

func recallResult(options Options) (Result, bool) {
	data, ok := options.Memory.Record(resultKey(options))
	r := fit.NewReader(data)
	result := Result{
		Models: readCandidates(r), Strategy: Strategy(r.Text()), Optimal: r.Bool(),
		Stopped: Stop(r.Text()), Cached: int64(r.Int()),
	}
	return result, ok && r.Close() == nil
}

func writeCandidates(w *fit.Writer, candidates []Candidate) {
	fit.WriteList(w, candidates, func(c Candidate) {
		w.String(string(c.Model))
		w.Int(c.Size)
		w.Float(c.Error)
		w.Float(c.StdError)
		w.Float(c.VCDim)
	})
}

func readCandidates(r *fit.Reader) []Candidate {
	return fit.ReadList(r, func() Candidate {
		return Candidate{Model(r.Text()), r.Index(NoLimit), Score{r.Float(), r.Float(), r.Float()}}
	})
}
