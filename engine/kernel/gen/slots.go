package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	slotValueBits = 24
	slotBytes     = 8
)

// eachHome runs body on each key, given the address of the slot where its search starts.
func eachHome(body func(keys, key, home reg.Register)) {
	slots, shift, keys, count := base("slots"), integer("shift"), base("keys"), length("keys")
	asm.MOVQ(shift, reg.RCX)
	sweep(precision{bytes: slotBytes}, 1, count, []reg.Register{keys}, func() {
		key, home := asm.GP64(), asm.GP64()
		asm.MOVQ(at(keys, 0), key)
		asm.ANDQ(operand.I32(-1<<slotValueBits), key)
		asm.MOVQ(key, home)
		asm.SHRQ(reg.CL, home)
		asm.LEAQ(at(slots, 0).Idx(home, slotBytes), home)
		body(keys, key, home)
	})
}

func prefetchSlots() {
	asm.TEXT("prefetchSlotsAVX2", asm.NOSPLIT, "func(slots []uint64, shift int, keys []uint64)")
	asm.Pragma("noescape")
	eachHome(func(_, _, home reg.Register) {
		asm.PREFETCHT0(at(home, 0))
		asm.PREFETCHT0(at(home, ymmBytes-slotBytes))
	})
	asm.RET()
}

func findSlots() {
	asm.TEXT("findSlotsAVX2", asm.NOSPLIT, "func(slots []uint64, shift int, keys []uint64)")
	asm.Pragma("noescape")
	zero := zeroed(1, asm.YMM)[0]
	eachHome(func(keys, key, home reg.Register) {
		last := asm.GP64()
		asm.Label("probe")
		asm.MOVQ(at(home, ymmBytes-slotBytes), last)
		asm.DECQ(last)
		asm.CMPQ(last, key)
		asm.JCC(operand.LabelRef("among"))
		asm.ADDQ(operand.U8(ymmBytes), home)
		asm.JMP(operand.LabelRef("probe"))
		asm.Label("among")
		// A slot of this key becomes its value, and any other all ones. The low halves then hold the least.
		wanted, differences, high, others := asm.YMM(), asm.YMM(), asm.YMM(), asm.YMM()
		asm.VMOVQ(key, wanted.AsX())
		asm.VPBROADCASTQ(wanted.AsX(), wanted)
		asm.VPXOR(at(home, 0), wanted, differences)
		asm.VPSRLQ(operand.U8(slotValueBits), differences, high)
		asm.VPCMPGTQ(zero, high, others)
		asm.VPOR(others, differences, differences)
		least, half := differences.AsX(), asm.XMM()
		asm.VEXTRACTI128(operand.U8(1), differences, half)
		asm.VPMINUD(half, least, least)
		asm.VPUNPCKHQDQ(least, least, half)
		asm.VPMINUD(half, least, least)
		asm.VPMAXSD(zero.AsX(), least, least) // all ones, for no match, is -1
		asm.VMOVQ(least, at(keys, 0))
	})
	finish()
}
