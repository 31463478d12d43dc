package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// exponential64 emits an in-place e^x on whole vectors of float64, in the way
// of exponential. There are too many constants for the registers, so they are data.
func exponential64(p precision) {
	const (
		limit   = 700
		ln2High = 0.693145751953125
		degree  = 12
		// Adding this rounds to an integer, and leaves that in the lowest bits.
		rounder = 1.5 * (1 << 52)
	)
	table, size := asm.GLOBL("expConstants", asm.RODATA|asm.NOPTR), 0
	vector := func(value float64) operand.Mem {
		for range ymmBytes / p.bytes {
			asm.DATA(size, operand.U64(math.Float64bits(value)))
			size += p.bytes
		}
		return table.Offset(size - ymmBytes)
	}
	load := func(value float64) reg.VecVirtual {
		lanes := asm.YMM()
		asm.VMOVUPD(vector(value), lanes)
		return lanes
	}
	p.declare("expAVX2F", "func(x []%[1]s)")
	x, count := base("x"), length("x")
	low, high, shift := load(-limit), load(limit), load(rounder)
	sweep(p, ymmBytes/p.bytes, count, []reg.Register{x}, func() {
		r, k, bits := asm.YMM(), asm.YMM(), asm.YMM()
		asm.VMAXPD(at(x, 0), low, r) // in this order a NaN passes through
		asm.VMINPD(r, high, r)
		asm.VMOVAPD(shift, bits)
		asm.VFMADD231PD(vector(math.Log2E), r, bits)
		asm.VSUBPD(shift, bits, k)
		asm.VFNMADD231PD(vector(ln2High), k, r)
		asm.VFNMADD231PD(vector(math.Ln2-ln2High), k, r)
		result := load(1 / math.Gamma(degree+1))
		for power := float64(degree - 1); power >= 0; power-- {
			asm.VFMADD213PD(vector(1/math.Gamma(power+1)), r, result)
		}
		asm.VPSLLQ(operand.U8(52), bits, bits)
		asm.VPADDQ(bits, result, result)
		asm.VMOVUPD(result, at(x, 0))
	})
	finish()
}
