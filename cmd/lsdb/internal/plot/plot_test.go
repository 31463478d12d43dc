package plot

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/internal/testkit"
)

func numeric(name string, values ...float64) *dataset.Column {
	column := dataset.NewColumn(name)
	for _, value := range values {
		column.AppendReal(value)
	}
	return column
}

func texts(name string, values ...string) *dataset.Column {
	column := dataset.NewColumn(name)
	for _, value := range values {
		column.Append(dataset.TextValue(value))
	}
	return column
}

func arrange(kind string, columns ...*dataset.Column) (Figure, error) {
	arranger, err := Arranger(kind)
	if err != nil {
		return nil, err
	}
	return arranger(&dataset.Table{Columns: columns})
}

func asText(t *testing.T, kind string, columns ...*dataset.Column) string {
	t.Helper()
	figure, err := arrange(kind, columns...)
	testkit.Must(t, err)
	var out strings.Builder
	testkit.Must(t, WriteText(&out, figure, 40))
	return out.String()
}

func TestTerminalPlots(t *testing.T) {
	for got, want := range map[string]string{
		asText(t, "bar", texts("word", "猫", "a"), numeric("n", 2, 1)):            "   n\n猫 2 " + strings.Repeat("█", 33) + "\n a 1 " + strings.Repeat("█", 16) + "▌\n",
		asText(t, "tree", texts("model", `[["a"],["b",0],["b",1]]`)):             "now\n├─ a\n└─ b\n   ├─ 0\n   └─ 1\n",
		asText(t, "tree", texts("context", "[0]", "[1]"), numeric("p", 0.25, 1)): "now\n├─ 0   p 0.25\n└─ 1   p 1\n",
	} {
		if got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
	lines := strings.Split(asText(t, "scatter", numeric("x", 0, 10), numeric("y", 0, 1)), "\n")
	if top, bottom := lines[1], lines[textRows]; !strings.HasSuffix(top, "⠈") || bottom != "  0 ┤⡀" {
		t.Errorf("the corners are %q and %q", top, bottom)
	}
}

func TestHistogramBinsHoldTheirLowerEdge(t *testing.T) {
	figure, err := arrange("hist", numeric("x", 0, 0.3, 0.3, 0.39, 0.7))
	testkit.Must(t, err)
	if bins := figure.(*histogram).bins; len(bins) != 8 || bins[3].Min != 0.3 || bins[3].Weight != 3 || bins[7].Weight != 1 {
		t.Errorf("got %v", bins)
	}
}

func TestUsersTextStaysTextInEveryPicture(t *testing.T) {
	const odd = "<b>&\x1b[2J$x$"
	image := dataset.NewColumn("image", dataset.BlobValue([]byte{0, 1, 1, 0}))
	for kind, columns := range map[string][]*dataset.Column{
		"line":    {numeric(odd, 1), numeric("y", 1)},
		"scatter": {numeric("x", 1, 2), numeric("y", 1, 1), texts("group", odd, "b")},
		"bar":     {texts("label", odd), numeric("y", 0)},
		"hist":    {numeric(odd, 5)},
		"tree":    {texts("context", "[1]"), texts("p", odd)},
		"image":   {image, texts("label", odd)},
		"lattice": {texts("model", odd), numeric("size", 0), numeric("error", 1), texts("minimum", "global"), texts("covers", "[]")},
	} {
		figure, err := arrange(kind, columns...)
		testkit.Must(t, err)
		render := func(extension string) *bytes.Buffer {
			picture, err := Picture(figure, extension)
			testkit.Must(t, err)
			var out bytes.Buffer
			_, err = picture.WriteTo(&out)
			testkit.Must(t, err)
			return &out
		}
		if _, err := png.Decode(render(".png")); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
		if written := svgText(t, render(".SVG")); !strings.Contains(written, "<b>& [2J$x$") {
			t.Errorf("%s: the picture's text is %q", kind, written)
		}
		var shown strings.Builder
		if WriteText(&shown, figure, 80) == nil && strings.Contains(shown.String(), "\x1b") {
			t.Errorf("%s: an escape reached the terminal", kind)
		}
	}
}

func svgText(t *testing.T, svg io.Reader) (written string) {
	t.Helper()
	for decoder := xml.NewDecoder(svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return written
		}
		testkit.Must(t, err)
		if data, ok := token.(xml.CharData); ok {
			written += string(data)
		}
	}
}

func TestUnsuitableDataNamesTheCause(t *testing.T) {
	for _, c := range []struct {
		kind, want string
		columns    []*dataset.Column
	}{
		{"lien", `did you mean "line"`, nil},
		{"line", "no rows", []*dataset.Column{numeric("x")}},
		{"line", `row 2 has "+Inf"`, []*dataset.Column{numeric("x", 1, math.Inf(1))}},
		{"hist", `row 1 has "a"`, []*dataset.Column{texts("x", "a")}},
		{"bar", "two columns", []*dataset.Column{numeric("x", 1)}},
		{"tree", "no context tree", []*dataset.Column{texts("x", "a")}},
		{"lattice", "ucurve_lattice", []*dataset.Column{texts("model", "[]")}},
		{"image", "not a square", []*dataset.Column{dataset.NewColumn("x", dataset.BlobValue([]byte("abc")))}},
	} {
		if _, err := arrange(c.kind, c.columns...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.kind, err, c.want)
		}
	}
}
