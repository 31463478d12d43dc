package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
)

// No released tool solves these spaces, so the cases have no peers.
func spacesCases() []Case {
	return []Case{
		partitionsCase("8 points, 5 folds", 8, 3, 256, ""),
		partitionsCase("18 points, 5 folds", 18, 3, 2000, ""),
		partitionsCase("2,000 points, validation sample", 2000, 2, 100_000, "holdout=0.25"),
		{Name: "spaces: 2,800 simulated searches", FixedSize: true, Prepare: simulatedSearchesJob},
		bitcoinCase("bitcoin tree, up to 512 leaves", "ucurve_select", "max_size=512"),
		bitcoinCase("bitcoin trees of every size to 65", "ucurve_path", ""),
		bitcoinCase("bitcoin tree by Algorithm 5", "ucurve_select", "max_size=512 search=stochastic"),
		markovCase(10),
		markovCase(30),
		{Name: "spaces: intervals", Prepare: intervalsJob},
		{Name: "spaces: train one W-operator", FixedSize: true, Prepare: trainOperatorJob},
		{Name: "spaces: predict with a W-operator", Prepare: operatorQuery("SELECT sum(prediction) FROM predict('zero', 'many')")},
		{Name: "spaces: layer_image", Prepare: operatorQuery("SELECT sum(length(layer_image('zero', image, 3))) FROM many")},
	}
}

// importDrawn imports the table t, with a header and so many rows written by draw.
func importDrawn(e *Env, header string, rows int, draw func(w *bufio.Writer, row int, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(1, 0))
	e.Run(".import '" + e.Write("drawn.csv", func(w *bufio.Writer) {
		fmt.Fprintln(w, header)
		for row := range rows {
			draw(w, row, random)
		}
	}) + "' t")
}

func drawBit(random *rand.Rand, chance float64) int {
	if random.Float64() < chance {
		return 1
	}
	return 0
}

func exactSearch(options string) string {
	return "SELECT size, selection_error FROM ucurve_select('t', 'y', 'search=exact " + options + "')"
}

func partitionsCase(name string, points, classes, rows int, options string) Case {
	return Case{Name: "spaces: partitions of " + name, Prepare: func(e *Env) Job {
		importDrawn(e, "x,y", e.Scale*rows, func(w *bufio.Writer, _ int, random *rand.Rand) {
			x := random.IntN(points)
			fmt.Fprintf(w, "%d,%d\n", x, (x+drawBit(random, float64(x%7)/7)*random.IntN(classes))%classes)
		})
		return Job{Size: fmt.Sprintf("%d rows", e.Scale*rows), SQL: exactSearch("space=partitions " + options)}
	}}
}

// simulatedSearchesJob has the sample sizes of Marcondes's table 4.3, 400 samples of each, from his Example 4.
func simulatedSearchesJob(e *Env) Job {
	chances, parts := []float64{0.95, 0.98, 0.3, 0.3, 0.3, 0.1, 0.48, 0.3}, []string{"train", "train", "validation", "fit"}
	importDrawn(e, "run,part,x,y", 2800, func(w *bufio.Writer, run int, random *rand.Rand) {
		for i := range 64 + 32*(run%7) {
			x := random.IntN(len(chances))
			fmt.Fprintf(w, "%d,%s,%d,%d\n", run, parts[i%len(parts)], x, drawBit(random, chances[x]))
		}
	})
	return Job{Size: "448,000 rows", SQL: "SELECT avg(selection_error), sum(length(fit)) FROM ucurve_select('t', 'y', 'space=partitions split=part by=run')"}
}

func bitcoinCase(name, function, options string) Case {
	return Case{Name: "spaces: " + name, FixedSize: true, Prepare: func(e *Env) Job {
		e.Run(".import '" + e.Data("sequences", "bitcoin.csv") + "' t")
		return Job{Size: "3,264 days, depth 30", SQL: fmt.Sprintf(
			"SELECT size, test_error FROM %s('t', 'y', 'space=contexts order=date split=sample depth=30 %s')", function, options)}
	}}
}

// markovCase recovers the chain of Marcondes's table 4.4.
func markovCase(depth int) Case {
	return Case{Name: fmt.Sprintf("spaces: context tree by BIC, depth %d", depth), Prepare: func(e *Env) Job {
		e.Once("markov", func() {
			chances, past := []float64{0.7, 0.8, 0.7, 0.75, 0.7, 0.8, 0.7, 0.65}, 0
			importDrawn(e, "time,y", e.Scale*1_000_000, func(w *bufio.Writer, time int, random *rand.Rand) {
				past = (2*past + drawBit(random, chances[past])) % len(chances)
				fmt.Fprintf(w, "%d,%d\n", time, past%2)
			})
		})
		return Job{
			Size: fmt.Sprintf("%dM symbols", e.Scale),
			SQL:  exactSearch(fmt.Sprintf("space=contexts order=time loss=log estimator=bic depth=%d", depth)),
		}
	}}
}

func intervalsJob(e *Env) Job {
	const columns, rows = 14, 5000
	importDrawn(e, "a,b,c,d,e,f,g,h,i,j,k,l,m,n,y", e.Scale*rows, func(w *bufio.Writer, _ int, random *rand.Rand) {
		x := random.IntN(1 << columns)
		for column := range columns {
			fmt.Fprintf(w, "%d,", x>>column&1)
		}
		fmt.Fprintln(w, ((x^x>>1)|x>>2&(x>>3))&1^drawBit(random, 0.1))
	})
	return Job{Size: fmt.Sprintf("%d × %d", e.Scale*rows, columns), SQL: exactSearch("space=intervals")}
}

// importDigits makes the view digits of MNIST's training images.
func importDigits(e *Env) {
	e.Run(".import '"+e.Data("images", "train-images-idx3-ubyte.gz")+"' images",
		".import '"+e.Data("images", "train-labels-idx1-ubyte.gz")+"' labels",
		"CREATE VIEW digits AS SELECT id, image, label = 0 AS zero FROM images JOIN labels USING (id)")
}

func selectOperator(column string, images int) string {
	return fmt.Sprintf("SELECT %s FROM ucurve_select('SELECT * FROM digits WHERE id <= %d', 'zero', "+
		"'space=windows image=image holdout=0.25 budget=1')", column, images)
}

func trainOperatorJob(e *Env) Job {
	importDigits(e)
	return Job{Size: "3,000 digits", SQL: selectOperator("selection_error", 3000)}
}

func operatorQuery(sql string) func(e *Env) Job {
	return func(e *Env) Job {
		e.Once("operator", func() {
			importDigits(e)
			e.Run("INSERT INTO models(name, fit) "+selectOperator("'zero', fit", 2000),
				fmt.Sprintf("CREATE TABLE many AS SELECT image FROM images, generate_series(1, %d) WHERE id <= 20000", e.Scale))
		})
		return Job{Size: fmt.Sprintf("%d digits", e.Scale*20_000), SQL: sql}
	}
}
