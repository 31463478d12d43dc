package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// byteBlock is the columns that the kernels on bytes take at once.
const byteBlock = 64

// addByteRows stops at a row that lies outside the table, and returns how many are left.
func addByteRows() {
	asm.TEXT("addByteRowsAVX2", asm.NOSPLIT, "func(sum, start []int16, table []byte, width int, rows []uint64) int")
	asm.Pragma("noescape")
	sum, start, table, width, rows, count := base("sum"), base("start"), base("table"), integer("width"), base("rows"), length("rows")
	lastStart := length("table")
	asm.SUBQ(operand.U8(byteBlock), lastStart)
	totals := make([]reg.VecVirtual, 2*byteBlock/ymmBytes)
	for v := range totals {
		totals[v] = asm.YMM()
		asm.VMOVDQU(at(start, v*ymmBytes), totals[v])
	}
	sweep(precision{bytes: 8}, 1, count, []reg.Register{rows}, func() {
		row := asm.GP64()
		asm.MOVQ(at(rows, 0), row)
		asm.IMULQ(width, row)
		asm.CMPQ(row, lastStart)
		asm.JHI(operand.LabelRef("stop"))
		asm.ADDQ(table, row)
		for v, total := range totals {
			widened := asm.YMM()
			asm.VPMOVSXBW(at(row, v*ymmBytes/2), widened)
			asm.VPADDW(widened, total, total)
		}
	})
	asm.Label("stop")
	for v, total := range totals {
		asm.VMOVDQU(total, at(sum, v*ymmBytes))
	}
	asm.Store(count, asm.ReturnIndex(0))
	finish()
}

func prefetchByteRows() {
	asm.TEXT("prefetchByteRowsAVX2", asm.NOSPLIT, "func(table []byte, width int, rows []uint64)")
	asm.Pragma("noescape")
	table, width, rows, count := base("table"), integer("width"), base("rows"), length("rows")
	sweep(precision{bytes: 8}, 1, count, []reg.Register{rows}, func() {
		row := asm.GP64()
		asm.MOVQ(at(rows, 0), row)
		asm.IMULQ(width, row)
		asm.PREFETCHT0(at(table, 0).Idx(row, 1))
	})
	asm.RET()
}

func prefetchLine() {
	asm.TEXT("prefetchAVX2", asm.NOSPLIT, "func(address *byte)")
	asm.Pragma("noescape")
	asm.PREFETCHT0(at(integer("address"), 0))
	asm.RET()
}

func narrow() {
	asm.TEXT("narrowAVX2", asm.NOSPLIT, "func(to []byte, from []int16)")
	asm.Pragma("noescape")
	to, from, count := base("to"), base("from"), length("to")
	sweep(precision{bytes: 1}, ymmBytes, count, []reg.Register{to, from, from}, func() {
		packed := asm.YMM()
		asm.VMOVDQU(at(from, 0), packed)
		asm.VPACKSSWB(at(from, ymmBytes), packed, packed)
		asm.VPERMQ(operand.U8(0b11_01_10_00), packed, packed) // the packing works within halves
		asm.VMOVDQU(packed, at(to, 0))
	})
	finish()
}
