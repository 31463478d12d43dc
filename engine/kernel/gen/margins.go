package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// counter holds the instructions that differ between int16 and int32.
type counter struct {
	bytes        int
	add, greater func(x, y, to operand.Op)
	max          func(...operand.Op)
}

func margins() {
	threeOperands := func(instruction func(...operand.Op)) func(x, y, to operand.Op) {
		return func(x, y, to operand.Op) { instruction(x, y, to) }
	}
	addMargins(counter{2, threeOperands(asm.VPADDW), threeOperands(asm.VPCMPGTW), asm.VPMAXSW})
	addMargins(counter{4, threeOperands(asm.VPADDD), threeOperands(asm.VPCMPGTD), asm.VPMAXSD})
}

// addMargins needs at least one run, of at least one contest.
func addMargins(c counter) {
	asm.TEXT(fmt.Sprint("addMarginsAVX2I", 8*c.bytes), asm.NOSPLIT,
		fmt.Sprintf("func(sum, a, b []int%d, runs, run, aStep, bStep, rivals int) int32", 8*c.bytes))
	asm.Pragma("noescape")
	sum, a, b := base("sum"), base("a"), base("b")
	runs, run, aStep, bStep, rivals := integer("runs"), integer("run"), integer("aStep"), integer("bStep"), integer("rivals")
	for _, count := range []reg.Register{run, aStep, bStep} {
		asm.SHLQ(operand.U8(c.bytes/2), count)
	}
	zeros, offset := zeroed(2, asm.YMM), asm.GP64()
	zero, gain := zeros[0], zeros[1]

	nextRival := func() (train, validate reg.VecVirtual) {
		pair := [2]reg.VecVirtual{asm.YMM(), asm.YMM()}
		for i, margin := range pair {
			asm.VMOVDQU(at(a, i*ymmBytes).Idx(offset, 1), margin)
			c.add(at(b, i*ymmBytes).Idx(offset, 1), margin, margin)
			asm.VMOVDQU(margin, at(sum, i*ymmBytes).Idx(offset, 1))
		}
		asm.ADDQ(operand.U8(2*ymmBytes), offset)
		return pair[0], pair[1]
	}
	// collect adds the margins under a mask to the 32-bit gains, and spends the mask.
	collect := func(margin, mask reg.VecVirtual) {
		if c.bytes == 2 {
			asm.VPMADDWD(margin, mask, mask) // a true lane is -1
			asm.VPSUBD(mask, gain, gain)
		} else {
			asm.VPAND(margin, mask, mask)
			asm.VPADDD(mask, gain, gain)
		}
	}
	eachContest := func(name string, contest func()) {
		asm.Label(name + "Run")
		asm.XORQ(offset, offset)
		asm.Label(name)
		contest()
		asm.CMPQ(offset, run)
		asm.JL(operand.LabelRef(name))
		asm.ADDQ(run, sum)
		asm.ADDQ(aStep, a)
		asm.ADDQ(bStep, b)
		asm.DECQ(runs)
		asm.JG(operand.LabelRef(name + "Run"))
	}

	asm.CMPQ(rivals, operand.U8(1))
	asm.JG(operand.LabelRef("manyRun"))
	eachContest("one", func() {
		train, validate := nextRival()
		c.greater(zero, train, train)
		collect(validate, train)
	})
	asm.JMP(operand.LabelRef("total"))
	eachContest("many", func() {
		leader, left := zeroed(2, asm.YMM), asm.GP64()
		asm.MOVQ(rivals, left)
		asm.Label("rival")
		train, validate := nextRival()
		leads := asm.YMM()
		c.greater(leader[0], train, leads)
		c.max(train, leader[0], leader[0])
		asm.VPBLENDVB(leads, validate, leader[1], leader[1])
		asm.DECQ(left)
		asm.JG(operand.LabelRef("rival"))
		c.greater(zero, leader[0], leader[0])
		collect(leader[1], leader[0])
	})

	asm.Label("total")
	total, result := asm.XMM(), asm.GP32()
	asm.VEXTRACTI128(operand.U8(1), gain, total)
	asm.VPADDD(gain.AsX(), total, total)
	asm.VPHADDD(total, total, total)
	asm.VPHADDD(total, total, total)
	asm.VMOVD(total, result)
	asm.VZEROUPPER()
	asm.Store(result, asm.ReturnIndex(0))
	asm.RET()
}
