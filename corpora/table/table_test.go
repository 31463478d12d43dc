package table

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"lsdb/corpora/input"
	"lsdb/engine/dataset"
	"lsdb/engine/report"
	"lsdb/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunSeeded(m) }

// contents is all that reading a file gave.
type contents struct {
	names []string
	rows  [][]dataset.Value
	// said holds the notes, or the error.
	said string
}

func read(name, data string, options Options) (c contents) {
	ctx, notes := report.Collect(context.Background())
	err := func() error {
		file, err := input.Open(ctx, input.Stdin, strings.NewReader(data))
		if err != nil {
			return err
		}
		defer file.Close()
		file.Name = name
		table, err := Open(ctx, file, options)
		if err != nil {
			return err
		}
		for _, column := range table.Columns {
			c.names = append(c.names, column.Name)
		}
		return table.Each(ctx, func(row []dataset.Value) error {
			c.rows = append(c.rows, slices.Clone(row))
			return nil
		})
	}()
	if err != nil {
		return contents{said: err.Error()}
	}
	c.said = strings.Join(notes.List(), "\n")
	return c
}

// String spells the table with each cell's type showing: 1, 1.0, '1' or NULL.
func (c contents) String() string {
	text := strings.Join(c.names, " ")
	for _, row := range c.rows {
		text += " |"
		for _, cell := range row {
			switch cell.Kind {
			case dataset.Null:
				text += " NULL"
			case dataset.Text:
				text += " '" + cell.Bytes + "'"
			default:
				text += " " + string(AppendCell(nil, cell))
			}
		}
	}
	return text
}

type example struct {
	name, data string
	options    Options
	// want is empty for a file that is refused. said is part of what the user is told, or empty if nothing.
	want, said string
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		got := read(e.name, e.data, e.options)
		if got.String() != e.want || !strings.Contains(got.said, e.said) || e.said == "" && got.said != "" {
			t.Errorf("%s %.200q\n got %.200s\nwant %.200s\nsaid %q\nwant %q", e.name, e.data, got, e.want, got.said, e.said)
		}
	}
}

func gzipped(data string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return out.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean, want = "name,x,n\nZoé,1234.5,1200\nAl,-0.25,3\n", "name x n | 'Zoé' 1234.5 1200 | 'Al' -0.25 3"
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(swap(",", "\t", "\n", "\r\n"))
	var examples []example
	for data, said := range map[string]string{
		clean: "", "\ufeff" + clean: "", utf16: "", gzipped(clean): "", strings.TrimSpace(clean): "",
		swap("\n", "\r\n"): "", swap("\n", "\r"): "", swap("\n", "\n\n  \n,,\n"): "", swap("\n", ",\n"): "",
		swap(",", ";"): "", swap(",", "\t"): "", swap(",", "|"): "", swap(",", " , "): "", swap("-", "−"): "",
		"sep=;\n" + swap(",", ";"):                                                              "",
		`"` + strings.TrimSuffix(swap(",", `", "`, "\n", "\"\n\""), `"`):                        "",
		swap("1234.5", `"1,234.5"`, "1200", `"1,200"`):                                          "",
		swap(",", ";", ".", ","):                                                                `commas were read as decimal marks in "x"`,
		swap(",", ";", "1234.5", "1.234,5", "1200", "1.200", ".", ","):                          `decimal marks in "x", "n"`,
		"Sales, by name\n\n" + clean:                                                            "the header is line 3",
		"Sales;;\n" + swap(",", ";"):                                                            "the header is line 2",
		"```csv\n" + clean + "```\n":                                                            "the header is line 2",
		`[{"name":"Zo\u00e9","x":1234.5,"n":1200},{"n":3,"x":-2.5e-1,"name":"Al"}]`:             "",
		`{"name":"Zoé","x":1234.5,"n":1200}` + "\r\n\r\n" + `{"name":"Al","x":-0.25,"n":3}`:     "",
		`{"count":2,"data":[{"name":"Zoé","x":1234.5,"n":1200},{"name":"Al","x":-0.25,"n":3}]}`: `under the key "data"`,
	} {
		examples = append(examples, example{name: "piped", data: data, want: want, said: said})
	}
	latin, listed := swap("é", "\xe9"), swap("1234.5", `"1234,5"`, "-0.25", `"-0,25"`)
	check(t, append(examples,
		example{"a.csv", latin, Options{}, "", "line 2 is not UTF-8 text; name the file's encoding, as in --encoding"},
		example{"a.csv", latin, Options{Encoding: "latin1"}, want, ""},
		example{"a.csv", listed, Options{}, "name x n | 'Zoé' '1234,5' 1200 | 'Al' '-0,25' 3", "add --decimal ,"},
		example{"a.csv", listed, Options{Decimal: ","}, want, ""},
		example{"a.csv", "a \"title\nb\n" + swap(",", ":"), Options{Skip: new(2), Delimiter: ":"}, want, ""},
	))
}

func TestTypes(t *testing.T) {
	column := func(cells, want, said string) example {
		return example{"a.tsv", "a\n" + strings.ReplaceAll(cells, " ", "\n"), Options{}, "a | " + strings.ReplaceAll(want, " ", " | "), said}
	}
	check(t, []example{
		column("007 012 5", "'007' '012' '5'", `every character of "007" in line 2`),
		column("1 12345678901234567890", "'1' '12345678901234567890'", "in line 3"),
		column("+33612345678", "'+33612345678'", "every character"),
		column("FR NA DE", "'FR' 'NA' 'DE'", ""),
		column("1 NA n/a", "1 NULL NULL", `"a" (2, from "NA" in line 3)`),
		column("1 2.50 1e3 -inf", "1.0 2.5 1000.0 -Inf", ""),
		column("-9223372036854775808 0 +1", "-9223372036854775808 0 1", ""),
		column("1.50 2 about3", "'1.50' '2' 'about3'", `because "about3" in line 4`),
		column("$5 $6", "'$5' '$6'", `"$5" in line 2`),
		column("0x10 1_000 1e 1.2.3", "'0x10' '1_000' '1e' '1.2.3'", ""),
		column("10.100.200.100", "'10.100.200.100'", "--decimal"),
		column("TRUE false", "1 0", "true and false"),
		column("31/01/2024", "'31/01/2024'", "dates"),
		column("1.234 5.678", "1.234 5.678", ""),
		{"a.csv", "a;b\n1,234;x\n", Options{}, "", `"1,234" in line 2 of column "a" could have a decimal mark or a thousands separator`},
		{"a.csv", "a;b\n1,234;x\n", Options{Decimal: "."}, "a b | 1234 'x'", ""},
		{"a.csv", "a,b\n1,\n,x\n", Options{}, "a b | 1 NULL | NULL 'x'", "the empty cell in line 3"},
		{"a.csv", "a,b\n1,2\n", Options{Text: []string{"A"}}, "a b | '1' 2", ""},
		{"a.json", `[{"a":"007","b":[1, {"c":2}],"d":NaN,"e":"NaN"},{"a":"","d":-Infinity,"f":1.5},{"f":"x"}]`, Options{},
			`a b d e f | '007' '[1,{"c":2}]' NULL 'NaN' NULL | '' NULL -Inf NULL '1.5' | NULL NULL NULL NULL 'x'`, `"x" in record 3`},
		{"a.jsonl", "[1,2]\n[3]", Options{}, "column1 column2 | 1 2 | 3 NULL", ""},
	})
}

func TestLayouts(t *testing.T) {
	check(t, []example{
		{"a.tsv", "id\ttext\n1\t\"Hello, she said\n2\tbye\"\n3\t\"Yes\"\n", Options{}, `id text | 1 '"Hello, she said' | 2 'bye"' | 3 '"Yes"'`, "--quote on"},
		{"a.tsv", "id\ttext\n1\t\"Hi\" he said\n2\tbye\n", Options{}, `id text | 1 '"Hi" he said' | 2 'bye'`, ""},
		{"a.tsv", "id\ttext\n1\t\"a \"\"b\"\"\"\n", Options{}, `id text | 1 'a "b"'`, ""},
		{"a.tsv", "id\ttext\r\n1\t\"a\r\nb\"\r\n", Options{}, "id text | 1 'a\nb'", ""},
		{"a.tsv", "text\nOne, two\nIn 1990, 5\nYes; no\n", Options{}, "text | 'One, two' | 'In 1990, 5' | 'Yes; no'", ""},
		{"a.csv", "a,b\n1,\"x\n2,y\n", Options{}, "", "quote that opens in line 2 is never closed"},
		{"a.csv", "a,b\n\"x\ny\",1\n1,2,3\n", Options{}, "", "line 4 has 3 fields"},
		{"a.csv", "a,b\n1,x\n2\n", Options{}, "a b | 1 'x' | 2 NULL", "fewer fields"},
		{"a.csv", ",a,A,a_2\n0,1,2,3\n", Options{}, "column1 a A_3 a_2 | 0 1 2 3", `became "A_3"`},
		{"a.csv", "Names\na,b\nx,y\n", Options{}, "", "add --skip 1 if the header is line 2, or else --skip 0"},
		{"a.csv", "1.5,2\n3,4\n", Options{}, "1.5 2 | 3 4", "--no-header"},
		{"a.csv", "1,2\n3,4\n", Options{NoHeader: true}, "column1 column2 | 1 2 | 3 4", ""},
		{"a.csv", "Sales, net\n\na,b\n1,2\n", Options{}, "a b | 1 2", "the header is line 3"},
		{"a.csv", "a,b\n\nNA,x\n1,y\n", Options{}, "a b | NULL 'x' | 1 'y'", "missing numbers"},
		{"a.csv", "a,b\n1,\" x\"\n2, x\n", Options{}, "a b | 1 ' x' | 2 'x'", `kept in "b" (1, from " x" in line 2)`},
		{"a.txt", "a b\n1 2\n3 4\n", Options{}, "a b | '1 2' | '3 4'", "add --delimiter ' '"},
		{"a.txt", " a   b\n10 2 \n", Options{Delimiter: " "}, "a b | 10 2", ""},
		{"a.csv", "a,b\n", Options{}, "a b", ""},
		{"a.csv", "", Options{}, "", "no table"},
		{"a.csv.gz", gzipped("a\n1\n2\n")[:25], Options{}, "", "cut short"},
		{"a.json", "[{\"a\":1},\n{\"a\":2,}]", Options{}, "", "line 2 is not valid JSON"},
		{"a.json", `[{"a":1,"a":2}]`, Options{}, "", `key "a" twice`},
		{"a.csv", "a;b\n1,5E-3;x\n", Options{}, "a b | 0.0015 'x'", "decimal marks"},
		{"a.json", `[{"a":1},`, Options{}, "", "cut short"},
		{"a.xlsx", "a,b", Options{}, "", "not an .xlsx workbook"},
		{"a.parquet", "a,b", Options{}, "", "not a Parquet file"},
		{"labels", "\x00\x00\x08\x01\x00\x00\x00\x02\x07\x09", Options{}, "id label | 1 7 | 2 9", ""},
		{"images", "\x00\x00\x08\x03\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00\x02\x00\xff", Options{}, "id image | 1 00ff", ""},
		{"labels", "\x00\x00\x08\x01\x00\x00\x00\x02\x07", Options{}, "", "cut short in item 2 of 2"},
	})
}

func TestNumbersAreReadAsStrconvDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?(0|[1-9][0-9]{0,17})(\.[0-9]{0,18})?(e-?[0-9]{1,2})?`).Draw(t, "text")
		want, _ := strconv.ParseFloat(text, 64)
		if got := parsePlain(text); !got.valid() || got.real != want {
			t.Fatalf("got %+v, want %v", got, want)
		}
	})
}

// The file is long enough for chunks to end within quotes and between CR and LF.
func TestSplitterAgreesWithEncodingCSV(t *testing.T) {
	pieces := []string{`"`, ",", "\n", "é", "x", `""`, "y z"}
	var records [][]string
	for i := range 60_000 {
		records = append(records, []string{fmt.Sprint("a", i), "b" + pieces[i%7] + pieces[i/7%7] + "c", pieces[i%2]})
	}
	for _, crlf := range []bool{false, true} {
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.UseCRLF = crlf
		if err := w.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		got := read("a.csv", file.String(), Options{NoHeader: true})
		if !slices.EqualFunc(got.rows, records, func(row []dataset.Value, record []string) bool {
			return slices.EqualFunc(row, record, func(cell dataset.Value, text string) bool { return cell.Bytes == text })
		}) {
			t.Errorf("with CRLF %v, the rows differ: %s", crlf, got.said)
		}
	}
}

func TestWrittenTablesReadBack(t *testing.T) {
	text := rapid.Map(rapid.StringOfN(rapid.RuneFrom([]rune("ab,;\t\n\"\\é😀 ")), 0, 8, -1), func(s string) dataset.Value {
		return dataset.TextValue(s + "z")
	})
	rapid.Check(t, func(t *rapid.T) {
		want := contents{names: []string{"z", "a \"b\"", "m", "t"}}
		for range rapid.IntRange(1, 5).Draw(t, "rows") {
			want.rows = append(want.rows, []dataset.Value{
				dataset.IntValue(rapid.Int64().Draw(t, "whole")), dataset.RealValue(rapid.Float64().Draw(t, "real")),
				rapid.OneOf(text, rapid.Just(dataset.Value{})).Draw(t, "maybe"), text.Draw(t, "text"),
			})
		}
		format := rapid.SampledFrom([]string{"csv", "tsv", "json", "jsonl", "parquet"}).Draw(t, "format")
		var file strings.Builder
		w, err := NewWriter(&file, format, want.names)
		for i := 0; err == nil && i < len(want.rows); i++ {
			err = w.Write(want.rows[i])
		}
		if err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		if got := read("a."+format, file.String(), Options{}); !slices.Equal(got.names, want.names) || !slices.EqualFunc(got.rows, want.rows, slices.Equal) {
			t.Fatalf("%q\n got %q\nwant %q\n%s", &file, got, want, got.said)
		}
	})
}
