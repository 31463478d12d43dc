package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// byteBlock is the columns that the kernels on bytes take at once.
const byteBlock = 64

func addByteRows() {
	asm.TEXT("addByteRowsAVX2", asm.NOSPLIT, "func(sum []int16, table []byte, width int, rows []uint64)")
	asm.Pragma("noescape")
	sum, table, width, rows, count := base("sum"), base("table"), integer("width"), base("rows"), length("rows")
	totals := make([]reg.VecVirtual, 2*byteBlock/ymmBytes)
	for v := range totals {
		totals[v] = asm.YMM()
		asm.VMOVDQU(at(sum, v*ymmBytes), totals[v])
	}
	sweep(precision{bytes: 8}, 1, count, []reg.Register{rows}, func() {
		row := asm.GP64()
		asm.MOVQ(at(rows, 0), row)
		asm.IMULQ(width, row)
		asm.ADDQ(table, row)
		for v, total := range totals {
			widened := asm.YMM()
			asm.VPMOVSXBW(at(row, v*ymmBytes/2), widened)
			asm.VPADDW(widened, total, total)
		}
	})
	for v, total := range totals {
		asm.VMOVDQU(total, at(sum, v*ymmBytes))
	}
	finish()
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
