package table

import (
	"os"
	"strings"
	"testing"

	"lsdb/internal/testkit"
)

func fixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	testkit.Must(t, err)
	return string(data)
}

func TestWorkbook(t *testing.T) {
	book := fixture(t, "book.xlsx")
	const want = "name x day at ok code mixed | 'Zoé' 0.3333333333333333 '2024-01-02' '2024-01-02 03:04:05' 1 '007' '1.5'" +
		" | 'Al' NULL NULL '06:30:00' 0 '12' 'two'"
	check(t, []example{
		{"piped", book, Options{}, want, `sheet "Data" was read; --sheet`},
		{"a.xlsx.gz", gzipped(book), Options{Sheet: "2", Skip: new(2)}, want, `"two" in row 6`},
		{"a.xlsx", book, Options{Sheet: "cover"}, "Read me", ""},
		{"a.xlsx", book, Options{Sheet: "Dat"}, "", `did you mean "Data"`},
	})
}

func TestParquetTypes(t *testing.T) {
	check(t, []example{{"piped", fixture(t, "types.parquet"), Options{},
		"n x half code ok day at price list point.a huge raw" +
			" | 1 0.5 1.5 '007' 1 '2024-01-02' '1960-01-02 03:04:05.6' -12.34 '[1.5,null]' 1 '18446744073709551615' 0001" +
			" | NULL NULL -2.0 '' 0 NULL NULL 1.0 '[]' NULL '1' NULL", `column "huge" is text`}})
}

func TestDamagedFilesAreRefusedOrRead(t *testing.T) {
	for _, name := range []string{"book.xlsx", "types.parquet"} {
		data := fixture(t, name)
		for at := 0; at < len(data); at += 13 {
			damaged := []byte(data)
			damaged[at] ^= 0x15
			if said := read(name, string(damaged), Options{}).said; strings.Contains(said, "internal error") {
				t.Errorf("%s with byte %d changed: %s", name, at, said)
			}
		}
	}
}
