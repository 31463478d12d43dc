package main

import (
	"bufio"
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"

	"github.com/dustin/go-humanize"

	"lsdb/corpora"
)

func tableFileCases() []Case {
	return []Case{
		{Name: "tables: import CSV", Prepare: func(e *Env) Job {
			file, size := mixedCSV(e, 1_000_000)
			// sqlite3 stores every cell as text. Each run starts from no file, as lsdb's does.
			const script = `rm -f "$1" && sqlite3 "$1" ".import --csv '$2' t"`
			return importJob(file, size, Peer{Name: "sqlite3", Command: []string{"sh", "-c", script, "sh", e.Path("peer.db"), file}})
		}},
		{Name: "tables: import wide CSV", Prepare: func(e *Env) Job {
			rows, random := 200*e.Scale, rand.New(rand.NewPCG(1, 1))
			file := e.Write("wide.csv", func(w *bufio.Writer) {
				for row := range rows + 1 {
					fmt.Fprint(w, "class")
					for column := range 5000 {
						if row == 0 {
							fmt.Fprint(w, ",g", column)
						} else {
							fmt.Fprintf(w, ",%.4f", random.NormFloat64())
						}
					}
					fmt.Fprintln(w)
				}
			})
			return importJob(file, humanize.Comma(int64(rows))+" × 5,001", Python("pandas, reading only", "tables.py", "read", file))
		}},
		convertedImport("JSON Lines", "rows.jsonl"),
		convertedImport("Parquet", "rows.parquet"),
		{Name: "tables: export CSV", Prepare: func(e *Env) Job {
			file, size := mixedCSV(e, 200_000)
			e.Run(fmt.Sprintf(".import '%s' t", file))
			out := e.Path("out.csv")
			return Job{
				Size:     size,
				Commands: []string{fmt.Sprintf(".export '%s' t", out)},
				Go: func(ctx context.Context, db *sql.DB) error {
					_, err := corpora.Export(ctx, db, out, "t", corpora.ExportOptions{})
					return err
				},
				Peers: []Peer{{Name: "sqlite3", Command: []string{"sqlite3", "-csv", "-header", e.Store(), fmt.Sprintf(".once '%s'", out), "SELECT * FROM t"}}},
			}
		}},
	}
}

func convertedImport(format, name string) Case {
	return Case{Name: "tables: import " + format, Prepare: func(e *Env) Job {
		source, size := mixedCSV(e, 200_000)
		file := e.Path(name)
		e.Run(".open", fmt.Sprintf(".import '%s' t", source), fmt.Sprintf(".export '%s' t", file))
		return importJob(file, size, Python("pandas to SQLite", "tables.py", "store", file, e.Path("peer.db")))
	}}
}

func importJob(file, size string, peers ...Peer) Job {
	return Job{
		Size:     size,
		Commands: []string{fmt.Sprintf(".import '%s' t", file)},
		Go: func(ctx context.Context, db *sql.DB) error {
			_, err := corpora.Import(ctx, db, file, "t", corpora.ImportOptions{})
			return err
		},
		Peers: peers,
	}
}

// mixedCSV writes four columns of whole numbers, three of fractions and three of text.
func mixedCSV(e *Env, usualRows int) (file, size string) {
	rows, random := usualRows*e.Scale, rand.New(rand.NewPCG(1, 1))
	regions := []string{"north", "south", "east", "west", "centre"}
	return e.Write("rows.csv", func(w *bufio.Writer) {
		fmt.Fprintln(w, "id,age,zone,account,price,share,score,region,user,day")
		for id := range rows {
			fmt.Fprintf(w, "%d,%d,%d,%d,%.2f,%.6f,%.4f,%s,user%d,2024-%02d-%02d\n",
				id, random.IntN(100), random.IntN(1e5), random.IntN(1e9), 100*random.Float64(), random.Float64(), random.NormFloat64(),
				regions[random.IntN(len(regions))], random.IntN(1e5), 1+random.IntN(12), 1+random.IntN(28))
		}
	}), humanize.Comma(int64(rows)) + " × 10"
}
