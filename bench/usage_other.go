//go:build !unix

package main

import "os"

// Other systems report neither figure, and the table leaves them blank.

func ownCPU() float64 { return 0 }

func peakMemory(*os.ProcessState) int64 { return 0 }
