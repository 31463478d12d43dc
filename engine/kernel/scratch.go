package kernel

import "slices"

// Resized returns scratch space of a length, in old's memory if that is large enough. It clears nothing.
func Resized[T any](old []T, length int) []T { return slices.Grow(old[:0], length)[:length] }
