package selection

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"sync"

	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/memo"
	"lsdb/engine/parallel"
	"lsdb/engine/problem"
)

// codeVersion is part of every key. Raise it when a change to any learner,
// estimator or search could change a score, a shard or a result.
const codeVersion = 1

// What is worth keeping, by the expected seconds of an evaluation.
const (
	costlyScore  = 50e-6
	cheapScores  = 20000 // kept in one search even though they are cheap
	listedScore  = 1e-3  // shown in model_errors even if not returned
	unsavedWork  = 0.05  // after which the scores in hand are saved
	costlyFit    = 0.05
	scoreSize    = len(memo.Key{}) + 3*8
	problemBytes = 8
)

// The first byte of a cached record says what it holds.
const (
	scoresTag = 's' // a batch of scores
	recordTag = 'r' // a lattice.Memory record
	solvedTag = 'x' // a finished exact search over sets of columns
)

// memory is a lattice.Memory kept in the cache under keys made from content.
// The scope covers what all evaluations share. Where models are sets of
// columns, a score's key covers only its own columns, so it outlives changes
// to the others.
type memory struct {
	cache    memo.Cache
	instance *problem.Instance
	scope    memo.Key
	problem  memo.Key   // the scope, the space and every candidate
	search   memo.Key   // the problem and which models are allowed
	cells    []memo.Key // of each candidate's codes or numbers
	columns  []memo.Key // of those with the name and categories
	records  map[memo.Key][]byte
	scores   func() map[memo.Key]lattice.Score

	mu      sync.Mutex
	unsaved []byte
	seconds float64
	cheap   int
	costly  map[memo.Key]lattice.Score // from this search, so that none is computed twice
	wrote   bool
}

func keyOf(write func(w *fit.Writer)) memo.Key {
	var w fit.Writer
	write(&w)
	sum := sha256.Sum256(w.Payload())
	return memo.Key(sum[:])
}

func writeCells(w *fit.Writer, column *frame.Column) {
	fit.WriteArray(w, column.Values)
	if column.Categories() > math.MaxUint8 {
		fit.WriteArray(w, column.Codes)
		return
	}
	// Most codes fit a byte, which is a quarter as much to hash.
	narrow := make([]byte, len(column.Codes))
	for row, code := range column.Codes {
		narrow[row] = byte(code)
	}
	w.Bytes(narrow)
}

func writeColumn(w *fit.Writer, column *frame.Column) {
	column.Write(w)
	writeCells(w, column)
}

func (t *trial) openMemory(ctx context.Context) (err error) {
	candidates := t.Frame.Columns
	m := &memory{
		cache: t.study.Cache, instance: t.Instance, costly: map[memo.Key]lattice.Score{},
		cells: make([]memo.Key, len(candidates)), columns: make([]memo.Key, len(candidates)),
	}
	err = parallel.For(ctx, len(candidates), func(_, i int) error {
		m.cells[i] = keyOf(func(w *fit.Writer) { writeCells(w, candidates[i]) })
		m.columns[i] = keyOf(func(w *fit.Writer) {
			candidates[i].Write(w)
			w.Bytes(m.cells[i][:])
		})
		return nil
	})
	if err != nil {
		return err
	}
	m.scope = keyOf(t.writeContext)
	m.problem = keyOf(func(w *fit.Writer) {
		w.Bytes(m.scope[:])
		t.writeSpace(w)
		fit.WriteList(w, m.columns, func(key memo.Key) { w.Bytes(key[:]) })
	})
	if _, byColumns := t.Space.(problem.ColumnSpace); !byColumns {
		m.scope = m.problem
	}
	m.search = keyOf(func(w *fit.Writer) {
		w.Bytes(m.problem[:])
		w.String(string(t.Space.Least()))
		w.Strings(t.study.Models)
	})
	m.scores, t.memory = sync.OnceValue(m.indexScores), m
	m.records, err = m.cache.Load(ctx, m.scope)
	return err
}

// writeContext writes all that a score depends on but the model.
func (t *trial) writeContext(w *fit.Writer) {
	w.String(fmt.Sprint(codeVersion, " ", t.Method.Name, " ", t.Plan.Loss, " ", t.Plan.Estimator))
	writeColumn(w, t.Frame.Target)
	fit.WriteArray(w, t.Frame.Weights)
	fit.WriteArray(w, t.Plan.Fold)
	fit.WriteList(w, t.Plan.Draws, func(draw []uint16) { fit.WriteArray(w, draw) })
}

func (t *trial) writeSpace(w *fit.Writer) {
	settings := t.Settings
	settings.Keep = nil
	w.String(fmt.Sprintf("%s %#v", t.study.family.Name, settings))
	if !t.study.family.OwnInputs {
		return
	}
	// Such a space reads the table itself, even rows outside the frame.
	w.Int(int(t.Seed))
	w.Ints(t.Frame.Origin)
	for _, name := range []string{t.study.Target, t.Order, t.Sequence, t.Image} {
		if column, err := t.study.table.Column(name); name != "" && err == nil {
			sum := column.Checksum()
			w.Bytes(sum[:])
		}
	}
}

func (m *memory) fingerprint() string { return hex.EncodeToString(m.problem[:problemBytes]) }

func (m *memory) scoreKey(model lattice.Model) (key memo.Key) {
	space, byColumns := m.instance.Space.(problem.ColumnSpace)
	if !byColumns {
		return keyOf(func(w *fit.Writer) { w.String(string(model)) })
	}
	// The columns' keys are random, so a polynomial in them names the list.
	// Its order counts, as it can change a score's last digits.
	const base = 0x9e3779b97f4a7c15
	var low, high uint64
	for _, column := range space.Columns(model) {
		low = low*base + binary.LittleEndian.Uint64(m.columns[column][:8])
		high = high*base + binary.LittleEndian.Uint64(m.columns[column][8:])
	}
	binary.LittleEndian.PutUint64(key[:8], low)
	binary.LittleEndian.PutUint64(key[8:], high)
	return key
}

func (m *memory) indexScores() map[memo.Key]lattice.Score {
	scores := map[memo.Key]lattice.Score{}
	for _, record := range m.records {
		if len(record) == 0 || record[0] != scoresTag {
			continue
		}
		for rest := record[1:]; len(rest) >= scoreSize; rest = rest[scoreSize:] {
			number := func(i int) float64 {
				return math.Float64frombits(binary.LittleEndian.Uint64(rest[len(memo.Key{})+8*i:]))
			}
			scores[memo.Key(rest)] = lattice.Score{Error: number(0), StdError: number(1), VCDim: number(2)}
		}
	}
	return scores
}

// Score implements lattice.Memory.
func (m *memory) Score(model lattice.Model) (lattice.Score, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.scores())+len(m.costly) == 0 {
		return lattice.Score{}, false
	}
	key := m.scoreKey(model)
	if score, ok := m.costly[key]; ok {
		return score, true
	}
	score, ok := m.scores()[key]
	return score, ok
}

// KeepScore implements lattice.Memory. Scores are saved in batches, since a
// record costs more than many an evaluation.
func (m *memory) KeepScore(model lattice.Model, score lattice.Score) {
	size := m.instance.Space.Size(model)
	seconds := m.instance.Learner.Seconds(size)
	m.mu.Lock()
	defer m.mu.Unlock()
	if seconds < costlyScore {
		if m.cheap++; m.cheap > cheapScores {
			return
		}
	}
	key := m.scoreKey(model)
	if seconds >= listedScore {
		m.list(lattice.Candidate{Model: model, Size: size, Score: score})
	}
	if seconds >= costlyFit {
		m.costly[key] = score
	}
	m.unsaved = append(m.unsaved, key[:]...)
	for _, number := range [...]float64{score.Error, score.StdError, score.VCDim} {
		m.unsaved = binary.LittleEndian.AppendUint64(m.unsaved, math.Float64bits(number))
	}
	if m.seconds += seconds; m.seconds >= unsavedWork {
		m.saveScores()
	}
}

func (m *memory) saveScores() {
	if len(m.unsaved) > 0 {
		sum := sha256.Sum256(m.unsaved)
		m.save(memo.Key(sum[:]), scoresTag, m.unsaved)
	}
	m.unsaved, m.seconds = m.unsaved[:0], 0
}

// flush saves the scores in hand.
func (m *memory) flush() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.saveScores()
}

func (m *memory) save(key memo.Key, tag byte, data []byte) {
	m.wrote = true
	m.cache.Save(m.scope, key, append([]byte{tag}, data...))
}

func (m *memory) recordKey(name string) memo.Key {
	return keyOf(func(w *fit.Writer) {
		w.Bytes(m.search[:])
		w.String(name)
	})
}

// Record implements lattice.Memory.
func (m *memory) Record(name string) ([]byte, bool) {
	if record := m.records[m.recordKey(name)]; len(record) > 0 {
		return record[1:], true
	}
	return nil, false
}

// KeepRecord implements lattice.Memory.
func (m *memory) KeepRecord(name string, data []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.save(m.recordKey(name), recordTag, data)
}

// list adds a model to model_errors.
func (m *memory) list(c lattice.Candidate) {
	if _, off := m.cache.(memo.Off); !off && !math.IsInf(c.Error, 0) {
		m.cache.List(m.scope, memo.Listing{Problem: m.fingerprint(), Model: m.instance.Space.Format(c.Model), Size: c.Size, Error: c.Error})
	}
}
