package main

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/meantest"
	"lsdb/sqlfuncs"
)

func meansCases() []Case {
	const columns = 50
	names := make([]string, columns)
	for j := range names {
		names[j] = fmt.Sprint("x", j)
	}
	return []Case{
		onColumns("classical test", 200_000, names, `SELECT * FROM hotelling_t2('t', 'sample=arm')`, "statsmodels"),
		onColumns("classical aggregate", 200_000, names, "SELECT hotelling_t2(arm, "+strings.Join(names, ", ")+") FROM t", ""),
		onColumns("hotelling_columns", 100_000, names, `SELECT * FROM hotelling_columns('t', 'sample=arm')`, ""),
		onColumns("rho=auto, many rows", 100_000, names, `SELECT * FROM hotelling_t2('t', 'sample=arm rho=auto resamples=999')`, ""),
		onColumns("gel_test", 100_000, names[:10], `SELECT * FROM gel_test('t', 'mu=0')`, ""),
		onColumns("median, stddev, corr, spearman", 200_000, names[:2], `SELECT median(x0), stddev(x0), corr(x0, x1), spearman(x0, x1) FROM t`, "summaries"),
		onVectors("regularized test", 200, 2000, "hotelling_t2", true),
		onVectors("regularized test, larger", 1000, 5000, "hotelling_t2", true),
		onVectors("regularized test, few rows", 100, 100_000, "hotelling_t2", false),
		onVectors("penalized gel_test", 200, 2000, "gel_test", false),
		inEngine("regularized test in the engine", 200, 2000),
		inEngine("regularized test in the engine, larger", 1000, 5000),
	}
}

// gaussianRows yields rows whose neighbouring columns are correlated, in memory that it uses again.
func gaussianRows(rows, columns int) func(yield func(int, []float32) bool) {
	return func(yield func(int, []float32) bool) {
		random, row := rand.New(rand.NewPCG(1, 2)), make([]float32, columns)
		for i := range rows {
			x := random.NormFloat64()
			for j := range row {
				x = 0.6*x + 0.8*random.NormFloat64()
				row[j] = float32(x)
			}
			if !yield(i, row) {
				return
			}
		}
	}
}

func onColumns(name string, rows int, names []string, query, peerJob string) Case {
	return Case{Name: "means: " + name, Prepare: func(e *Env) Job {
		rows := rows * e.Scale
		e.Once(fmt.Sprint("gaussian", rows, "x", len(names)), func() {
			e.Run(".import '" + e.Write("t.csv", func(w *bufio.Writer) {
				fmt.Fprintln(w, "arm,"+strings.Join(names, ","))
				for i, row := range gaussianRows(rows, len(names)) {
					line := append(w.AvailableBuffer(), "ab"[i%2])
					for _, x := range row {
						line = strconv.AppendFloat(append(line, ','), float64(x), 'f', -1, 32)
					}
					_, _ = w.Write(append(line, '\n')) // Flush reports an error
				}
			}) + "' t")
		})
		job := Job{Size: fmt.Sprintf("%d × %d", rows, len(names)), SQL: query}
		// pandas holds each cell as a Python object, and would need several gigabytes for more.
		if peerJob != "" && rows*len(names) <= 10_000_000 {
			job.Peers = []Peer{Python("pandas", "means.py", peerJob, e.Store())}
			if peerJob == "statsmodels" {
				job.Peers[0].Name += " with statsmodels"
			}
		}
		return job
	}}
}

// writeMatrix gives a peer the same rows, as float32.
func writeMatrix(e *Env, rows, columns int) []string {
	return []string{e.Write("matrix.f32", func(w *bufio.Writer) {
		for _, row := range gaussianRows(rows, columns) {
			must(binary.Write(w, binary.LittleEndian, row))
		}
	}), strconv.Itoa(rows)}
}

func onVectors(name string, rows, columns int, function string, besideLedoitWolf bool) Case {
	return Case{Name: "means: " + name, Prepare: func(e *Env) Job {
		columns := columns * e.Scale
		db, err := sqlfuncs.Open(e.Store())
		must(err)
		defer db.Close()
		_, err = db.ExecContext(e.Ctx, "CREATE TABLE t (v BLOB)")
		must(err)
		for _, row := range gaussianRows(rows, columns) {
			_, err = db.ExecContext(e.Ctx, "INSERT INTO t VALUES (?)", dataset.VectorBlob(row))
			must(err)
		}
		job := Job{Size: fmt.Sprintf("%d × %d", rows, columns), SQL: "SELECT * FROM " + function + "('t', 'mu=0 resamples=999')"}
		if besideLedoitWolf && e.Scale == 1 { // it forms the q by q matrix
			job.Peers = []Peer{Python("scikit-learn", "means.py", append([]string{"ledoit_wolf"}, writeMatrix(e, rows, columns)...)...)}
		}
		return job
	}}
}

// inEngine starts from rows in memory, as the peer does. A plain one-sample test only reads them.
func inEngine(name string, rows, columns int) Case {
	return Case{Name: "means: " + name, Prepare: func(e *Env) Job {
		columns := columns * e.Scale
		samples, values := meantest.NewSamples(meantest.OneSample, columns, strconv.Itoa, false), make([]float64, columns)
		for _, row := range gaussianRows(rows, columns) {
			for j, x := range row {
				values[j] = float64(x)
			}
			must(samples.Add(e.Ctx, 0, values))
		}
		options := meantest.Defaults()
		options.Resamples = 999
		return Job{
			Size: fmt.Sprintf("%d × %d", rows, columns), InMemory: true,
			Go: func(ctx context.Context, _ *sql.DB) error {
				_, err := meantest.Hotelling(ctx, samples, options)
				return err
			},
			Peers: []Peer{Python("numpy Gram form", "means.py", append([]string{"gram"}, writeMatrix(e, rows, columns)...)...)},
		}
	}}
}
