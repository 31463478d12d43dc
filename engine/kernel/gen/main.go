// Command gen writes the kernel package's assembly. Run it with go generate.
package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// precision holds the instructions that differ between float32 and float64.
type precision struct {
	bytes               int
	broadcast, add, fma func(...operand.Op)
	moveOne, addOne     func(...operand.Op)
	fmaOne              func(...operand.Op)
	addAdjacent         func(a, b, sum operand.Op)
}

func (p precision) goType() string { return fmt.Sprint("float", 8*p.bytes) }

// declare starts a function; %[1]s in its signature stands for the element type.
func (p precision) declare(name, signature string) {
	asm.TEXT(fmt.Sprint(name, 8*p.bytes), asm.NOSPLIT, fmt.Sprintf(signature, p.goType()))
	asm.Pragma("noescape")
}

const (
	ymmBytes = 32
	zmmBytes = 64
)

func main() {
	asm.ConstraintExpr("!purego")
	single := precision{4, asm.VBROADCASTSS, asm.VADDPS, asm.VFMADD231PS, asm.VMOVSS, asm.VADDSS, asm.VFMADD231SS, asm.VHADDPS}
	double := precision{8, asm.VBROADCASTSD, asm.VADDPD, asm.VFMADD231PD, asm.VMOVSD, asm.VADDSD, asm.VFMADD231SD, asm.VHADDPD}
	for _, p := range []precision{single, double} {
		tile(p, "tileAVX2F", 2, ymmBytes, asm.YMM)
		tile(p, "tileAVX512F", 4, zmmBytes, asm.ZMM)
		dot(p)
		axpy(p)
	}
	addRows(single)
	dotRows(single)
	for _, set := range []isa{avx2, avx512} {
		addToRows(single, set)
		exchangeRows(single, set)
		weighRows(single, set)
	}
	prefetchRows(single)
	sigmoid(single)
	exponential64(double)
	elementwise(double, "timesAVX2F", asm.VMULPD)
	elementwise(double, "overAVX2F", asm.VDIVPD)
	margins()
	addByteRows()
	narrow()
	prefetchByteRows()
	prefetchLine()
	prefetchSlots()
	findSlots()
	asm.Generate()
}

func integer(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
func base(name string) reg.Register    { return asm.Load(asm.Param(name).Base(), asm.GP64()) }
func length(name string) reg.Register  { return asm.Load(asm.Param(name).Len(), asm.GP64()) }

func at(pointer reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: pointer, Disp: offset}
}

func zeroed(count int, vector func() reg.VecVirtual) []reg.VecVirtual {
	registers := make([]reg.VecVirtual, count)
	for i := range registers {
		registers[i] = vector()
		asm.VXORPS(registers[i], registers[i], registers[i])
	}
	return registers
}

// sweep repeats body while count holds another step elements, and moves the pointers along.
func sweep(p precision, step int, count reg.Register, pointers []reg.Register, body func()) {
	loop, done := fmt.Sprint("by", step), fmt.Sprint("after", step)
	asm.Label(loop)
	asm.CMPQ(count, operand.U32(step))
	asm.JL(operand.LabelRef(done))
	body()
	for _, pointer := range pointers {
		asm.ADDQ(operand.U32(step*p.bytes), pointer)
	}
	asm.SUBQ(operand.U32(step), count)
	asm.JMP(operand.LabelRef(loop))
	asm.Label(done)
}

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}
