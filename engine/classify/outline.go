package classify

// An outline gram packs up to five codes. A word's code is its shape: a number,
// a capital or plain. A mark's is its shape followed by two bits for its spacing.
const (
	codeBits    = blockShift / 5
	spacingBits = 2
)

// eachOutlineGram visits the runs of three and of five codes, which show how a text is punctuated.
func (r *reading) eachOutlineGram(visit func(g gram, first, last int)) {
	run, end := gram(edge), len(r.shapes)-1
	for i := range len(r.shapes) + 1 {
		code := plainShape
		switch {
		case i > end:
			code = edge
		case r.spacing[i] != 0:
			code = r.shapes[i]<<spacingBits | (r.spacing[i] - markApart)
		case r.shapes[i] == capitalShape || r.shapes[i] == numberShape:
			code = r.shapes[i]
		}
		run = (run<<codeBits | gram(code)) & unitsMask
		visit(ofOutline|run&(1<<(3*codeBits)-1), max(i-2, 0), min(i, end))
		visit(ofOutline|run, max(i-4, 0), min(i, end))
	}
}

func (m *linear) describeOutline(g gram) string {
	var text string
	for rest := g & unitsMask; rest != 0; rest >>= codeBits {
		text = " " + m.describeCode(unit(rest&(1<<codeBits-1))) + text
	}
	return "outline:" + text
}

func (m *linear) describeCode(code unit) string {
	if code <= plainShape {
		return m.describeUnit(code)
	}
	return m.describeUnit(markApart+code&(1<<spacingBits-1)) + " " + m.describeUnit(code>>spacingBits)
}
