package selection

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"lsdb/engine/fit"
	"lsdb/engine/lattice"
	"lsdb/engine/memo"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

// mostAdded is the most new columns for which an earlier search is worth
// reusing. Each one doubles the lattice.
const mostAdded = 4

// solved is a finished exact search over sets of columns, in today's indexes.
// Once columns are added, only the models that use one need to be searched.
type solved struct {
	key     memo.Key
	columns []int
	best    []lattice.Candidate
	visited int64
}

// keepSolved records a finished exact search, with its columns' keys.
func (m *memory) keepSolved(goal lattice.Goal, result lattice.Result) {
	var w fit.Writer
	fit.WriteList(&w, m.columns, func(key memo.Key) { w.Bytes(key[:]) })
	w.String(string(m.instance.Space.Least()))
	w.Bool(goal.PerSize)
	w.Ints([]int{goal.Top, goal.MinSize, goal.MaxSize})
	key := keyOf(func(k *fit.Writer) { k.Bytes(w.Payload()) })
	w.Int(int(result.Evaluated + result.Cached))
	fit.WriteList(&w, result.Models, func(c lattice.Candidate) {
		w.String(string(c.Model))
		w.Float(c.Error)
		w.Float(c.VCDim)
	})
	if m.records[key] == nil {
		m.save(key, solvedTag, w.Payload())
	}
}

// readSolved decodes a record if it answers the goal for some of today's
// columns, which must keep their order, since ties go by it.
func (m *memory) readSolved(record []byte, indexOf map[string]int, goal lattice.Goal) (found solved, ok bool) {
	r := fit.NewReader(record)
	found.columns = fit.ReadList(r, func() int {
		column, present := indexOf[r.Text()]
		r.Require(present)
		return column
	})
	readModel := func() lattice.Model {
		columns := subsets.Columns(lattice.Model(r.Text()))
		for i, column := range columns {
			if r.Require(column < len(found.columns)); r.Err() == nil {
				columns[i] = found.columns[column]
			}
		}
		return subsets.Of(columns...)
	}
	keep, perSize, limits := readModel(), r.Bool(), r.Ints()
	found.visited = int64(r.Int())
	found.best = fit.ReadList(r, func() lattice.Candidate {
		model := readModel()
		return lattice.Candidate{Model: model, Size: subsets.Size(model), Score: lattice.Score{Error: r.Float(), VCDim: r.Float()}}
	})
	if r.Close() != nil || len(limits) != 3 || !slices.IsSorted(found.columns) || keep != m.instance.Space.Least() {
		return found, false
	}
	top, minSize, maxSize := limits[0], limits[1], limits[2]
	if perSize {
		return found, goal.Top == 1 && minSize <= goal.MinSize && maxSize >= goal.MaxSize
	}
	return found, !goal.PerSize && top >= goal.Top && minSize == goal.MinSize && maxSize == goal.MaxSize
}

// findSolved returns the usable earlier search with the most columns.
func (m *memory) findSolved(goal lattice.Goal) (widest solved, ok bool) {
	indexOf := make(map[string]int, len(m.columns))
	for column, key := range m.columns {
		indexOf[string(key[:])] = column
	}
	for _, key := range slices.SortedFunc(maps.Keys(m.records), func(a, b memo.Key) int { return slices.Compare(a[:], b[:]) }) {
		if record := m.records[key]; len(record) > 0 && record[0] == solvedTag {
			if found, usable := m.readSolved(record[1:], indexOf, goal); usable && len(found.columns) > len(widest.columns) {
				widest, widest.key = found, key
			}
		}
	}
	return widest, widest.columns != nil && len(m.columns)-len(widest.columns) <= mostAdded
}

// shortcut plans the models that an earlier exact search did not cover: for
// each added column, those that have it and none added later.
func (m *memory) shortcut(space *subsets.Space, solver problem.SubsetSolver) lattice.Planner {
	return func(ctx context.Context, goal lattice.Goal) (*lattice.Plan, error) {
		earlier, ok := m.findSolved(goal)
		if !ok {
			return nil, nil
		}
		isNew := func(column int) bool { return !slices.Contains(earlier.columns, column) }
		goal.MaxSize = min(goal.MaxSize, len(m.columns))
		var parts []*lattice.Plan
		for _, added := range space.Free() {
			keep := subsets.Columns(subsets.Of(append(slices.Clone(space.Keep()), added)...))
			if !isNew(added) || len(keep) > goal.MaxSize {
				continue
			}
			free := slices.DeleteFunc(slices.Clone(space.Free()), func(column int) bool { return column >= added && isNew(column) })
			if len(keep)+len(free) < goal.MinSize {
				continue
			}
			part, err := solver.PlanSubsets(ctx, keep, free, goal)
			if part == nil || err != nil {
				return nil, err
			}
			parts = append(parts, part)
		}
		plan := joinPlans(parts)
		plan.Name, plan.Known, plan.Recalled = fmt.Sprintf("after %x", earlier.key), earlier.best, earlier.visited
		return plan, nil
	}
}

// joinPlans runs several plans as one. A shard's first byte says whose it is.
func joinPlans(parts []*lattice.Plan) *lattice.Plan {
	label := func(part int, shards []lattice.Shard) (labelled []lattice.Shard) {
		for _, shard := range shards {
			labelled = append(labelled, lattice.Shard{State: append([]byte{byte(part)}, shard.State...), Share: shard.Share / float64(len(parts))})
		}
		return labelled
	}
	joined := &lattice.Plan{Solve: func(ctx context.Context, shard lattice.Shard, run *lattice.Run) ([]lattice.Shard, error) {
		part := int(shard.State[0])
		rest, err := parts[part].Solve(ctx, lattice.Shard{State: shard.State[1:], Share: shard.Share * float64(len(parts))}, run)
		return label(part, rest), err
	}}
	for i, part := range parts {
		joined.Seconds += part.Seconds
		joined.Shards = append(joined.Shards, label(i, part.Shards)...)
	}
	return joined
}
