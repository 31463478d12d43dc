package render

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"lsdb/engine/dataset"
	"lsdb/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunSeeded(m) }

func drawn(names []string, rows [][]dataset.Value, screen Screen) string {
	var out strings.Builder
	writer, _ := New(&out, "box", names, screen)
	for _, row := range rows {
		_ = writer.Write(row)
	}
	_ = writer.Close()
	return out.String()
}

func TestBoxFitsAndAligns(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("ab é日本😀\x1b\n\t\u009b\u202e")), 0, 60, -1)
	value := rapid.OneOf(rapid.Map(text, dataset.TextValue), rapid.Map(rapid.Int64(), dataset.IntValue),
		rapid.Map(rapid.Float64(), dataset.RealValue), rapid.Just(dataset.Value{}))
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(text, 1, 12).Draw(t, "names")
		rows := rapid.SliceOfN(rapid.SliceOfN(value, len(names), len(names)), 0, 8).Draw(t, "rows")
		width := rapid.IntRange(40, 120).Draw(t, "width")
		box, _, _ := strings.Cut(drawn(names, rows, Screen{Width: width}), "┘")
		lines := strings.Split(box+"┘", "\n")
		for _, line := range lines {
			if got := uniseg.StringWidth(line); got > width || got != uniseg.StringWidth(lines[0]) || strings.ContainsFunc(line, unicode.IsControl) {
				t.Fatalf("%q is %d wide in\n%s", line, got, box)
			}
		}
	})
}

func TestLongBoxKeepsItsEnds(t *testing.T) {
	for count, want := range map[int]string{4: "1 2 3 4", 5: "1 2 ⋮ 4 5 4 of 5 rows", 1000: "1 2 ⋮ 999 1000 4 of 1,000 rows"} {
		var rows [][]dataset.Value
		for i := range count {
			rows = append(rows, []dataset.Value{dataset.IntValue(int64(i + 1))})
		}
		words := strings.FieldsFunc(drawn([]string{"n"}, rows, Screen{Rows: 4}), func(r rune) bool {
			return unicode.IsSpace(r) || strings.ContainsRune("┌─┐│├┤└┘", r)
		})
		if got := strings.Join(words, " "); !strings.HasPrefix(got, "n "+want) {
			t.Errorf("%d rows: got %s", count, got)
		}
	}
}

func TestOneWideRowShowsEveryColumn(t *testing.T) {
	var names []string
	var row []dataset.Value
	for i := range 30 {
		names, row = append(names, fmt.Sprint("column", i)), append(row, dataset.IntValue(int64(1000+i)))
	}
	if box := drawn(names, [][]dataset.Value{row}, Screen{Width: 80}); !strings.Contains(box, "│ column15 │ 1015  │") {
		t.Error(box)
	}
}
