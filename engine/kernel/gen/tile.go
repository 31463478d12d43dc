package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const tileRows = 6

// tile emits c += alpha a b for six rows of c, each so many vectors wide, with
// all the sums in registers. b is packed, and steps are in elements.
func tile(p precision, name string, vectors, vectorBytes int, vector func() reg.VecVirtual) {
	p.declare(name, "func(depth int, alpha %[1]s, a []%[1]s, aRowStep, aStep int, b, c []%[1]s, cRowStep int)")
	depth, a, b, c := integer("depth"), base("a"), base("b"), base("c")
	aRowStep, aStep, cRowStep := integer("aRowStep"), integer("aStep"), integer("cRowStep")
	for _, step := range []reg.Register{aRowStep, aStep, cRowStep} {
		asm.IMUL3Q(operand.U8(p.bytes), step, step)
	}
	lowerA := asm.GP64() // row 3, as an address can only scale its index by 1 or 2 here
	asm.LEAQ(operand.Mem{Base: a, Index: aRowStep, Scale: 2}, lowerA)
	asm.ADDQ(aRowStep, lowerA)
	sums := zeroed(tileRows*vectors, vector)

	asm.Label("step")
	rowOfB := make([]reg.VecVirtual, vectors)
	for v := range rowOfB {
		rowOfB[v] = vector()
		asm.VMOVUPS(at(b, v*vectorBytes), rowOfB[v])
	}
	for row := range tileRows {
		entry := at([]reg.Register{a, lowerA}[row/3], 0)
		if row%3 > 0 {
			entry = entry.Idx(aRowStep, uint8(row%3))
		}
		factor := vector()
		p.broadcast(entry, factor)
		for v := range vectors {
			p.fma(rowOfB[v], factor, sums[row*vectors+v])
		}
	}
	asm.ADDQ(aStep, a)
	asm.ADDQ(aStep, lowerA)
	asm.ADDQ(operand.U32(vectors*vectorBytes), b)
	asm.DECQ(depth)
	asm.JG(operand.LabelRef("step"))

	alpha := broadcastParam(p, "alpha", vector)
	for row := range tileRows {
		for v := range vectors {
			total := vector()
			asm.VMOVUPS(at(c, v*vectorBytes), total)
			p.fma(alpha, sums[row*vectors+v], total)
			asm.VMOVUPS(total, at(c, v*vectorBytes))
		}
		asm.ADDQ(cRowStep, c)
	}
	finish()
}

func broadcastParam(p precision, name string, vector func() reg.VecVirtual) reg.VecVirtual {
	param, err := asm.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	lanes := vector()
	p.broadcast(param.Addr, lanes)
	return lanes
}
