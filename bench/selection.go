package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
)

func selectionCases() []Case {
	const (
		keepFit = `INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('t', 'y', 'fold=fold min_size=8 max_size=8 columns=x0,x1,x2,x3,x4,x5,x6,x7')`
		rowJSON = `json_object('x0', x0, 'x1', x1, 'x2', x2, 'x3', x3, 'x4', x4, 'x5', x5, 'x6', x6, 'x7', x7)`
	)
	return []Case{
		exactTableCase(1000, 16, 1), exactTableCase(1000, 20, 1), exactTableCase(1000, 20, 2), exactTableCase(100_000, 16, 1),
		bitsCase("exact, 1,000 × 20, cache off", 1000, 20, `SELECT model FROM ucurve_select('t', 'y', 'fold=fold search=exact cache=off')`),
		bitsCase("exact, 1,000 × 20, cached", 1000, 20, selectExactly, selectExactly),
		publicTableCase("mushroom", "class", false),
		publicTableCase("kr-vs-kp", "class", true),
		publicTableCase("splice", "Class", true, "Instance_name"),
		bitsCase("auto, 2,000 columns", 500, 1990, `SELECT model FROM ucurve_select('t', 'y', 'fold=fold')`),
		bitsCase("path", 1000, 16, `SELECT model FROM ucurve_path('t', 'y', 'fold=fold')`),
		bitsCase("nested cross-validation", 1000, 16, `SELECT test_error FROM ucurve_select('t', 'y', 'outer=5 exclude=fold')`),
		bitsCase("error of one model", 100_000, 16, `SELECT ucurve_error('t', 'y', '["x0","x1","x2"]', 'fold=fold')`),
		bitsCase("lattice", 1000, 12, `SELECT count(minimum), sum(length(covers)) FROM ucurve_lattice('t', 'y', 'fold=fold')`),
		bitsCase("check", 1000, 12, `SELECT sum(holds) FROM ucurve_check('t', 'y', 'fold=fold')`),
		bitsCase("predict a table", 100_000, 16, `SELECT sum(prediction) FROM predict('m', 't')`, keepFit),
		bitsCase("predict row by row", 10_000, 16, `SELECT sum(predict('m', `+rowJSON+`)) FROM t`, keepFit),
		bitsCase("describe a model", 10_000, 16, `SELECT sum(weight) FROM describe_model('m')`, keepFit),
		bitsCase("VC bounds", 10_000, 1, `SELECT sum(vc_bound(rowid, 1e7, 0.1)), sum(vc_sample_size(rowid, 0.1, 0.05)) FROM t`),
	}
}

const selectExactly = `SELECT model FROM ucurve_select('t', 'y', 'fold=fold search=exact')`

// importBits makes a table t of random bits. Its y is the majority of the
// first three, flipped in one row of five.
func importBits(e *Env, rows, columns int) (file string) {
	file = e.Write("bits.csv", func(w *bufio.Writer) {
		random := rand.New(rand.NewPCG(1, 1))
		for column := range columns {
			fmt.Fprintf(w, "x%d,", column)
		}
		fmt.Fprintln(w, "y,fold")
		for row := range rows {
			votes := 0
			for column := range columns {
				bit := random.IntN(2)
				if column < 3 {
					votes += bit
				}
				fmt.Fprint(w, bit, ",")
			}
			fmt.Fprintf(w, "%d,%d\n", votes/2^random.IntN(5)/4, row%5)
		}
	})
	e.Run(".import " + file + " t")
	return file
}

func bitsCase(name string, rows, columns int, query string, setUp ...string) Case {
	return Case{Name: "selection: " + name, Prepare: func(e *Env) Job {
		importBits(e, rows*e.Scale, columns)
		for _, statement := range setUp {
			e.Run(statement)
		}
		return Job{Size: fmt.Sprintf("%d × %d", rows*e.Scale, columns), SQL: query, Threads: 1}
	}}
}

func exactTableCase(rows, columns, threads int) Case {
	name := fmt.Sprintf("selection: exact, table learner, threads=%d", threads)
	return Case{Name: name, Prepare: func(e *Env) Job {
		file := importBits(e, rows*e.Scale, columns)
		job := Job{Size: fmt.Sprintf("%d × %d", rows*e.Scale, columns), SQL: selectExactly, Threads: threads}
		if threads == 1 {
			job.Peers = []Peer{Python("numpy, scaled from a sample of the models", "table_subsets.py", file)}
		}
		return job
	}}
}

// publicTableCase times the default search on fixed folds. mlxtend is told which identifiers to drop.
func publicTableCase(table, target string, besideMlxtend bool, identifiers ...string) Case {
	return Case{Name: "selection: auto, " + table, FixedSize: true, Prepare: func(e *Env) Job {
		file := e.Data("tables", table+".csv")
		e.Run(".import "+file+" raw", `CREATE TABLE t AS SELECT *, (rowid - 1) % 5 AS fold FROM raw`)
		job := Job{Size: table, SQL: `SELECT model FROM ucurve_select('t', '` + target + `', 'fold=fold')`, Threads: 1}
		if besideMlxtend {
			job.Peers = []Peer{Python("mlxtend, floating", "table_floating.py", append([]string{file, target}, identifiers...)...)}
		}
		return job
	}}
}
