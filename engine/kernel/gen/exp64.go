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
	perLn2, ln2Parts := vector(math.Log2E), []operand.Mem{vector(ln2High), vector(math.Ln2 - ln2High)}
	var series []operand.Mem
	for power := float64(degree); power >= 0; power-- {
		series = append(series, vector(1/math.Gamma(power+1)))
	}
	// Several vectors go through the series together, to hide its latency.
	for _, vectors := range []int{unrolled, 1} {
		sweep(p, vectors*ymmBytes/p.bytes, count, []reg.Register{x}, func() {
			var rests, exponents, results []reg.VecVirtual
			for v := range vectors {
				r, k, bits := asm.YMM(), asm.YMM(), asm.YMM()
				asm.VMAXPD(at(x, v*ymmBytes), low, r) // in this order a NaN passes through
				asm.VMINPD(r, high, r)
				asm.VMOVAPD(shift, bits)
				asm.VFMADD231PD(perLn2, r, bits)
				asm.VSUBPD(shift, bits, k)
				for _, part := range ln2Parts {
					asm.VFNMADD231PD(part, k, r)
				}
				asm.VPSLLQ(operand.U8(52), bits, bits)
				asm.VMOVUPD(series[0], k)
				rests, exponents, results = append(rests, r), append(exponents, bits), append(results, k)
			}
			for _, term := range series[1:] {
				coefficient := asm.YMM()
				asm.VMOVUPD(term, coefficient)
				for v, result := range results {
					asm.VFMADD213PD(coefficient, rests[v], result)
				}
			}
			for v, result := range results {
				asm.VPADDQ(exponents[v], result, result)
				asm.VMOVUPD(result, at(x, v*ymmBytes))
			}
		})
	}
	finish()
}

// elementwise emits to = x operation y, on whole vectors.
func elementwise(p precision, name string, operation func(...operand.Op)) {
	p.declare(name, "func(to, x, y []%[1]s)")
	to, x, y, count := base("to"), base("x"), base("y"), length("to")
	sweep(p, ymmBytes/p.bytes, count, []reg.Register{to, x, y}, func() {
		result := asm.YMM()
		asm.VMOVUPD(at(x, 0), result)
		operation(at(y, 0), result, result)
		asm.VMOVUPD(result, at(to, 0))
	})
	finish()
}
