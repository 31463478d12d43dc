package table

import "lsdb/engine/dataset"

// AppendMember appends a comma and one member of a JSON object.
func AppendMember(dst []byte, key string, cell dataset.Value) []byte {
	return appendJSON(append(appendJSONString(append(dst, ','), key), ':'), cell)
}
