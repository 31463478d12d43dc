package kernel

func dotPortable[T Float](x, y []T) T {
	var s0, s1, s2, s3 T
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		s0 += x[0] * y[0]
		s1 += x[1] * y[1]
		s2 += x[2] * y[2]
		s3 += x[3] * y[3]
	}
	for i, entry := range x {
		s0 += entry * y[i]
	}
	return (s0 + s1) + (s2 + s3)
}

func axpyPortable[T Float](y []T, alpha T, x []T) {
	x = x[:len(y)]
	for i := range y {
		y[i] += alpha * x[i]
	}
}

func addRowsPortable(sum, table []float32, rows []int32) {
	for _, row := range rows {
		axpyPortable(sum, 1, table[int(row)*len(sum):])
	}
}

func addToRowsPortable(table []float32, rows []int32, alpha float32, x []float32) {
	for _, row := range rows {
		axpyPortable(table[int(row)*len(x):][:len(x)], alpha, x)
	}
}

func dotRowsPortable(dots, x, table []float32, rows []int32) {
	for i, row := range rows {
		dots[i] = dotPortable(x, table[int(row)*len(x):])
	}
}

func weighRowsPortable(sum, table, weights []float32) {
	for i, weight := range weights {
		axpyPortable(sum, weight, table[i*len(sum):])
	}
}

func exchangeRowsPortable(sum, x, table []float32, rows []int32, weights []float32) {
	for i, row := range rows {
		entries, weight := table[int(row)*len(x):][:len(x)], weights[i]
		for j, entry := range entries {
			sum[j] += weight * entry
			entries[j] += weight * x[j]
		}
	}
}

const portableWidth = 4

// tilePortable takes two rows at a time, whose eight sums fit in registers.
func tilePortable[T Float](depth int, alpha T, a []T, aRowStep, aStep int, b, c []T, cRowStep int) {
	for row := 0; row < tileRows; row += 2 {
		var s0, s1, s2, s3, t0, t1, t2, t3 T
		for k, at := 0, row*aRowStep; k < depth; k, at = k+1, at+aStep {
			upper, lower, v := a[at], a[at+aRowStep], (*[portableWidth]T)(b[k*portableWidth:])
			s0, s1, s2, s3 = s0+upper*v[0], s1+upper*v[1], s2+upper*v[2], s3+upper*v[3]
			t0, t1, t2, t3 = t0+lower*v[0], t1+lower*v[1], t2+lower*v[2], t3+lower*v[3]
		}
		axpyPortable(c[row*cRowStep:][:portableWidth], alpha, []T{s0, s1, s2, s3})
		axpyPortable(c[(row+1)*cRowStep:][:portableWidth], alpha, []T{t0, t1, t2, t3})
	}
}
