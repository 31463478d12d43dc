package kernel

// These hold a matrix that many products have as their right factor, copied once into the order in which it is read.

// Panels is a factor for products with several rows.
type Panels struct {
	whole  Matrix[float32]
	blocks [][]float32
}

// NewPanels packs b, which must not change afterwards.
func NewPanels(b Matrix[float32]) *Panels {
	p := &Panels{whole: b}
	for left := 0; left < b.Cols; left += blockCols {
		for from := 0; from < b.Rows; from += blockDepth {
			block := make([]float32, blockSize(b))
			multiplier32.pack(block, b.Slice(from, min(from+blockDepth, b.Rows), left, min(left+blockCols, b.Cols)))
			p.blocks = append(p.blocks, block)
		}
	}
	return p
}

// MulAdd adds a times the factor to c.
func (p *Panels) MulAdd(c, a Matrix[float32]) {
	multiplier32.addBlocks(c, 1, a, p.whole, false, p.blocks)
}

// Bands is a factor for products with one row. Each band of its columns is read from end to end.
type Bands []Matrix[float32]

const bandCols = 64

// NewBands copies b.
func NewBands(b Matrix[float32]) (bands Bands) {
	for left := 0; left < b.Cols && b.Rows > 0; left += bandCols {
		band := New[float32](b.Rows, min(bandCols, b.Cols-left))
		copyInto(band.Data, band.Cols, b.ColRange(left, left+band.Cols))
		bands = append(bands, band)
	}
	return bands
}

// MulAdd adds the row a times the factor to c.
func (b Bands) MulAdd(c, a []float32) {
	for i, band := range b {
		WeighRows32(c[i*bandCols:][:band.Cols], band.Data, a)
	}
}
