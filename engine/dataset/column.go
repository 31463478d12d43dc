package dataset

import (
	"maps"
	"math"
	"slices"
)

// Column is a named list of cells, at nine bytes a cell plus each distinct text once.
type Column struct {
	Name string
	// PrimaryKey marks a column that alone is its table's primary key.
	PrimaryKey bool
	// Elements names the entries of a vector column that an import packed.
	Elements []string

	kinds  []Kind
	bits   []uint64 // an int64, a float64, or an index into texts
	texts  []string
	textAt map[string]uint64
	counts [Blob + 1]int
	bytes  int // of the texts that this column added
}

// shortText is the longest text worth looking up for repeats.
const shortText = 64

// NewColumn builds a column from its cells.
func NewColumn(name string, cells ...Value) *Column {
	column := &Column{Name: name}
	for _, cell := range cells {
		column.Append(cell)
	}
	return column
}

// Len returns the number of cells.
func (c *Column) Len() int { return len(c.kinds) }

// Size returns about how many bytes the cells take.
func (c *Column) Size() int { return 9*len(c.kinds) + c.bytes }

// Count returns how many cells are of a kind.
func (c *Column) Count(kind Kind) int { return c.counts[kind] }

// Numeric reports whether the column holds numbers and nothing else but NULLs.
func (c *Column) Numeric() bool {
	return c.counts[Text]+c.counts[Blob] == 0 && c.counts[Null] < c.Len()
}

// Grow makes room for so many more cells.
func (c *Column) Grow(cells int) {
	c.kinds, c.bits = slices.Grow(c.kinds, cells), slices.Grow(c.bits, cells)
}

// Append adds a cell.
func (c *Column) Append(v Value) {
	switch v.Kind {
	case Null:
		c.push(Null, 0)
	case Integer:
		c.AppendInt(v.Int)
	case Real:
		c.AppendReal(v.Float)
	default:
		c.push(v.Kind, c.keep(v.Bytes))
	}
}

// AppendInt adds an Integer cell.
func (c *Column) AppendInt(v int64) { c.push(Integer, uint64(v)) }

// AppendReal adds a Real cell.
func (c *Column) AppendReal(v float64) { c.push(Real, math.Float64bits(v)) }

// AppendBytes adds a Text or Blob cell, and copies raw only if it is new.
func (c *Column) AppendBytes(kind Kind, raw []byte) {
	if len(raw) <= shortText {
		if at, ok := c.textAt[string(raw)]; ok {
			c.push(kind, at)
			return
		}
	}
	c.push(kind, c.keep(string(raw)))
}

func (c *Column) push(kind Kind, bits uint64) {
	c.kinds, c.bits = append(c.kinds, kind), append(c.bits, bits)
	c.counts[kind]++
}

func (c *Column) keep(text string) uint64 {
	at := uint64(len(c.texts))
	if len(text) <= shortText {
		if seen, ok := c.textAt[text]; ok {
			return seen
		}
		if c.textAt == nil {
			c.textAt = map[string]uint64{}
		}
		c.textAt[text] = at
	}
	const header = 16
	c.texts, c.bytes = append(c.texts, text), c.bytes+header+len(text)
	return at
}

// Kind returns the storage class of a cell.
func (c *Column) Kind(row int) Kind { return c.kinds[row] }

// Value returns a cell.
func (c *Column) Value(row int) Value {
	switch kind, bits := c.kinds[row], c.bits[row]; kind {
	case Null:
		return Value{}
	case Integer:
		return IntValue(int64(bits))
	case Real:
		return RealValue(math.Float64frombits(bits))
	default:
		return Value{Kind: kind, Bytes: c.texts[bits]}
	}
}

// Float returns a numeric cell, and NaN for any other.
func (c *Column) Float(row int) float64 {
	switch c.kinds[row] {
	case Integer:
		return float64(int64(c.bits[row]))
	case Real:
		return math.Float64frombits(c.bits[row])
	default:
		return math.NaN()
	}
}

// Take returns a column of the given rows, in that order.
func (c *Column) Take(rows []int) *Column {
	taken := &Column{Name: c.Name, PrimaryKey: c.PrimaryKey, Elements: c.Elements, texts: slices.Clip(c.texts)}
	taken.Grow(len(rows))
	for _, row := range rows {
		taken.push(c.kinds[row], c.bits[row])
	}
	return taken
}

// Levels returns the distinct values in sorted order, NULL first if there is
// one, and each row's index among them. Equal numbers are one level.
func (c *Column) Levels() (levels []Value, codes []int32) {
	// Rows are coded by their raw bits first, which is far cheaper than by
	// value, and through a plain array for small integers and text indexes.
	type raw struct {
		kind Kind
		bits uint64
	}
	var (
		small  [Blob + 1][256]int32
		large  = map[raw]int32{}
		values []Value
	)
	codes = make([]int32, c.Len())
	for row, bits := range c.bits {
		kind := c.kinds[row]
		var seen int32 // the code plus one
		if bits < 256 {
			seen = small[kind][bits]
		} else {
			seen = large[raw{kind, bits}]
		}
		if seen == 0 {
			values = append(values, c.Value(row).Canonical())
			if seen = int32(len(values)); bits < 256 {
				small[kind][bits] = seen
			} else {
				large[raw{kind, bits}] = seen
			}
		}
		codes[row] = seen - 1
	}
	rank := make(map[Value]int32, len(values))
	for _, value := range values {
		rank[value] = 0
	}
	levels = slices.SortedFunc(maps.Keys(rank), Compare)
	for i, level := range levels {
		rank[level] = int32(i)
	}
	sorted := make([]int32, len(values))
	for code, value := range values {
		sorted[code] = rank[value]
	}
	for row, code := range codes {
		codes[row] = sorted[code]
	}
	return levels, codes
}
