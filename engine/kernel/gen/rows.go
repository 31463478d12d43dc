package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowList is the listed rows of a table, whose rows are as long as some vector. The list is not empty.
type rowList struct {
	table, rows, count, rowBytes reg.Register
}

func loadRowList(p precision, width reg.Register) rowList {
	list := rowList{base("table"), base("rows"), length("rows"), asm.GP64()}
	asm.IMUL3Q(operand.U8(p.bytes), width, list.rowBytes)
	return list
}

// each repeats body with the place in the list, and the address of that row in the table.
func (l rowList) each(label string, body func(index, row reg.Register)) {
	index, row := asm.GP64(), asm.GP64()
	asm.XORQ(index, index)
	asm.Label(label)
	asm.MOVLQSX(at(l.rows, 0).Idx(index, 4), row)
	asm.IMULQ(l.rowBytes, row)
	asm.ADDQ(l.table, row)
	body(index, row)
	asm.INCQ(index)
	asm.CMPQ(index, l.count)
	asm.JL(operand.LabelRef(label))
}

// isa is a set of vector instructions. bands are the numbers of its vectors that a loop keeps in registers.
type isa struct {
	name   string
	bytes  int
	vector func() reg.VecVirtual
	bands  []int
}

var (
	avx2   = isa{"AVX2", ymmBytes, asm.YMM, []int{6, 1}}
	avx512 = isa{"AVX512", zmmBytes, asm.ZMM, []int{7, 1}}
)

func (set isa) load(pointer reg.Register, vectors int) []reg.VecVirtual {
	band := make([]reg.VecVirtual, vectors)
	for v := range band {
		band[v] = set.vector()
		asm.VMOVUPS(at(pointer, v*set.bytes), band[v])
	}
	return band
}

func (set isa) store(band []reg.VecVirtual, pointer reg.Register) {
	for v := range band {
		asm.VMOVUPS(band[v], at(pointer, v*set.bytes))
	}
}

// addRows keeps a band of the sum in registers while it visits every row.
func addRows(p precision) {
	p.declare("addRowsAVX2F", "func(sum, table []%[1]s, rows []int32)")
	sum, count := base("sum"), length("sum")
	list := loadRowList(p, count)
	for _, vectors := range []int{2 * unrolled, unrolled, 1} {
		sweep(p, vectors*ymmBytes/p.bytes, count, []reg.Register{sum, list.table}, func() {
			band := avx2.load(sum, vectors)
			list.each(fmt.Sprint("rowOf", vectors), func(_, row reg.Register) {
				for v := range band {
					p.add(at(row, v*ymmBytes), band[v], band[v])
				}
			})
			avx2.store(band, sum)
		})
	}
	sweep(p, 1, count, []reg.Register{sum, list.table}, func() {
		total := asm.XMM()
		p.moveOne(at(sum, 0), total)
		list.each("rowOfScalars", func(_, row reg.Register) { p.addOne(at(row, 0), total, total) })
		p.moveOne(total, at(sum, 0))
	})
	finish()
}

// addToRows takes rows of whole vectors.
func addToRows(p precision, set isa) {
	p.declare("addToRows"+set.name+"F", "func(table []%[1]s, rows []int32, alpha %[1]s, x []%[1]s)")
	x, count, alpha := base("x"), length("x"), broadcastParam(p, "alpha", set.vector)
	list := loadRowList(p, count)
	for _, vectors := range set.bands {
		sweep(p, vectors*set.bytes/p.bytes, count, []reg.Register{x, list.table}, func() {
			xs := set.load(x, vectors)
			list.each(fmt.Sprint("rowOf", vectors), func(_, row reg.Register) {
				band := set.load(row, vectors)
				for v := range band {
					p.fma(xs[v], alpha, band[v])
				}
				set.store(band, row)
			})
		})
	}
	finish()
}

// dotRows takes rows of whole vectors.
func dotRows(p precision) {
	p.declare("dotRowsAVX2F", "func(dots, x, table []%[1]s, rows []int32)")
	dots := base("dots")
	loadRowList(p, length("x")).each("row", func(index, row reg.Register) {
		total := sumOfProducts(p, base("x"), row, length("x"))
		p.moveOne(total, at(dots, 0).Idx(index, uint8(p.bytes)))
	})
	finish()
}

// weighRows takes rows of whole vectors, and at least one weight.
func weighRows(p precision, set isa) {
	p.declare("weighRows"+set.name+"F", "func(sum, table, weights []%[1]s)")
	sum, table, weights, count, rows := base("sum"), base("table"), base("weights"), length("sum"), length("weights")
	for _, vectors := range []int{2 * unrolled, unrolled, 1} {
		sweep(p, vectors*set.bytes/p.bytes, count, []reg.Register{sum, table}, func() {
			sums, row, index, weight, width := set.load(sum, vectors), asm.GP64(), asm.GP64(), set.vector(), length("sum")
			asm.MOVQ(table, row)
			asm.XORQ(index, index)
			label := fmt.Sprint("rowOf", vectors)
			asm.Label(label)
			p.broadcast(at(weights, 0).Idx(index, uint8(p.bytes)), weight)
			for v := range sums {
				p.fma(at(row, v*set.bytes), weight, sums[v])
			}
			asm.LEAQ(at(row, 0).Idx(width, uint8(p.bytes)), row)
			asm.INCQ(index)
			asm.CMPQ(index, rows)
			asm.JL(operand.LabelRef(label))
			set.store(sums, sum)
		})
	}
	finish()
}

// exchangeRows takes rows of whole vectors.
func exchangeRows(p precision, set isa) {
	p.declare("exchangeRows"+set.name+"F", "func(sum, x, table []%[1]s, rows []int32, weights []%[1]s)")
	sum, x, weights, count := base("sum"), base("x"), base("weights"), length("x")
	list := loadRowList(p, count)
	for _, vectors := range set.bands {
		sweep(p, vectors*set.bytes/p.bytes, count, []reg.Register{sum, x, list.table}, func() {
			sums, xs := set.load(sum, vectors), set.load(x, vectors)
			list.each(fmt.Sprint("rowOf", vectors), func(index, row reg.Register) {
				weight := set.vector()
				p.broadcast(at(weights, 0).Idx(index, uint8(p.bytes)), weight)
				for v := range vectors {
					entries := set.vector()
					asm.VMOVUPS(at(row, v*set.bytes), entries)
					p.fma(entries, weight, sums[v])
					p.fma(xs[v], weight, entries)
					asm.VMOVUPS(entries, at(row, v*set.bytes))
				}
			})
			set.store(sums, sum)
		})
	}
	finish()
}

func prefetchRows(p precision) {
	const lineBytes = 64
	p.declare("prefetchRowsF", "func(width int, table []%[1]s, rows []int32)")
	list := loadRowList(p, integer("width"))
	list.each("row", func(_, row reg.Register) {
		offset := asm.GP64()
		asm.MOVQ(list.rowBytes, offset)
		asm.PREFETCHT0(at(row, 0))
		asm.Label("line")
		asm.PREFETCHT0(at(row, -1).Idx(offset, 1))
		asm.SUBQ(operand.U8(lineBytes), offset)
		asm.JG(operand.LabelRef("line"))
	})
	asm.RET()
}
