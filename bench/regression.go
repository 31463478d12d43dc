package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
)

// regressionTable imports rows of normal columns, each correlated with the
// one before, as table t. A fifth of them matter, by unequal amounts. The
// target y is a number, or its sign as text.
func regressionTable(e *Env, rows, columns int, classes bool) (file, size string) {
	const correlation = 0.5
	random := rand.New(rand.NewPCG(7, uint64(columns)))
	file = e.Write("t.csv", func(w *bufio.Writer) {
		for column := range columns {
			fmt.Fprintf(w, "x%d,", column)
		}
		fmt.Fprintln(w, "y")
		for range rows {
			x, y := random.NormFloat64(), random.NormFloat64()
			for column := range columns {
				x = correlation*x + math.Sqrt(1-correlation*correlation)*random.NormFloat64()
				if fmt.Fprintf(w, "%.6f,", x); column%5 == 2 {
					y += x * (1 - float64(column)/float64(columns))
				}
			}
			if classes {
				fmt.Fprintln(w, map[bool]string{false: "no", true: "yes"}[y > 0])
			} else {
				fmt.Fprintf(w, "%.6f\n", y)
			}
		}
	})
	e.Run(".import " + file + " t")
	return file, fmt.Sprintf("%d × %d", rows, columns)
}

func regressionCases() []Case {
	linear := func(name string, columns int, call string, withLeaps bool) Case {
		return Case{Name: "regression: " + name, Prepare: func(e *Env) Job {
			file, size := regressionTable(e, 1000*e.Scale, columns, false)
			job := Job{Size: size, SQL: "SELECT model, optimal FROM " + call, Threads: 1}
			if withLeaps {
				job.Peers = []Peer{R("leaps", "leaps.R", file)}
			}
			return job
		}}
	}
	const eachSize = "ucurve_path('t', 'y', 'estimator=bic search=exact')"
	return []Case{
		linear("best of each size, 40 columns", 40, eachSize, true),
		linear("best of each size, 50 columns", 50, eachSize, false),
		linear("best by BIC, 60 columns", 60, "ucurve_select('t', 'y', 'estimator=bic search=exact')", false),
		linear("best by cross-validation, 25 columns", 25, "ucurve_select('t', 'y', 'search=exact')", false),
		{Name: "regression: logistic, forward to 8 columns", Prepare: func(e *Env) Job {
			file, size := regressionTable(e, 1000*e.Scale, 30, true)
			return Job{
				Size: size, SQL: "SELECT model FROM ucurve_path('t', 'y', 'search=forward max_size=8')", Threads: 1,
				Peers: []Peer{Python("scikit-learn", "forward_logistic.py", file, "y", "8")},
			}
		}},
		{Name: "regression: logistic, three classes of wine", FixedSize: true, Prepare: func(e *Env) Job {
			file := e.Data("tables", "wine.csv")
			e.Run(".import " + file + " wine")
			return Job{
				Size: "178 × 13", SQL: "SELECT model FROM ucurve_path('wine', 'class', 'search=forward max_size=6')", Threads: 1,
				Peers: []Peer{Python("scikit-learn", "forward_logistic.py", file, "class", "6")},
			}
		}},
		{Name: "regression: tied coefficients, 8 columns", Prepare: func(e *Env) Job {
			_, size := regressionTable(e, 1000*e.Scale, 8, false)
			return Job{Size: size, SQL: "SELECT model FROM ucurve_select('t', 'y', 'space=tied search=exact')"}
		}},
	}
}
