package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sigmoid emits an in-place 1/(1 + e^-x) on whole vectors of float32.
// It writes -x = k ln 2 + r, sums the series of e^r, and adds k to the exponent.
func sigmoid(p precision) {
	const (
		limit   = 87          // keeps the result a normal float32
		ln2High = 0.693359375 // few enough bits that k times it is exact
	)
	p.declare("sigmoidAVX2F", "func(x []%[1]s)")
	x, count := base("x"), length("x")
	low, high, perLn2, one := constant(-limit), constant(limit), constant(math.Log2E), constant(1)
	ln2Parts := []reg.VecVirtual{constant(ln2High), constant(math.Ln2 - ln2High)}
	series := []reg.VecVirtual{constant(1. / 120), constant(1. / 24), constant(1. / 6), constant(1. / 2), one, one}
	lastTerm := constant(1. / 720)
	sweep(p, ymmBytes/p.bytes, count, []reg.Register{x}, func() {
		r, k, result := asm.YMM(), asm.YMM(), asm.YMM()
		asm.VXORPS(r, r, r)
		asm.VSUBPS(at(x, 0), r, r)
		asm.VMAXPS(r, low, r) // in this order a NaN passes through
		asm.VMINPS(r, high, r)
		asm.VMULPS(perLn2, r, k)
		asm.VROUNDPS(operand.U8(0), k, k)
		for _, part := range ln2Parts {
			asm.VFNMADD231PS(part, k, r)
		}
		asm.VMOVAPS(lastTerm, result)
		for _, term := range series {
			asm.VFMADD213PS(term, r, result)
		}
		asm.VCVTPS2DQ(k, k)
		asm.VPSLLD(operand.U8(23), k, k)
		asm.VPADDD(k, result, result)
		asm.VADDPS(one, result, result)
		asm.VDIVPS(result, one, result)
		asm.VMOVUPS(result, at(x, 0))
	})
	finish()
}

func constant(value float32) reg.VecVirtual {
	bits, lanes := asm.GP32(), asm.YMM()
	asm.MOVL(operand.U32(math.Float32bits(value)), bits)
	asm.VMOVD(bits, lanes.AsX())
	asm.VBROADCASTSS(lanes.AsX(), lanes)
	return lanes
}
