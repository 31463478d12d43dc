package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// unrolled is how many vectors a main loop handles, to hide the latency of a sum.
const unrolled = 4

func dot(p precision) {
	p.declare("dotAVX2F", "func(x, y []%[1]s) %[1]s")
	x, y, count := base("x"), base("y"), length("x")
	total := sumOfProducts(p, x, y, count)
	sweep(p, 1, count, []reg.Register{x, y}, func() {
		entry := asm.XMM()
		p.moveOne(at(x, 0), entry)
		p.fmaOne(at(y, 0), entry, total)
	})
	asm.VZEROUPPER()
	asm.Store(total, asm.ReturnIndex(0))
	asm.RET()
}

// sumOfProducts consumes the whole vectors of x and y.
func sumOfProducts(p precision, x, y, count reg.Register) reg.VecVirtual {
	sums := zeroed(unrolled, asm.YMM)
	for _, vectors := range []int{unrolled, 1} {
		sweep(p, vectors*ymmBytes/p.bytes, count, []reg.Register{x, y}, func() {
			for v := range vectors {
				entries := asm.YMM()
				asm.VMOVUPS(at(x, v*ymmBytes), entries)
				p.fma(at(y, v*ymmBytes), entries, sums[v])
			}
		})
	}
	p.add(sums[1], sums[0], sums[0])
	p.add(sums[3], sums[2], sums[2])
	p.add(sums[2], sums[0], sums[0])
	total := asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), sums[0], total)
	p.add(sums[0].AsX(), total, total)
	for lanes := ymmBytes / 2 / p.bytes; lanes > 1; lanes /= 2 {
		p.addAdjacent(total, total, total)
	}
	return total
}

func axpy(p precision) {
	p.declare("axpyAVX2F", "func(y []%[1]s, alpha %[1]s, x []%[1]s)")
	x, y, count := base("x"), base("y"), length("y")
	alpha := broadcastParam(p, "alpha", asm.YMM)
	for _, vectors := range []int{unrolled, 1} {
		sweep(p, vectors*ymmBytes/p.bytes, count, []reg.Register{x, y}, func() {
			for v := range vectors {
				total := asm.YMM()
				asm.VMOVUPS(at(y, v*ymmBytes), total)
				p.fma(at(x, v*ymmBytes), alpha, total)
				asm.VMOVUPS(total, at(y, v*ymmBytes))
			}
		})
	}
	sweep(p, 1, count, []reg.Register{x, y}, func() {
		total := asm.XMM()
		p.moveOne(at(y, 0), total)
		p.fmaOne(at(x, 0), alpha.AsX(), total)
		p.moveOne(total, at(y, 0))
	})
	finish()
}
