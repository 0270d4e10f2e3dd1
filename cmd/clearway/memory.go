package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector leaves a small heap alone, where a dozen collections would save nothing, and keeps a large one tight.
// Most of that holds no pointers, so collecting it often is cheap.
func tuneCollector() {
	const smallBytes, percent = 64 << 20, 10
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(smallBytes)
	// This runs after the first collection.
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		debug.SetMemoryLimit(math.MaxInt64)
		debug.SetGCPercent(percent)
	}, struct{}{})
}
