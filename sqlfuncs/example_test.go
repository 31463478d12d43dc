package sqlfuncs_test

import (
	"context"
	"fmt"

	"lsdb/sqlfuncs"
)

func ExampleOpen() {
	db, err := sqlfuncs.Open(":memory:", sqlfuncs.OnNote(func(note string) { fmt.Println("note:", note) }))
	if err != nil {
		fmt.Println(err)
		return
	}
	defer db.Close()
	const source = "SELECT value AS id, value % 2 AS a, value % 3 AS b, value % 5 AS c, value % 6 = 0 AS y FROM generate_series(1, 300)"
	var model string
	err = db.QueryRowContext(context.Background(), "SELECT model FROM ucurve_select(?, 'y')", source).Scan(&model)
	fmt.Println(model, err)
	// Output:
	// note: left out "id", which only numbers the rows; name it in columns= to use it
	// ["a","b"] <nil>
}
