package table

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/google/uuid"
	"github.com/parquet-go/parquet-go"
	meta "github.com/parquet-go/parquet-go/format"

	"lsdb/engine/dataset"
)

// parquetReader converts by a column's logical type where it has one.
func parquetReader(t parquet.Type) func(parquet.Value) dataset.Value {
	var logical meta.LogicalTypeValue
	if t.LogicalType() != nil {
		logical = t.LogicalType().Value
	}
	switch logical := logical.(type) {
	case *meta.StringType, *meta.EnumType, *meta.JsonType:
		return func(v parquet.Value) dataset.Value { return dataset.TextValue(string(v.ByteArray())) }
	case *meta.UUIDType:
		return func(v parquet.Value) dataset.Value { return dataset.TextValue(uuid.UUID(v.ByteArray()).String()) }
	case *meta.DateType:
		return timeReader(24*time.Hour, time.DateOnly)
	case *meta.TimeType:
		return timeReader(logical.Unit.Value.Duration(), timeLayout)
	case *meta.TimestampType:
		return timeReader(logical.Unit.Value.Duration(), timestampLayout)
	case *meta.DecimalType:
		return func(v parquet.Value) dataset.Value { return parquetDecimal(v, int(logical.Scale)) }
	case *meta.Float16Type:
		return parquetHalf
	case *meta.IntType:
		if !logical.IsSigned {
			return parquetUnsigned
		}
	}
	return parquetPhysical
}

func parquetPhysical(v parquet.Value) dataset.Value {
	switch v.Kind() {
	case parquet.Boolean:
		return dataset.IntValue(int64(v.Byte()))
	case parquet.Int32, parquet.Int64:
		return dataset.IntValue(parquetWhole(v))
	case parquet.Float:
		return dataset.RealValue(float64(v.Float()))
	case parquet.Double:
		return dataset.RealValue(v.Double())
	case parquet.Int96: // Spark's timestamp: nanoseconds, then the Julian day
		const unixEpochDay = 2440588
		words := v.Int96()
		moment := time.Unix((int64(words[2])-unixEpochDay)*86400, int64(words[1])<<32|int64(words[0]))
		return dataset.TextValue(moment.UTC().Format(timestampLayout))
	}
	return dataset.BlobValue(v.ByteArray())
}

// parquetHalf reads a 16-bit float: a sign, five bits of exponent and ten of fraction.
func parquetHalf(v parquet.Value) dataset.Value {
	bits := binary.LittleEndian.Uint16(v.ByteArray())
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	size := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		size = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		size = math.Inf(1)
	case exponent == 31:
		size = math.NaN()
	}
	return dataset.RealValue(math.Copysign(size, float64(int16(bits))))
}

func parquetWhole(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func parquetUnsigned(v parquet.Value) dataset.Value {
	if v.Kind() == parquet.Int32 {
		return dataset.IntValue(int64(v.Uint32()))
	}
	return jsonNumber(strconv.FormatUint(v.Uint64(), 10))
}

func timeReader(unit time.Duration, layout string) func(parquet.Value) dataset.Value {
	return func(v parquet.Value) dataset.Value {
		count := parquetWhole(v)
		moment := time.Unix(count*int64(unit/time.Second), 0)
		if perSecond := int64(time.Second / unit); perSecond > 0 {
			moment = time.Unix(count/perSecond, count%perSecond*int64(unit))
		}
		return dataset.TextValue(moment.UTC().Format(layout))
	}
}

func parquetDecimal(v parquet.Value, scale int) dataset.Value {
	digits := big.NewInt(parquetWhole(v))
	if v.Kind() == parquet.ByteArray || v.Kind() == parquet.FixedLenByteArray {
		raw := v.ByteArray() // two's complement, big-endian
		if digits.SetBytes(raw); len(raw) > 0 && raw[0] >= 0x80 {
			digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(raw))))
		}
	}
	if scale == 0 {
		return jsonNumber(digits.String())
	}
	return jsonNumber(fmt.Sprintf("%de%d", digits, -scale))
}
