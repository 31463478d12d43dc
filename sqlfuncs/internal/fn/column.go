package fn

import "lsdb/engine/dataset"

// Column is a column of a table function whose rows are Rs. Get runs only for
// the cells that the query reads.
type Column[R any] struct {
	ColumnDoc
	Get func(row *R, out Result) error
}

// Hide leaves the column out of *.
func (c Column[R]) Hide() Column[R] {
	c.Hidden = true
	return c
}

// NullIf makes the column NULL in the rows where absent holds.
func (c Column[R]) NullIf(absent func(*R) bool) Column[R] {
	get := c.Get
	c.Get = func(row *R, out Result) error {
		if absent(row) {
			return nil
		}
		return get(row, out)
	}
	return c
}

// Computed declares a column of an SQL type, whose value may be costly or fail.
func Computed[R any](name, sqlType, help string, get func(*R, Result) error) Column[R] {
	return Column[R]{ColumnDoc{Name: name, Type: sqlType, Help: help}, get}
}

// Int declares a column of whole numbers.
func Int[R any, N ~int | ~int32 | ~int64](name, help string, get func(*R) N) Column[R] {
	return Computed(name, "INTEGER", help, func(row *R, out Result) error {
		out.Int(int64(get(row)))
		return nil
	})
}

// Bool declares a column of 1 and 0.
func Bool[R any](name, help string, get func(*R) bool) Column[R] {
	return Computed(name, "INTEGER", help, func(row *R, out Result) error {
		out.Bool(get(row))
		return nil
	})
}

// Float declares a column of real numbers. NaN is NULL.
func Float[R any](name, help string, get func(*R) float64) Column[R] {
	return Computed(name, "REAL", help, func(row *R, out Result) error {
		out.Float(get(row))
		return nil
	})
}

// TextBytes declares a column of text that is held as UTF-8.
func TextBytes[R any](name, help string, get func(*R) []byte) Column[R] {
	return Computed(name, "TEXT", help, func(row *R, out Result) error {
		out.TextBytes(get(row))
		return nil
	})
}

// String declares a column of text.
func String[R any, S ~string](name, help string, get func(*R) S) Column[R] {
	return Computed(name, "TEXT", help, func(row *R, out Result) error {
		out.Text(string(get(row)))
		return nil
	})
}

// OptionalString declares a column of text in which "" is NULL.
func OptionalString[R any, S ~string](name, help string, get func(*R) S) Column[R] {
	return String(name, help, get).NullIf(func(row *R) bool { return get(row) == "" })
}

// JSON declares a column of JSON text. "" is NULL.
func JSON[R any](name, help string, get func(*R) string) Column[R] {
	return Computed(name, "TEXT", help, func(row *R, out Result) error {
		if text := get(row); text != "" {
			out.JSON(text)
		}
		return nil
	})
}

// Blob declares a column of BLOBs, such as a fit, which may be made on demand. nil is NULL.
func Blob[R any](name, help string, get func(*R) ([]byte, error)) Column[R] {
	return Computed(name, "BLOB", help, func(row *R, out Result) error {
		blob, err := get(row)
		if err == nil && blob != nil {
			out.Blob(blob)
		}
		return err
	})
}

// Value declares a column whose cells keep the type that they had in the source.
func Value[R any](name, help string, get func(*R) dataset.Value) Column[R] {
	return Computed(name, "", help, func(row *R, out Result) error {
		out.Value(get(row))
		return nil
	})
}

// Within makes columns of a part of a row into columns of the whole, so that functions can share them.
func Within[Whole, Part any](part func(*Whole) *Part, columns ...Column[Part]) []Column[Whole] {
	lifted := make([]Column[Whole], len(columns))
	for i, column := range columns {
		lifted[i] = Column[Whole]{column.ColumnDoc, func(row *Whole, out Result) error { return column.Get(part(row), out) }}
	}
	return lifted
}
