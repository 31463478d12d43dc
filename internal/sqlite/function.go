package sqlite

import (
	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"

	"lsdb/engine/dataset"
	"lsdb/engine/parallel"
)

// Variadic is the arity of a function that takes any number of arguments.
const Variadic = -1

// Scalar computes one value. The next call reuses the slice of arguments.
type Scalar func(args []dataset.Value, out Result) error

// Accumulator is the state of an aggregate for one group.
type Accumulator interface {
	Add(args []dataset.Value) error
	// Remove takes back the oldest row, as a window moves on.
	Remove(args []dataset.Value) error
	Result(out Result) error
}

// function is whatever SQLite calls back: one of the three kinds is set.
type function struct {
	conn      *Conn
	scalar    Scalar
	aggregate func() Accumulator
	table     *Table
	args      []dataset.Value
}

var (
	functions    handles[function]
	accumulators handles[Accumulator]
)

// Functions are pure, so a view or trigger in any store may call them.
const functionFlags = lib.SQLITE_UTF8 | lib.SQLITE_INNOCUOUS | lib.SQLITE_RESULT_SUBTYPE

// register hands SQLite a function's name and handle through create.
func (c *Conn) register(name string, f *function, create func(name, handle uintptr) int32) error {
	f.conn = c
	handle := functions.add(f)
	c.functions = append(c.functions, handle)
	if code := create(fill(c.tls, &c.scratch, name), handle); code != lib.SQLITE_OK {
		return c.lastError(code)
	}
	return nil
}

// CreateScalar registers a scalar function. A deterministic one depends on its
// arguments alone, and may be used in an index.
func (c *Conn) CreateScalar(name string, arity int, deterministic bool, scalar Scalar) error {
	flags := int32(functionFlags)
	if deterministic {
		flags |= lib.SQLITE_DETERMINISTIC
	}
	return c.register(name, &function{scalar: scalar}, func(name, handle uintptr) int32 {
		return lib.Xsqlite3_create_function(c.tls, c.db, name, int32(arity), flags, handle, callback(onScalar), 0, 0)
	})
}

// CreateAggregate registers an aggregate, which also serves as a window function.
func (c *Conn) CreateAggregate(name string, arity int, start func() Accumulator) error {
	return c.register(name, &function{aggregate: start}, func(name, handle uintptr) int32 {
		return lib.Xsqlite3_create_window_function(c.tls, c.db, name, int32(arity), functionFlags, handle,
			callback(onAdd), callback(onFinal), callback(onValue), callback(onRemove), 0)
	})
}

// invoke runs a callback. A panic must not unwind through SQLite, which would
// be left holding its locks, so it becomes the statement's error.
func invoke(tls *libc.TLS, target uintptr, count int32, values uintptr, run func(*function, []dataset.Value, Result) error) {
	f := functions.get(lib.Xsqlite3_user_data(tls, target))
	out := Result{f.conn, target}
	// A function may run a query that calls it again, so it holds the slice meanwhile.
	args := copyArguments(tls, f.args, count, values)
	f.args = nil
	err := f.conn.ctx.Err()
	if err == nil {
		err = parallel.Protect(func() error { return run(f, args, out) })
	}
	if f.args = args; err != nil {
		out.fail(err)
	}
}

func onScalar(tls *libc.TLS, target uintptr, count int32, values uintptr) {
	invoke(tls, target, count, values, func(f *function, args []dataset.Value, out Result) error {
		return f.scalar(args, out)
	})
}

// groupHandle returns the place where SQLite keeps a group's accumulator.
func groupHandle(tls *libc.TLS, target uintptr) *uintptr {
	return at[uintptr](lib.Xsqlite3_aggregate_context(tls, target, int32(pointerSize)))
}

func (f *function) accumulator(out Result) Accumulator {
	handle := groupHandle(f.conn.tls, out.target)
	if *handle == 0 {
		*handle = accumulators.add(new(f.aggregate()))
	}
	return *accumulators.get(*handle)
}

func onAdd(tls *libc.TLS, target uintptr, count int32, values uintptr) {
	invoke(tls, target, count, values, func(f *function, args []dataset.Value, out Result) error {
		return f.accumulator(out).Add(args)
	})
}

func onRemove(tls *libc.TLS, target uintptr, count int32, values uintptr) {
	invoke(tls, target, count, values, func(f *function, args []dataset.Value, out Result) error {
		return f.accumulator(out).Remove(args)
	})
}

func onValue(tls *libc.TLS, target uintptr) {
	invoke(tls, target, 0, 0, func(f *function, _ []dataset.Value, out Result) error {
		return f.accumulator(out).Result(out)
	})
}

func onFinal(tls *libc.TLS, target uintptr) {
	// A statement that has already failed only wants the group's memory back.
	if functions.get(lib.Xsqlite3_user_data(tls, target)).conn.cause == nil {
		onValue(tls, target)
	}
	if handle := groupHandle(tls, target); *handle != 0 {
		accumulators.remove(*handle)
		*handle = 0
	}
}
